// SYCL's maths on scalars, with the accuracy of ESIMD's.
#pragma once

#include <sycl/detail/builtins.hpp>
#include <sycl/detail/defines.hpp>
#include <sycl/half_type.hpp>

namespace sycl {
inline namespace _V1 {
namespace detail {
template <class T>
using if_real =
    std::enable_if_t<std::is_floating_point_v<T> || std::is_same_v<T, half>, T>;
template <class T>
using if_scalar =
    std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, half>, T>;

template <__kcc_math_op Operation, class T> T exact_math(T x) {
  using scalar = std::conditional_t<std::is_same_v<T, double>, double, float>;
  typedef scalar lane __attribute__((ext_vector_type(1)));
  return __kcc_math(lane(scalar(x)), Operation)[0];
}

template <__kcc_math_op Operation> float hardware_math(float x) {
  return exact_math<Operation>(x);
}
template <__kcc_math_op>
__KCC_UNSUPPORTED("an ESIMD kernel has this function for float and half only")
double hardware_math(double);

inline constexpr float log2e = 1.44269504f, ln_of_2 = 0.693147181f,
                       log10_of_2 = 0.301029996f;
} // namespace detail

// Breaks the tie with ESIMD's function of the same name, in a program that uses
// both namespaces.
#define __KCC_PREFERRED __attribute__((enable_if(true, "")))

template <class T> detail::if_scalar<T> min(T a, T b) __KCC_PREFERRED {
  return b < a ? b : a;
}
template <class T> detail::if_scalar<T> max(T a, T b) __KCC_PREFERRED {
  return a < b ? b : a;
}
template <class T>
detail::if_scalar<T> clamp(T x, T low, T high) __KCC_PREFERRED {
  return sycl::min(sycl::max(x, low), high);
}
template <class T, detail::require<std::is_integral_v<T>> = 0>
T abs(T x) __KCC_PREFERRED {
  return x < 0 ? -x : x;
}

#define __KCC_UNARY(name, ...)                                                 \
  template <class T> detail::if_real<T> name(T x) __KCC_PREFERRED {            \
    return __VA_ARGS__;                                                        \
  }
__KCC_UNARY(fabs, x == 0 ? T(0) : x < 0 ? -x : x)
__KCC_UNARY(sqrt, detail::exact_math<__kcc_sqrt>(x))
__KCC_UNARY(floor, detail::exact_math<__kcc_floor>(x))
__KCC_UNARY(ceil, detail::exact_math<__kcc_ceil>(x))
__KCC_UNARY(trunc, detail::exact_math<__kcc_trunc>(x))
__KCC_UNARY(rint, detail::exact_math<__kcc_round_even>(x))
__KCC_UNARY(round, sycl::fabs(x - sycl::trunc(x)) >= 0.5f
                       ? sycl::trunc(x) + (x < 0 ? -1 : 1)
                       : sycl::trunc(x))
__KCC_UNARY(rsqrt, detail::hardware_math<__kcc_rsqrt>(x))
__KCC_UNARY(exp2, detail::hardware_math<__kcc_exp2>(x))
__KCC_UNARY(log2, detail::hardware_math<__kcc_log2>(x))
__KCC_UNARY(sin, detail::hardware_math<__kcc_sin>(x))
__KCC_UNARY(cos, detail::hardware_math<__kcc_cos>(x))
__KCC_UNARY(exp, sycl::exp2(x *detail::log2e))
__KCC_UNARY(log, sycl::log2(x * 1.0f) * detail::ln_of_2)
__KCC_UNARY(log10, sycl::log2(x * 1.0f) * detail::log10_of_2)
__KCC_UNARY(tan, sycl::sin(x * 1.0f) / sycl::cos(x * 1.0f))
// Near zero the difference would cancel, so the series takes over.
__KCC_UNARY(tanh, sycl::fabs(x) < 0.1f
                      ? x * (1 - x * x * (1.0f / 3 - x * x * (2.0f / 15)))
                      : 1 - 2 / (sycl::exp(x * 2.0f) + 1))
#undef __KCC_UNARY

template <class T, class = detail::if_real<T>> bool isnan(T x) {
  return x != x;
}
template <class T, class = detail::if_real<T>> bool isinf(T x) {
  return sycl::fabs(x) == __builtin_inff();
}
template <class T, class = detail::if_real<T>> bool isfinite(T x) {
  return sycl::fabs(x) < __builtin_inff();
}
template <class T> detail::if_real<T> fmin(T a, T b) {
  return b < a || a != a ? b : a;
}
template <class T> detail::if_real<T> fmax(T a, T b) {
  return a < b || a != a ? b : a;
}
template <class T> detail::if_real<T> mad(T a, T b, T c) { return a * b + c; }
template <class T> detail::if_real<T> fma(T a, T b, T c) __KCC_PREFERRED {
  using scalar = detail::storage_t<T>;
  return __builtin_elementwise_fma(bit_cast<scalar>(a), bit_cast<scalar>(b),
                                   bit_cast<scalar>(c));
}
template <class T> detail::if_real<T> powr(T x, T y) {
  return sycl::exp2(sycl::log2(x * 1.0f) * y);
}
template <class T> detail::if_real<T> pow(T x, T y) __KCC_PREFERRED {
  if (y == 0 || x == 1)
    return 1;
  if (x < 0 && y == sycl::trunc(y))
    return sycl::powr(-x, y) * (y / 2 == sycl::trunc(y / 2) ? 1 : -1);
  return sycl::powr(x, y);
}
#undef __KCC_PREFERRED

namespace native {
using sycl::cos, sycl::exp, sycl::exp2, sycl::log, sycl::log10, sycl::log2,
    sycl::powr, sycl::rsqrt, sycl::sin, sycl::sqrt, sycl::tan;
inline float recip(float x) { return detail::hardware_math<__kcc_inv>(x); }
inline float divide(float x, float y) { return x * recip(y); }
} // namespace native
} // namespace _V1
} // namespace sycl
