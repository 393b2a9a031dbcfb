// An open Vulkan device, and ownership of the objects made on it.

#ifndef KERNELCC_RUNNER_VULKAN_DEVICE_H
#define KERNELCC_RUNNER_VULKAN_DEVICE_H

#include "runner/vulkan/Features.h"
#include "runner/vulkan/Vulkan.h"
#include "llvm/ADT/FunctionExtras.h"

namespace kernelcc::runner::vulkan {

class Device {
public:
  Device() = default;
  Device(const Device &) = delete;
  ~Device();

  /// Requires: nothing is open yet.
  std::vector<DeviceSummary> list();
  llvm::Error open(const SpirvModule &Module, const VulkanOptions &Options);

  /// Fails if Result does, or if the validation layer has spoken. The message
  /// reads "can't <Action>: <why>".
  llvm::Error check(VkResult Result, const llvm::Twine &Action);

  /// Records commands, runs them and waits. They see all that earlier ones
  /// wrote, and the host sees what they write.
  llvm::Expected<Timing>
  execute(llvm::function_ref<void(VkCommandBuffer)> Record);

  VkDevice handle() const { return Handle; }
  VkPhysicalDevice physical() const { return Physical; }
  const Features &features() const { return *Supported; }
  const VkPhysicalDeviceLimits &limits() const {
    return Supported->properties().limits;
  }

private:
  llvm::Error createInstance(bool Validate);
  llvm::Error createDevice();

  VkInstance Instance = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT Messenger = VK_NULL_HANDLE;
  std::string ValidationMessage;
  VkPhysicalDevice Physical = VK_NULL_HANDLE;
  std::optional<Features> Supported;
  VkDevice Handle = VK_NULL_HANDLE;
  VkQueue Queue = VK_NULL_HANDLE;
  uint32_t QueueFamily = 0;
};

/// Destroys the objects that it created, newest first.
class ObjectOwner {
public:
  explicit ObjectOwner(Device &D) : D(D) {}
  ObjectOwner(const ObjectOwner &) = delete;
  ~ObjectOwner() {
    for (auto &Destroy : llvm::reverse(Destructors))
      Destroy();
  }

  template <typename Create, typename Destroy, typename Info, typename Handle>
  llvm::Error create(const llvm::Twine &What, Create CreateObject,
                     Destroy DestroyObject, const Info &Description,
                     Handle &Object) {
    VkResult Result = CreateObject(D.handle(), &Description, nullptr, &Object);
    if (Result == VK_SUCCESS)
      Destructors.push_back([DestroyObject, Object, Parent = D.handle()] {
        DestroyObject(Parent, Object, nullptr);
      });
    return D.check(Result, "create " + What);
  }

private:
  Device &D;
  std::vector<llvm::unique_function<void()>> Destructors;
};

} // namespace kernelcc::runner::vulkan

#endif
