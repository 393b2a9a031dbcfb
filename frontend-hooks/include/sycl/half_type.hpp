// sycl::half. Arithmetic with an integer gives a half, and with a float or a
// double gives that type.
#pragma once

#include <sycl/detail/limits.hpp>

namespace sycl {
inline namespace _V1 {
// These namespaces are part of the names of kernels.
namespace detail::half_impl {
class half {
  template <class T>
  using wider = std::enable_if_t<
      std::is_arithmetic_v<T>,
      std::conditional_t<std::is_floating_point_v<T>, T, half>>;

public:
  half() = default;
  constexpr half(float value) : data(static_cast<_Float16>(value)) {}
  template <class T, require<std::is_same_v<T, _Float16>> = 0>
  constexpr half(T value) : data(value) {}
  constexpr operator float() const { return data; }

  constexpr half operator-() const { return -data; }
  constexpr half &operator++() { return *this += 1; }
  constexpr half &operator--() { return *this -= 1; }
  constexpr half operator++(int) {
    half old = *this;
    ++*this;
    return old;
  }
  constexpr half operator--(int) {
    half old = *this;
    --*this;
    return old;
  }

#define __KCC_ARITHMETIC(op)                                                   \
  constexpr half &operator op##=(half b) { return *this = *this op b; }        \
  friend constexpr half operator op(half a, half b) {                          \
    return static_cast<_Float16>(a.data op b.data);                            \
  }                                                                            \
  template <class T> friend constexpr wider<T> operator op(half a, T b) {      \
    return wider<T>(a) op wider<T>(b);                                         \
  }                                                                            \
  template <class T> friend constexpr wider<T> operator op(T a, half b) {      \
    return wider<T>(a) op wider<T>(b);                                         \
  }
  __KCC_ARITHMETIC(+)
  __KCC_ARITHMETIC(-)
  __KCC_ARITHMETIC(*)
  __KCC_ARITHMETIC(/)
#undef __KCC_ARITHMETIC

private:
  _Float16 data;
};
} // namespace detail::half_impl

using half = detail::half_impl::half;

template <> struct detail::storage<half> {
  using type = _Float16;
};
} // namespace _V1
} // namespace sycl

template <>
class std::numeric_limits<sycl::half>
    : public sycl::detail::limits_of_16_bits<sycl::half, 10> {};
