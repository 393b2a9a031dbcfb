// Loads SPIR-V on the first OpenCL device that takes it, runs the kernel and
// checks the result. The end of the process releases the OpenCL objects.

#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Count = 256, MaxPlatforms = 16 };

static void require(int Holds, const char *What) {
  if (!Holds) {
    fprintf(stderr, "failed: %s\n", What);
    exit(1);
  }
}

static cl_device_id findDevice(void) {
  cl_platform_id Platforms[MaxPlatforms];
  cl_uint Found = 0;
  clGetPlatformIDs(MaxPlatforms, Platforms, &Found);
  for (cl_uint I = 0; I < Found && I < MaxPlatforms; ++I) {
    cl_device_id Device;
    char Formats[1024];
    if (!clGetDeviceIDs(Platforms[I], CL_DEVICE_TYPE_ALL, 1, &Device, NULL) &&
        !clGetDeviceInfo(Device, CL_DEVICE_IL_VERSION, sizeof Formats, Formats,
                         NULL) &&
        strstr(Formats, "SPIR-V"))
      return Device;
  }
  return NULL;
}

static cl_program loadProgram(cl_context Context, const char *Path) {
  static char Module[1 << 20];
  FILE *File = fopen(Path, "rb");
  require(File != NULL, "opening the module");
  size_t Bytes = fread(Module, 1, sizeof Module, File);
  fclose(File);
  cl_program Program = clCreateProgramWithIL(Context, Module, Bytes, NULL);
  require(Program && !clBuildProgram(Program, 0, NULL, "", NULL, NULL),
          "building the module");
  return Program;
}

int main(int WordCount, char **Words) {
  require(WordCount == 2, "name the SPIR-V file as the only argument");
  cl_device_id Device = findDevice();
  require(Device != NULL, "finding a device that takes SPIR-V");
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  require(Context != NULL, "opening the device");
  cl_kernel Kernel =
      clCreateKernel(loadProgram(Context, Words[1]), "squares", NULL);
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, NULL, NULL);

  cl_int Out[Count];
  size_t Items = Count;
  cl_mem Buffer =
      clCreateBuffer(Context, CL_MEM_WRITE_ONLY, sizeof Out, NULL, NULL);
  require(!clSetKernelArg(Kernel, 0, sizeof Buffer, &Buffer) &&
              !clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Items, NULL, 0,
                                      NULL, NULL) &&
              !clEnqueueReadBuffer(Queue, Buffer, CL_TRUE, 0, sizeof Out, Out,
                                   0, NULL, NULL),
          "running the kernel");
  for (int I = 0; I < Count; ++I)
    require(Out[I] == I * I, "checking the result");
  printf("%d values are right\n", Count);
  return 0;
}
