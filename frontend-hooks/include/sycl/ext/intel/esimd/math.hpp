// Arithmetic and elementary functions, on vectors and on scalars.
#pragma once

#include <sycl/ext/intel/esimd/saturation.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {
template <class T> using if_element = require<is_element_v<T>>;
template <class T> using if_floating = require<is_floating_v<T>>;

// The hardware's approximations work on float alone.
template <__kcc_math_op Operation, class T, int N>
auto evaluate(const simd<T, N> &x) {
  static_assert(is_floating_v<T>, "this function takes floating-point lanes");
  static_assert(!__is_same(T, double) || Operation == __kcc_sqrt ||
                    Operation >= __kcc_floor,
                "this function does not take lanes of double");
  using U = promoted_t<T, float>;
  return simd<U, N>(__kcc_math(lanes<U, N>(x), Operation));
}

template <class T, int N> auto reciprocal(const simd<T, N> &x) {
  if constexpr (__is_same(T, double))
    return 1 / x;
  else
    return evaluate<__kcc_inv>(x);
}
template <class T, int N> auto reciprocal_root(const simd<T, N> &x) {
  if constexpr (__is_same(T, double))
    return 1 / evaluate<__kcc_sqrt>(x);
  else
    return evaluate<__kcc_rsqrt>(x);
}

// Unsigned for integers, so that the most negative one has a magnitude too.
template <class T, int N> auto magnitude(const simd<T, N> &x) {
  if constexpr (is_bfloat16_v<T>)
    return simd<T, N>(x.data() & uint16_t(0x7fff));
  else if constexpr (is_floating_v<T>)
    return simd<T, N>(__builtin_elementwise_abs(x.data()));
  else if constexpr (__is_signed(T))
    return convert<std::make_unsigned_t<T>>(
        simd<T, N>(__builtin_elementwise_abs(x.data())));
  else
    return x;
}

inline constexpr float log2e = 1.44269504088896340736f;
inline constexpr float ln2 = 0.69314718055994530942f;
} // namespace detail

template <class To, class T, int N, detail::require<!__is_same(To, T)> = 0>
simd<To, N> abs(simd<T, N> x) {
  return detail::magnitude(x);
}
template <class T, int N> simd<T, N> abs(simd<T, N> x) {
  return detail::magnitude(x);
}
template <class To, class T,
          detail::require<!__is_same(To, T) && detail::is_element_v<T>> = 0>
To abs(T x) {
  return abs<To>(simd<T, 1>(x));
}
template <class T, detail::if_element<T> = 0> T abs(T x) {
  return abs(simd<T, 1>(x));
}

// Given one NaN, these return the other argument.
#define __KCC_EXTREME(name)                                                    \
  template <class T, int N, class Sat = saturation_off_tag>                    \
  simd<T, N> name(simd<T, N> a, simd<T, N> b, Sat = {}) {                      \
    using U = detail::native_t<T>;                                             \
    return detail::finish<T, Sat>(simd<U, N>(__builtin_elementwise_##name(     \
        detail::lanes<U, N>(a), detail::lanes<U, N>(b))));                     \
  }                                                                            \
  template <class T, int N, class Sat = saturation_off_tag>                    \
  simd<T, N> name(simd<T, N> a, detail::identity_t<T> b, Sat sat = {}) {       \
    return name(a, simd<T, N>(b), sat);                                        \
  }                                                                            \
  template <class T, int N, class Sat = saturation_off_tag>                    \
  simd<T, N> name(detail::identity_t<T> a, simd<T, N> b, Sat sat = {}) {       \
    return name(simd<T, N>(a), b, sat);                                        \
  }                                                                            \
  template <class T, class Sat = saturation_off_tag,                           \
            detail::if_element<T> = 0>                                         \
  T name(T a, T b, Sat sat = {}) {                                             \
    return name(simd<T, 1>(a), simd<T, 1>(b), sat);                            \
  }
__KCC_EXTREME(max)
__KCC_EXTREME(min)
#undef __KCC_EXTREME

template <class T, int N>
simd<T, N> clamp(simd<T, N> x, detail::identity_t<simd<T, N>> low,
                 detail::identity_t<simd<T, N>> high) {
  return min(max(x, low), high);
}

