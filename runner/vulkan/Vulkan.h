// Runs Vulkan SPIR-V on a Vulkan device.

#ifndef KERNELCC_RUNNER_VULKAN_VULKAN_H
#define KERNELCC_RUNNER_VULKAN_VULKAN_H

#include "runner/Devices.h"
#include "runner/Executor.h"

namespace kernelcc::runner {

class SpirvModule;

struct VulkanOptions {
  /// See chooseDevice.
  std::string Device;
  /// Makes each message of the validation layer an error.
  bool Validate = false;
};

std::vector<DeviceSummary> listVulkanDevices();

llvm::Expected<std::unique_ptr<Executor>>
openVulkan(const SpirvModule &Module, const VulkanOptions &Options);

} // namespace kernelcc::runner

#endif
