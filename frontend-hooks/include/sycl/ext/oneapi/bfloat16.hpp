// sycl::ext::oneapi::bfloat16: the upper half of a float. Arithmetic with any
// scalar is done in float and gives a bfloat16.
#pragma once

#include <sycl/half_type.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::oneapi {
class bfloat16 {
  template <class T>
  using if_scalar =
      std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, half>,
                       bfloat16>;

  // To nearest, ties to even. A NaN stays one.
  static constexpr uint16_t round(uint32_t bits) {
    return (bits & 0x7fffffff) > 0x7f800000
               ? bits >> 16 | 0x40
               : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }

public:
  bfloat16() = default;
  constexpr bfloat16(float value) : data(round(bit_cast<uint32_t>(value))) {}
  template <class T, sycl::detail::require<std::is_same_v<T, half>> = 0>
  constexpr bfloat16(T value) : bfloat16(float(value)) {}
  constexpr operator float() const {
    return bit_cast<float>(uint32_t(data) << 16);
  }
  template <class T, sycl::detail::require<std::is_same_v<T, half>> = 0>
  constexpr operator T() const {
    return float(*this);
  }

  constexpr bfloat16 operator-() const { return -float(*this); }
  constexpr bfloat16 &operator++() { return *this += 1; }
  constexpr bfloat16 &operator--() { return *this -= 1; }
  constexpr bfloat16 operator++(int) {
    bfloat16 old = *this;
    ++*this;
    return old;
  }
  constexpr bfloat16 operator--(int) {
    bfloat16 old = *this;
    --*this;
    return old;
  }

#define __KCC_ARITHMETIC(op)                                                   \
  constexpr bfloat16 &operator op##=(bfloat16 b) {                             \
    return *this = *this op b;                                                 \
  }                                                                            \
  friend constexpr bfloat16 operator op(bfloat16 a, bfloat16 b) {              \
    return float(a) op float(b);                                               \
  }                                                                            \
  template <class T>                                                           \
  friend constexpr if_scalar<T> operator op(bfloat16 a, T b) {                 \
    return float(a) op float(b);                                               \
  }                                                                            \
  template <class T>                                                           \
  friend constexpr if_scalar<T> operator op(T a, bfloat16 b) {                 \
    return float(a) op float(b);                                               \
  }
  __KCC_ARITHMETIC(+)
  __KCC_ARITHMETIC(-)
  __KCC_ARITHMETIC(*)
  __KCC_ARITHMETIC(/)
#undef __KCC_ARITHMETIC

private:
  uint16_t data;
};
} // namespace ext::oneapi

template <> struct detail::storage<ext::oneapi::bfloat16> {
  using type = uint16_t;
};
} // namespace _V1
} // namespace sycl

template <>
class std::numeric_limits<sycl::ext::oneapi::bfloat16>
    : public sycl::detail::limits_of_16_bits<sycl::ext::oneapi::bfloat16, 7> {};
