#include "runner/vulkan/Device.h"
#include "runner/vulkan/Enumerate.h"

using namespace llvm;

namespace kernelcc::runner::vulkan {

static StringRef explain(VkResult Result) {
  switch (Result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY:
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return "out of memory";
  case VK_ERROR_DEVICE_LOST:
    return "the device was lost, as happens when a kernel faults or runs too "
           "long";
  case VK_ERROR_LAYER_NOT_PRESENT:
    return "the validation layer is not installed (package "
           "vulkan-validationlayers)";
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return "no driver; install one, or source build/env.sh to use the test "
           "driver";
  default:
    return "the driver refuses";
  }
}

Error Device::check(VkResult Result, const Twine &Action) {
  if (!ValidationMessage.empty())
    return failure("can't {0}: the validation layer says: {1}", Action,
                   ValidationMessage);
  if (Result != VK_SUCCESS)
    return failure("can't {0}: {1} (Vulkan error {2})", Action, explain(Result),
                   int(Result));
  return Error::success();
}

static VkBool32 keepFirstMessage(
    VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
    const VkDebugUtilsMessengerCallbackDataEXT *Data, void *Destination) {
  auto &Message = *static_cast<std::string *>(Destination);
  if (Message.empty())
    Message = Data->pMessage;
  return VK_TRUE; // Keeps the faulty call from the driver.
}

Error Device::createInstance(bool Validate) {
  VkApplicationInfo Application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  Application.pApplicationName = "kernelcc-run";
  Application.apiVersion = NewestVersion;
  const char *Layer = "VK_LAYER_KHRONOS_validation";
  const char *Extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  VkInstanceCreateInfo Info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  Info.pApplicationInfo = &Application;
  Info.enabledLayerCount = Info.enabledExtensionCount = Validate;
  Info.ppEnabledLayerNames = &Layer;
  Info.ppEnabledExtensionNames = &Extension;
  Error E = check(vkCreateInstance(&Info, nullptr, &Instance), "start Vulkan");
  if (E || !Validate)
    return E;

  VkDebugUtilsMessengerCreateInfoEXT Listener{
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT};
  Listener.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                             VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
  Listener.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT;
  Listener.pfnUserCallback = keepFirstMessage;
  Listener.pUserData = &ValidationMessage;
  auto Create = PFN_vkCreateDebugUtilsMessengerEXT(
      vkGetInstanceProcAddr(Instance, "vkCreateDebugUtilsMessengerEXT"));
  return check(Create(Instance, &Listener, nullptr, &Messenger),
               "listen to the validation layer");
}

Device::~Device() {
  if (Handle)
    vkDestroyDevice(Handle, nullptr);
  if (Messenger)
    PFN_vkDestroyDebugUtilsMessengerEXT(
        vkGetInstanceProcAddr(Instance, "vkDestroyDebugUtilsMessengerEXT"))(
        Instance, Messenger, nullptr);
  if (Instance)
    vkDestroyInstance(Instance, nullptr);
}

static std::optional<uint32_t> computeFamily(VkPhysicalDevice Physical) {
  auto Families = enumerateAll<VkQueueFamilyProperties>(
      vkGetPhysicalDeviceQueueFamilyProperties, Physical);
  for (auto [Index, Family] : enumerate(Families))
    if (Family.queueFlags & VK_QUEUE_COMPUTE_BIT)
      return Index;
  return std::nullopt;
}

static std::vector<DeviceSummary> summarize(ArrayRef<VkPhysicalDevice> Devices,
                                            const SpirvModule *Module) {
  std::vector<DeviceSummary> Summaries;
  for (VkPhysicalDevice Physical : Devices) {
    Features Supported(Physical);
    const VkPhysicalDeviceProperties &P = Supported.properties();
    DeviceSummary &S = Summaries.emplace_back();
    S.Name = P.deviceName;
    S.Driver = formatv("Vulkan {0}.{1}.{2}", VK_API_VERSION_MAJOR(P.apiVersion),
                       VK_API_VERSION_MINOR(P.apiVersion),
                       VK_API_VERSION_PATCH(P.apiVersion));
    S.IsGpu = P.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (!computeFamily(Physical))
      S.Obstacle = "has no compute queue";
    else if (Module)
      S.Obstacle = Supported.obstacle(*Module);
  }
  return Summaries;
}

std::vector<DeviceSummary> Device::list() {
  if (errorToBool(createInstance(/*Validate=*/false)))
    return {};
  return summarize(
      enumerateAll<VkPhysicalDevice>(vkEnumeratePhysicalDevices, Instance),
      nullptr);
}

Error Device::createDevice() {
  QueueFamily = *computeFamily(Physical);
  float Priority = 1;
  VkDeviceQueueCreateInfo QueueInfo{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  QueueInfo.queueFamilyIndex = QueueFamily;
  QueueInfo.queueCount = 1;
  QueueInfo.pQueuePriorities = &Priority;
  VkDeviceCreateInfo Info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
  Info.queueCreateInfoCount = 1;
  Info.pQueueCreateInfos = &QueueInfo;
  Supported.emplace(Physical).enable(Info);
  if (Error E = check(vkCreateDevice(Physical, &Info, nullptr, &Handle),
                      "open the device"))
    return E;
  vkGetDeviceQueue(Handle, QueueFamily, 0, &Queue);
  return Error::success();
}

Error Device::open(const SpirvModule &Module, const VulkanOptions &Options) {
  if (Error E = createInstance(Options.Validate))
    return E;
  auto Devices =
      enumerateAll<VkPhysicalDevice>(vkEnumeratePhysicalDevices, Instance);
  Expected<size_t> Index =
      chooseDevice("Vulkan", summarize(Devices, &Module), Options.Device);
  if (!Index)
    return Index.takeError();
  Physical = Devices[*Index];
  return createDevice();
}

static void publishWrites(VkCommandBuffer Commands) {
  VkMemoryBarrier Barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER};
  Barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
  Barrier.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                          VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT;
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &Barrier, 0, nullptr, 0, nullptr);
}

Expected<Timing> Device::execute(function_ref<void(VkCommandBuffer)> Record) {
  ObjectOwner Objects(*this);
  VkCommandPoolCreateInfo PoolInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  PoolInfo.queueFamilyIndex = QueueFamily;
  VkCommandBufferAllocateInfo Allocation{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
  Allocation.commandBufferCount = 1;
  if (Error E = Objects.create("a command pool", vkCreateCommandPool,
                               vkDestroyCommandPool, PoolInfo,
                               Allocation.commandPool))
    return E;
  VkCommandBuffer Commands;
  VkCommandBufferBeginInfo Begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VkResult Result = vkAllocateCommandBuffers(Handle, &Allocation, &Commands);
  if (Result == VK_SUCCESS)
    Result = vkBeginCommandBuffer(Commands, &Begin);
  if (Result == VK_SUCCESS) {
    Record(Commands);
    publishWrites(Commands);
    Result = vkEndCommandBuffer(Commands);
  }
  if (Error E = check(Result, "record commands"))
    return E;

  VkSubmitInfo Submission{VK_STRUCTURE_TYPE_SUBMIT_INFO};
  Submission.commandBufferCount = 1;
  Submission.pCommandBuffers = &Commands;
  Stopwatch Watch;
  Result = vkQueueSubmit(Queue, 1, &Submission, VK_NULL_HANDLE);
  if (Result == VK_SUCCESS)
    Result = vkQueueWaitIdle(Queue);
  Timing Taken = Watch.elapsed();
  if (Error E = check(Result, "run the kernel"))
    return E;
  return Taken;
}

} // namespace kernelcc::runner::vulkan
