#ifndef KERNELCC_TARGET_VULKAN_VULKANFIGURES_H
#define KERNELCC_TARGET_VULKAN_VULKANFIGURES_H

#include "target/Fields.h"

namespace kernelcc {

/// The `vulkan:` section of a target file.
struct VulkanFigures {
  /// Widths of the scalars that a buffer can be accessed as.
  std::vector<unsigned> StorageWidths = {32};
  unsigned PushConstantBytes = 128;
  unsigned PrintfBufferBytes = 1 << 20;
  /// Whether a module can ask for rounding to nearest even.
  bool RoundingModes = false;
  /// The widths of float for which every kernel asks for each behaviour.
  std::vector<std::string> RoundToNearest, KeepSubnormals, FlushSubnormals;

  void describe(Fields &F) {
    F.numbers("vulkan.storage-widths", StorageWidths,
              {8, 64, /*PowerOfTwo=*/true});
    F.require(llvm::is_contained(StorageWidths, 32u), "vulkan.storage-widths",
              "'storage-widths' must include 32");
    F.number("vulkan.push-constant-bytes", PushConstantBytes, {128, 1 << 16});
    F.number("vulkan.printf-buffer-bytes", PrintfBufferBytes, {64, 1 << 30});
    F.flag("vulkan.rounding-modes", RoundingModes);
    F.words("vulkan.round-to-nearest", RoundToNearest, {"16", "32", "64"});
    F.words("vulkan.keep-subnormals", KeepSubnormals, {"16", "32", "64"});
    F.words("vulkan.flush-subnormals", FlushSubnormals, {"16", "32", "64"});
    for (const std::string &Width : FlushSubnormals)
      F.require(
          !llvm::is_contained(KeepSubnormals, Width), "vulkan.flush-subnormals",
          "subnormals of " + Width + " bits can't be both kept and flushed");
  }
};

} // namespace kernelcc

#endif
