#include "runner/opencl/OpenCL.h"
#include "runner/opencl/Arguments.h"
#include "runner/opencl/Signatures.h"
#include <cstdio>

using namespace llvm;
using namespace kernelcc::runner::opencl;

namespace kernelcc::runner {

static std::vector<cl_device_id> allDevices() {
  std::vector<cl_device_id> Devices;
  for (cl_platform_id Platform : handles<cl_platform_id>(clGetPlatformIDs))
    append_range(Devices, handles<cl_device_id>(clGetDeviceIDs, Platform,
                                                CL_DEVICE_TYPE_ALL));
  return Devices;
}

static std::vector<DeviceSummary> summarize(ArrayRef<cl_device_id> Devices,
                                            bool NeedsSpirv) {
  std::vector<DeviceSummary> Summaries;
  for (cl_device_id Device : Devices) {
    DeviceSummary &S = Summaries.emplace_back();
    S.Name = textInfo(clGetDeviceInfo, Device, CL_DEVICE_NAME);
    auto Platform =
        info<cl_platform_id>(clGetDeviceInfo, Device, CL_DEVICE_PLATFORM);
    S.Driver = textInfo(clGetPlatformInfo, Platform, CL_PLATFORM_NAME) + " " +
               textInfo(clGetDeviceInfo, Device, CL_DRIVER_VERSION);
    S.IsGpu = info<cl_device_type>(clGetDeviceInfo, Device, CL_DEVICE_TYPE) &
              CL_DEVICE_TYPE_GPU;
    std::string Languages =
        textInfo(clGetDeviceInfo, Device, CL_DEVICE_IL_VERSION);
    if (NeedsSpirv && !StringRef(Languages).contains("SPIR-V"))
      S.Obstacle = "takes no SPIR-V";
  }
  return Summaries;
}

std::vector<DeviceSummary> listOpenCLDevices() {
  return summarize(allDevices(), /*NeedsSpirv=*/true);
}

namespace {

class OpenCLExecutor : public Executor {
public:
  Error load(const SpirvModule &Module, const OpenCLOptions &Options);
  Error load(StringRef Source, const OpenCLOptions &Options);

  ArrayRef<KernelSignature> kernels() const override { return Kernels; }
  Expected<Timing> run(Launch &L) override;

private:
  Error connect(StringRef Wanted, bool NeedsSpirv);
  Error build(const std::string &Options);
  Error checkLimits(cl_kernel Kernel, const Launch &L) const;
  Error dispatch(cl_kernel Kernel, const Launch &L);

  cl_device_id Device = nullptr;
  Owned<cl_context> Context;
  Owned<cl_command_queue> Queue;
  Owned<cl_program> Program;
  std::vector<KernelSignature> Kernels;
};

} // namespace

Error OpenCLExecutor::connect(StringRef Wanted, bool NeedsSpirv) {
  std::vector<cl_device_id> Devices = allDevices();
  Expected<size_t> Index =
      chooseDevice("OpenCL", summarize(Devices, NeedsSpirv), Wanted);
  if (!Index)
    return Index.takeError();
  Device = Devices[*Index];
  if (Error E = create(Context, "open the device", clCreateContext, nullptr, 1,
                       &Device, nullptr, nullptr))
    return E;
  return create(Queue, "create a queue", clCreateCommandQueue, Context.get(),
                Device, 0);
}

Error OpenCLExecutor::build(const std::string &Options) {
  cl_int Status = clBuildProgram(Program.get(), 1, &Device, Options.c_str(),
                                 nullptr, nullptr);
  if (Status != CL_BUILD_PROGRAM_FAILURE)
    return check(Status, "build it");
  return failure("the OpenCL driver can't build it:\n{0}",
                 textInfo(clGetProgramBuildInfo, Program.get(), Device,
                          CL_PROGRAM_BUILD_LOG));
}

Error OpenCLExecutor::load(const SpirvModule &Module,
                           const OpenCLOptions &Options) {
  Kernels = readSignatures(Module);
  if (Error E = connect(Options.Device, /*NeedsSpirv=*/true))
    return E;
  if (Error E = create(Program, "load the SPIR-V", clCreateProgramWithIL,
                       Context.get(), Module.words().data(),
                       4 * Module.words().size()))
    return E;
  return build(Options.BuildOptions);
}

Error OpenCLExecutor::load(StringRef Source, const OpenCLOptions &Options) {
  if (Error E = connect(Options.Device, /*NeedsSpirv=*/false))
    return E;
  const char *Text = Source.data();
  size_t Size = Source.size();
  if (Error E = create(Program, "load the source", clCreateProgramWithSource,
                       Context.get(), 1, &Text, &Size))
    return E;
  if (Error E = build(Options.BuildOptions + " -cl-kernel-arg-info"))
    return E;
  Kernels = querySignatures(Program.get(), Device);
  return Error::success();
}

Error OpenCLExecutor::checkLimits(cl_kernel Kernel, const Launch &L) const {
  return checkGroupLimits(
      L,
      info<size_t>(clGetKernelWorkGroupInfo, Kernel, Device,
                   CL_KERNEL_WORK_GROUP_SIZE),
      info<cl_ulong>(clGetDeviceInfo, Device, CL_DEVICE_LOCAL_MEM_SIZE));
}

Error OpenCLExecutor::dispatch(cl_kernel Kernel, const Launch &L) {
  auto Sizes = [](const Range &R) {
    return std::array<size_t, 3>{R[0], R[1], R[2]};
  };
  cl_int Status = clEnqueueNDRangeKernel(
      Queue.get(), Kernel, L.Dimensions, Sizes(L.Offset).data(),
      Sizes(L.Global).data(), L.Local ? Sizes(*L.Local).data() : nullptr, 0,
      nullptr, nullptr);
  if (Status == CL_SUCCESS)
    Status = clFinish(Queue.get());
  std::fflush(stdout); // What the kernel printed comes before its results.
  return check(Status, "run the kernel");
}

Expected<Timing> OpenCLExecutor::run(Launch &L) {
  Owned<cl_kernel> Kernel;
  if (Error E = create(Kernel, "create the kernel", clCreateKernel,
                       Program.get(), L.Kernel.c_str()))
    return E;
  if (Error E = checkLimits(Kernel.get(), L))
    return E;
  DeviceArguments Arguments(Context.get());
  for (auto [Index, A] : enumerate(L.Arguments))
    if (Error E = Arguments.add(Kernel.get(), A))
      return inContext(describeParameter(*findKernel(L.Kernel), Index),
                       std::move(E));
  Stopwatch Watch;
  if (Error E = dispatch(Kernel.get(), L))
    return E;
  Timing Taken = Watch.elapsed();
  if (Error E = Arguments.readBack(Queue.get()))
    return E;
  return Taken;
}

Expected<std::unique_ptr<Executor>> openOpenCL(const SpirvModule &Module,
                                               const OpenCLOptions &Options) {
  return loadExecutor<OpenCLExecutor>(Module, Options);
}

Expected<std::unique_ptr<Executor>>
openOpenCLSource(StringRef Source, const OpenCLOptions &Options) {
  return loadExecutor<OpenCLExecutor>(Source, Options);
}

} // namespace kernelcc::runner
