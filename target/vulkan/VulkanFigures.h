#ifndef KERNELCC_TARGET_VULKAN_VULKANFIGURES_H
#define KERNELCC_TARGET_VULKAN_VULKANFIGURES_H

#include "target/Fields.h"

namespace kernelcc {

/// The `vulkan:` section of a target file.
struct VulkanFigures {
  void describe(Fields &F) {}
};

} // namespace kernelcc

#endif
