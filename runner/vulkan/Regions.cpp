#include "runner/vulkan/Regions.h"
#include <algorithm>

namespace kernelcc::runner::vulkan {

std::vector<Region> cutIntoRegions(const Range &Global, const Range &Local,
                                   const Range &MaxGroups) {
  std::vector<Region> Regions(1);
  for (size_t D = 0; D < Global.size(); ++D) {
    std::vector<Region> Cut;
    for (uint64_t First = 0; First < Global[D];) {
      uint64_t Size = std::min(Local[D], Global[D] - First);
      uint64_t Count = std::min((Global[D] - First) / Size, MaxGroups[D]);
      for (Region R : Regions) {
        R.FirstItem[D] = First;
        R.FirstGroup[D] = First / Local[D];
        R.GroupSize[D] = Size;
        R.GroupCount[D] = Count;
        Cut.push_back(R);
      }
      First += Size * Count;
    }
    Regions = std::move(Cut);
  }
  return Regions;
}

} // namespace kernelcc::runner::vulkan
