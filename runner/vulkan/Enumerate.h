// Vulkan's two-call idiom for lists.

#ifndef KERNELCC_RUNNER_VULKAN_ENUMERATE_H
#define KERNELCC_RUNNER_VULKAN_ENUMERATE_H

#include <cstdint>
#include <vector>

namespace kernelcc::runner::vulkan {

template <typename T, typename Function, typename... Ts>
std::vector<T> enumerateAll(Function Enumerate, Ts... Arguments) {
  uint32_t Count = 0;
  Enumerate(Arguments..., &Count, nullptr);
  std::vector<T> Items(Count);
  if (Count)
    Enumerate(Arguments..., &Count, Items.data());
  Items.resize(Count);
  return Items;
}

} // namespace kernelcc::runner::vulkan

#endif
