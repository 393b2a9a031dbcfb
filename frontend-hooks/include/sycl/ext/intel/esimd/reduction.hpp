// Reductions of a vector to a scalar, in no particular order.
#pragma once

#include <sycl/ext/intel/esimd/math.hpp>

// For std::plus. All of <functional> takes longer to parse than most kernels.
#if __has_include(<bits/stl_function.h>)
#include <bits/stl_function.h>
#else
#include <functional>
#endif

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {
// Works in the wider of To and T, so neither loses anything to the other.
template <class To, class T, int N, class Operation>
To reduce_with(const simd<T, N> &v, Operation combine) {
  using U = promoted_t<To, T>;
  return simd<To, 1>(fold(simd<U, N>(v), combine));
}

template <class To, class T, int N> To sum(simd<T, N> v) {
  return reduce_with<To>(v, [](const auto &a, const auto &b) { return a + b; });
}
template <class To, class T, int N> To prod(simd<T, N> v) {
  return reduce_with<To>(v, [](const auto &a, const auto &b) { return a * b; });
}
} // namespace detail

template <class To, class T, int N, class Operation>
To reduce(simd<T, N> v, Operation) {
  if constexpr (__is_same(Operation, std::plus<>)) {
    return detail::sum<To>(v);
  } else {
    static_assert(__is_same(Operation, std::multiplies<>),
                  "reduce takes std::plus<> or std::multiplies<>");
    return detail::prod<To>(v);
  }
}

template <class To, class T, int N> To hmax(simd<T, N> v) {
  return simd<To, 1>(
      detail::fold(v, [](const auto &a, const auto &b) { return max(a, b); }));
}
template <class To, class T, int N> To hmin(simd<T, N> v) {
  return simd<To, 1>(
      detail::fold(v, [](const auto &a, const auto &b) { return min(a, b); }));
}

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
