// OpenCL's image formats in Vulkan's terms. Vulkan lacks most channel orders,
// so the device holds those images as RGBA and the host rearranges the pixels.

#ifndef KERNELCC_RUNNER_VULKAN_FORMATS_H
#define KERNELCC_RUNNER_VULKAN_FORMATS_H

#include "runner/Launch.h"
#include "llvm/ADT/ArrayRef.h"
#include <vulkan/vulkan_core.h>

namespace kernelcc::runner::vulkan {

/// VK_FORMAT_UNDEFINED if there is none.
VkFormat deviceFormat(const ImageDescription &Image);
unsigned devicePixelBytes(const ImageDescription &Image);

/// Whether the device's format has an alpha channel that OpenCL's lacks, and
/// which must therefore read as 1.
bool hasSpareAlpha(const ImageDescription &Image);

Bytes toDevicePixels(const ImageDescription &Image,
                     llvm::ArrayRef<uint8_t> Host);
void fromDevicePixels(const ImageDescription &Image, const uint8_t *Device,
                      Bytes &Host);

} // namespace kernelcc::runner::vulkan

#endif
