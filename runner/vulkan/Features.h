// What a device can do, and whether that is enough for a module.

#ifndef KERNELCC_RUNNER_VULKAN_FEATURES_H
#define KERNELCC_RUNNER_VULKAN_FEATURES_H

#include "runner/SpirvModule.h"
#include "llvm/ADT/StringSet.h"
#include <vulkan/vulkan_core.h>

namespace kernelcc::runner::vulkan {

/// The newest version of Vulkan that the runner uses.
constexpr uint32_t NewestVersion = VK_API_VERSION_1_3;

/// Enables every optional feature that a compute shader can ask for, except
/// the relaxed layouts that other hosts don't grant.
class Features {
public:
  explicit Features(VkPhysicalDevice Physical);
  Features(const Features &) = delete; // The structs point at each other.

  /// Why the device can't run the module, or nothing if it can.
  std::string obstacle(const SpirvModule &Module) const;
  void enable(VkDeviceCreateInfo &Info) const;

  const VkPhysicalDeviceProperties &properties() const {
    return Properties.properties;
  }
  uint32_t subgroupSize() const { return Subgroups.subgroupSize; }
  bool canRequireSubgroupSize(uint32_t Size) const;

private:
  bool use(const char *Extension, uint32_t CoreSince);
  void query(VkPhysicalDevice Physical);

  uint32_t Version;
  llvm::StringSet<> Available;
  std::vector<const char *> Extensions;

  VkPhysicalDeviceProperties2 Properties{};
  VkPhysicalDeviceSubgroupProperties Subgroups{};
  VkPhysicalDeviceSubgroupSizeControlProperties SubgroupSizes{};
  VkPhysicalDeviceFloatControlsProperties FloatControls{};

  VkPhysicalDeviceFeatures2 Core{};
  VkPhysicalDevice16BitStorageFeatures Storage16{};
  VkPhysicalDevice8BitStorageFeatures Storage8{};
  VkPhysicalDeviceVariablePointersFeatures Pointers{};
  VkPhysicalDeviceShaderFloat16Int8Features Narrow{};
  VkPhysicalDeviceShaderAtomicInt64Features Atomics64{};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT FloatAtomics{};
  VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures SubgroupTypes{};
  VkPhysicalDeviceSubgroupSizeControlFeatures SubgroupControl{};
  VkPhysicalDeviceVulkanMemoryModelFeatures MemoryModel{};
  VkPhysicalDeviceUniformBufferStandardLayoutFeatures UniformLayout{};
  VkPhysicalDeviceShaderIntegerDotProductFeatures DotProduct{};
  VkPhysicalDeviceMaintenance4Features Maintenance4{};
  VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures ZeroInitialize{};
};

} // namespace kernelcc::runner::vulkan

#endif
