// Conversions that clamp, and the tags by which a function is asked for one.
#pragma once

#include <sycl/ext/intel/esimd/simd.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

struct saturation_on_tag : std::true_type {};
struct saturation_off_tag : std::false_type {};
inline constexpr saturation_on_tag saturation_on{};
inline constexpr saturation_off_tag saturation_off{};

namespace detail {
template <class T> struct integer_limits {
  static constexpr int digits = 8 * sizeof(T) - __is_signed(T);
  static constexpr T highest = T(~uint64_t(0) >> (64 - digits));
  static constexpr T lowest = T(~highest);
};

template <class To, class From, int N>
simd<To, N> saturate_integer(simd<From, N> v) {
  using to = integer_limits<To>;
  using from = integer_limits<From>;
  auto x = v.data();
  if constexpr (int64_t(from::lowest) < int64_t(to::lowest))
    x = __builtin_elementwise_max(x, splat<From, N>(to::lowest));
  if constexpr (from::digits > to::digits)
    x = __builtin_elementwise_min(x, splat<From, N>(to::highest));
  return convert_lanes<To, From, N>(x);
}

// Lanes out of range are replaced before the conversion, which leaves them
// undefined. Both bounds are exact, being zero or a power of two.
template <class To, class From, int N>
simd<To, N> saturate_floating(simd<From, N> x) {
  using to = integer_limits<To>;
  constexpr From beyond = From(to::highest / 2 + 1) * 2;
  x.merge(0, x != x);
  x.merge(From(to::lowest), x < From(to::lowest));
  const simd_mask<N> high = x >= beyond;
  x.merge(0, high);
  simd<To, N> result = x;
  result.merge(to::highest, high);
  return result;
}
} // namespace detail

// Clamps to the range of an integer To, or to [0, 1] for a floating-point To.
// A NaN gives zero.
template <class To, class From, int N> simd<To, N> saturate(simd<From, N> x) {
  if constexpr (detail::is_floating_v<To>) {
    x.merge(0, !(x > 0));
    x.merge(1, x > 1);
    return x;
  } else if constexpr (detail::is_floating_v<From>) {
    return detail::saturate_floating<To, detail::promoted_t<From, float>, N>(x);
  } else {
    return detail::saturate_integer<To>(x);
  }
}

namespace detail {
// The result of a function that takes a saturation tag. Programs also name
// other types there, which mean no saturation.
template <class To, class Sat, class From, int N>
simd<To, N> finish(const simd<From, N> &x) {
  if constexpr (__is_same(Sat, saturation_on_tag))
    return saturate<To>(x);
  else
    return x;
}
} // namespace detail

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
