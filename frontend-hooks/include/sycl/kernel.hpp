// How a function, a lambda or a functor becomes a kernel.
#pragma once

#include <sycl/item.hpp>

namespace sycl {
inline namespace _V1 {
namespace detail {
template <bool MakesKernel> struct function_property {
  static constexpr bool makes_kernel = MakesKernel;
};

class unnamed_kernel;

// Each instantiation is a kernel. Item is void for a single task.
template <class Name, class Item, class Kernel>
__attribute__((annotate("kernelcc.object"))) void run_kernel(Kernel kernel) {
  if constexpr (std::is_void_v<Item>)
    kernel();
  else
    kernel(Item());
}

template <class Name, class Item, class Kernel> void declare_kernel() {
  static_assert(std::is_class_v<Kernel>,
                "a kernel must be a lambda or a functor");
  (void)&run_kernel<
      std::conditional_t<std::is_same_v<Name, unnamed_kernel>, Kernel, Name>,
      Item, Kernel>;
}
} // namespace detail

namespace ext::oneapi::experimental {
template <int D>
inline constexpr sycl::detail::function_property<true> nd_range_kernel;
inline constexpr sycl::detail::function_property<true> single_task_kernel;

// These promise something about a launch, and change nothing here.
template <size_t... Sizes>
inline constexpr sycl::detail::function_property<false> work_group_size;
template <size_t... Sizes>
inline constexpr sycl::detail::function_property<false> work_group_size_hint;
} // namespace ext::oneapi::experimental
} // namespace _V1
} // namespace sycl
