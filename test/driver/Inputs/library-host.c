// Uses libkernelcc in the way that its one argument names.

#include <kernelcc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define COUNT(Array) (sizeof(Array) / sizeof(Array)[0])
#define TEXT(Name, Text) {Name, Text, sizeof(Text) - 1}

static const kernelcc_file Files[] = {
    TEXT("src/k.cl", "#include <step.h>\nkernel void k(global float *p) { *p = "
                     "sin(*p) * STEP; }"),
    TEXT("include/step.h", "#define STEP 5"),
    TEXT("mine.yaml", "extends: vulkan"),
    TEXT("bad.cl",
         "#pragma clang __debug llvm_fatal_error\nkernel void k() { oops; }")};

static kernelcc_result *build(const char *Target) {
  const char *Arguments[] = {"src/k.cl", "-Iinclude", "-target", Target};
  kernelcc_result *Result;
  kernelcc_compile(Arguments, COUNT(Arguments), Files, COUNT(Files), 0,
                   &Result);
  return Result;
}

static int writeModule(void) {
  kernelcc_result *Result = build("mine.yaml");
  const kernelcc_file *Module = kernelcc_result_module(Result);
  fputs(kernelcc_result_diagnostics(Result), stderr);
  return !Module ||
         !strstr(kernelcc_result_reflection(Result), "\"binding\"") ||
         fwrite(Module->data, Module->size, 1, stdout) != 1;
}

static void show(const char *Input, const char *Option, unsigned Flags) {
  const char *Arguments[] = {Input, "-target", "vulkan", "-Iinclude", Option};
  kernelcc_result *Result;
  printf("status %d:", kernelcc_compile(Arguments, COUNT(Arguments), Files,
                                        COUNT(Files), Flags, &Result));
  for (size_t I = 0; kernelcc_result_output(Result, I); ++I)
    printf(" %s", kernelcc_result_output(Result, I)->name);
  printf("\n%s", kernelcc_result_diagnostics(Result));
  kernelcc_result_free(Result);
}

static int showOutcomes(void) {
  printf("API %u, release %s\n", kernelcc_api_version(), kernelcc_version());
  show("src/k.cl", "--embed=k.h", 0);
  show("bad.cl", "-w", 0);
  show("src/k.cl", "--nonsense", 0);
  show("-", "-w", 0);
  show("src/k.cl", "-v", 0);
  show("src/k.cl", NULL, 0);
  show("disk.cl", "-c", 0);
  show("disk.cl", "-c", KERNELCC_READ_DISK);
  return 0;
}

static const char *const Targets[] = {"vulkan", "gen12", "vulkan-mobile"};

static void *buildInThread(void *Target) { return build(Target); }

static int compareThreads(void) {
  pthread_t Threads[2 * COUNT(Targets)];
  for (size_t I = 0; I < COUNT(Threads); ++I)
    pthread_create(&Threads[I], NULL, buildInThread, (void *)Targets[I / 2]);
  int Wrong = 0;
  for (size_t I = 0; I < COUNT(Threads); ++I) {
    void *Result;
    pthread_join(Threads[I], &Result);
    const kernelcc_file *Together = kernelcc_result_module(Result);
    const kernelcc_file *Alone = kernelcc_result_module(build(Targets[I / 2]));
    Wrong |= !Together || Together->size != Alone->size ||
             memcmp(Together->data, Alone->data, Alone->size);
  }
  return Wrong;
}

/// The driver, with its own LLVM, is loaded before we compile, and compiles
/// what we made.
static int compileBesideDriver(void) {
  VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo InstanceInfo = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &Application};
  float Priority = 1;
  VkDeviceQueueCreateInfo Queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueCount = 1,
                                   .pQueuePriorities = &Priority};
  VkDeviceCreateInfo DeviceInfo = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &Queue};
  VkInstance Instance;
  VkPhysicalDevice Gpu;
  VkDevice Device;
  if (vkCreateInstance(&InstanceInfo, NULL, &Instance) ||
      vkEnumeratePhysicalDevices(Instance, &(uint32_t){1}, &Gpu) < 0 ||
      vkCreateDevice(Gpu, &DeviceInfo, NULL, &Device))
    return 1;

  const kernelcc_file *Module = kernelcc_result_module(build("vulkan-mobile"));
  VkShaderModuleCreateInfo Code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = Module->size,
                                   .pCode = Module->data};
  VkDescriptorSetLayoutBinding Binding = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                          1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  VkDescriptorSetLayoutCreateInfo SetInfo = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
      .pBindings = &Binding};
  VkDescriptorSetLayout Set;
  VkPipelineLayoutCreateInfo Layout = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
      .pSetLayouts = &Set};
  VkComputePipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "k"}};
  VkPipeline Pipeline;
  return vkCreateShaderModule(Device, &Code, NULL, &Info.stage.module) ||
         vkCreateDescriptorSetLayout(Device, &SetInfo, NULL, &Set) ||
         vkCreatePipelineLayout(Device, &Layout, NULL, &Info.layout) ||
         vkCreateComputePipelines(Device, VK_NULL_HANDLE, 1, &Info, NULL,
                                  &Pipeline) ||
         !kernelcc_result_module(build("vulkan"));
}

int main(int Count, char **Words) {
  return !strcmp(Words[1], "module")    ? writeModule()
         : !strcmp(Words[1], "threads") ? compareThreads()
         : !strcmp(Words[1], "driver")  ? compileBesideDriver()
                                        : showOutcomes();
}
