#ifndef KERNELCC_TARGET_VULKAN_VULKANBACKEND_H
#define KERNELCC_TARGET_VULKAN_VULKANBACKEND_H

#include "target/Backend.h"

namespace kernelcc {

/// SPIR-V compute shaders with clspv's ABI; see docs/vulkan.md.
std::unique_ptr<Backend> createVulkanBackend(const TargetDescription &T,
                                             const CodeGenOptions &Options);

} // namespace kernelcc

#endif
