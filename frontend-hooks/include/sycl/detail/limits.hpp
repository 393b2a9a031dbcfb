// std::numeric_limits for a class that holds a 16-bit floating-point number.
#pragma once

#include <limits>
#include <sycl/detail/traits.hpp>

namespace sycl {
inline namespace _V1 {
namespace detail {
template <class T, int FractionBits>
class limits_of_16_bits : public std::numeric_limits<float> {
  static constexpr int unit = 1 << FractionBits;
  static constexpr int infinite = 0x8000 - unit;
  static constexpr int bias = infinite / unit / 2;
  static constexpr T from(int bits) { return bit_cast<T>(uint16_t(bits)); }

public:
  static constexpr int digits = FractionBits + 1;
  static constexpr int digits10 = FractionBits * 301 / 1000;
  static constexpr int max_digits10 = digits * 301 / 1000 + 2;
  static constexpr int min_exponent = 2 - bias;
  static constexpr int max_exponent = bias + 1;
  static constexpr int min_exponent10 = (1 - bias) * 301 / 1000;
  static constexpr int max_exponent10 = max_exponent * 301 / 1000;

  static constexpr T min() { return from(unit); }
  static constexpr T max() { return from(infinite - 1); }
  static constexpr T lowest() { return from(0x8000 + infinite - 1); }
  static constexpr T epsilon() { return from((bias - FractionBits) * unit); }
  static constexpr T round_error() { return 0.5f; }
  static constexpr T infinity() { return from(infinite); }
  static constexpr T quiet_NaN() { return from(infinite + unit / 2); }
  static constexpr T signaling_NaN() { return from(infinite + unit / 4); }
  static constexpr T denorm_min() { return from(1); }
};
} // namespace detail
} // namespace _V1
} // namespace sycl