#define __KCC_ELEMENTARY(name, value)                                          \
  template <class T, int N, class Sat = saturation_off_tag>                    \
  simd<T, N> name(simd<T, N> x, Sat = {}) {                                    \
    return detail::finish<T, Sat>(value);                                      \
  }                                                                            \
  template <class T, class Sat = saturation_off_tag,                           \
            detail::if_floating<T> = 0>                                        \
  T name(T x, Sat sat = {}) {                                                  \
    return name(simd<T, 1>(x), sat);                                           \
  }
__KCC_ELEMENTARY(inv, detail::reciprocal(x))
__KCC_ELEMENTARY(sqrt, detail::evaluate<__kcc_sqrt>(x))
__KCC_ELEMENTARY(rsqrt, detail::reciprocal_root(x))
__KCC_ELEMENTARY(exp2, detail::evaluate<__kcc_exp2>(x))
__KCC_ELEMENTARY(log2, detail::evaluate<__kcc_log2>(x))
__KCC_ELEMENTARY(exp, detail::evaluate<__kcc_exp2>(x *detail::log2e))
__KCC_ELEMENTARY(log, detail::evaluate<__kcc_log2>(x) * detail::ln2)
__KCC_ELEMENTARY(sin, detail::evaluate<__kcc_sin>(x))
__KCC_ELEMENTARY(cos, detail::evaluate<__kcc_cos>(x))
#undef __KCC_ELEMENTARY

// As in the hardware, the sign of the base is ignored.
template <class T, int N, class U, class Sat = saturation_off_tag>
simd<T, N> pow(simd<T, N> base, simd<U, N> exponent, Sat = {}) {
  const simd<float, N> y = exponent;
  simd<float, N> power = exp2(y * detail::evaluate<__kcc_log2>(abs(base)));
  power.merge(1, y == 0 || abs(base) == 1);
  return detail::finish<T, Sat>(power);
}
template <class T, int N, class U, class Sat = saturation_off_tag,
          detail::require<detail::fills_v<U, N>> = 0>
simd<T, N> pow(simd<T, N> base, U exponent, Sat sat = {}) {
  return pow(base, simd<float, N>(exponent), sat);
}
template <
    class T, class U, class Sat = saturation_off_tag,
    detail::require<detail::is_floating_v<T> && detail::is_element_v<U>> = 0>
T pow(T base, U exponent, Sat sat = {}) {
  return pow(simd<T, 1>(base), exponent, sat);
}

// These round a float, saturate it as a float, then convert it to To.
#define __KCC_ROUNDING(name, operation)                                        \
  template <class To, int N, class Sat = saturation_off_tag>                   \
  simd<To, N> name(simd<float, N> x, Sat = {}) {                               \
    return detail::finish<float, Sat>(detail::evaluate<operation>(x));         \
  }                                                                            \
  template <class To, class Sat = saturation_off_tag>                          \
  To name(float x, Sat sat = {}) {                                             \
    return name<To, 1>(simd<float, 1>(x), sat);                                \
  }
__KCC_ROUNDING(rndd, __kcc_floor)
__KCC_ROUNDING(rndu, __kcc_ceil)
__KCC_ROUNDING(rnde, __kcc_round_even)
__KCC_ROUNDING(rndz, __kcc_trunc)
__KCC_ROUNDING(floor, __kcc_floor)
__KCC_ROUNDING(ceil, __kcc_ceil)
__KCC_ROUNDING(trunc, __kcc_trunc)
#undef __KCC_ROUNDING

} // namespace ext::intel::esimd

// SYCL's own names for four of them.
#define __KCC_FORWARD(name)                                                    \
  template <int N>                                                             \
  ext::intel::esimd::simd<float, N> name(                                      \
      ext::intel::esimd::simd<float, N> x) {                                   \
    return ext::intel::esimd::name(x);                                         \
  }
__KCC_FORWARD(exp)
__KCC_FORWARD(log)
__KCC_FORWARD(sin)
__KCC_FORWARD(cos)
#undef __KCC_FORWARD

} // namespace _V1
} // namespace sycl
