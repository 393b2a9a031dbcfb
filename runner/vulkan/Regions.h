// One Vulkan dispatch has a limited number of groups, all of one size.

#ifndef KERNELCC_RUNNER_VULKAN_REGIONS_H
#define KERNELCC_RUNNER_VULKAN_REGIONS_H

#include "runner/Launch.h"

namespace kernelcc::runner::vulkan {

struct Region {
  /// Counted from the start of the range, without its offset.
  Range FirstItem, FirstGroup;
  Range GroupSize, GroupCount;
};

/// Covers the range with dispatches of at most MaxGroups. Where Local doesn't
/// divide Global, the last group is smaller.
std::vector<Region> cutIntoRegions(const Range &Global, const Range &Local,
                                   const Range &MaxGroups);

} // namespace kernelcc::runner::vulkan

#endif
