// Functions on the bits of masks and of integer lanes.
#pragma once

#include <sycl/ext/intel/esimd/reduction.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

// Lane 0 is bit 0.
template <int N> uint32_t pack_mask(simd_mask<N> mask) {
  static_assert(N <= 32, "pack_mask takes at most 32 lanes");
  simd<uint32_t, N> bits = 0;
  bits.merge(1u << simd<uint32_t, N>(0, 1), mask);
  return detail::fold(bits, [](const auto &a, const auto &b) { return a | b; });
}
template <int N> simd_mask<N> unpack_mask(uint32_t bits) {
  static_assert(N <= 32, "unpack_mask gives at most 32 lanes");
  return (bits & 1u << simd<uint32_t, N>(0, 1)) != 0;
}
template <class T, int N> uint32_t ballot(simd<T, N> flags) {
  return pack_mask(flags != 0);
}

namespace detail {
template <class T> using if_integer = require<__is_integral(T)>;

template <class T, int N> auto as_unsigned(const simd<T, N> &x) {
  return convert<std::make_unsigned_t<T>>(x);
}

// Sets every bit below the highest that is set.
template <class T, int N> simd<T, N> smear(simd<T, N> x) {
#pragma unroll
  for (int distance = 1; distance < 8 * int(sizeof(T)); distance *= 2)
    x |= x >> distance;
  return x;
}
} // namespace detail

// The number of bits set.
template <class T, int N> simd<uint32_t, N> cbit(simd<T, N> v) {
  static_assert(sizeof(T) <= 4, "cbit takes lanes of at most 32 bits");
  simd<uint32_t, N> x = detail::as_unsigned(v);
  x -= x >> 1 & 0x55555555;
  x = (x & 0x33333333) + (x >> 2 & 0x33333333);
  return ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

// The number of zeros below the lowest bit set, or all ones if there is none.
template <class T, int N> simd<T, N> fbl(simd<T, N> x) {
  static_assert(sizeof(T) == 4, "fbl takes lanes of 32 bits");
  simd<T, N> count = cbit(~x & (x - 1));
  count.merge(-1, x == 0);
  return count;
}

// The number of leading zeros, or of leading ones in a negative lane; all ones
// if there is no other bit.
template <class T, int N> simd<T, N> fbh(simd<T, N> x) {
  static_assert(sizeof(T) == 4, "fbh takes lanes of 32 bits");
  x.merge(~x, x < 0);
  simd<T, N> count = cbit(~detail::smear(x));
  count.merge(-1, x == 0);
  return count;
}

#define __KCC_BIT_COUNT(name)                                                  \
  template <class T, detail::if_integer<T> = 0> auto name(T x) {               \
    return name(simd<T, 1>(x)).data()[0];                                      \
  }
__KCC_BIT_COUNT(cbit)
__KCC_BIT_COUNT(fbl)
__KCC_BIT_COUNT(fbh)
#undef __KCC_BIT_COUNT

namespace detail {
// Shift counts are taken modulo the width of the promoted lane.
template <class T, int N> auto shift_count(const simd<T, N> &count) {
  return count & int(8 * sizeof(T) - 1);
}

// Saturation must see the bits that a shift would lose.
template <class To, class Sat, class T, int N>
simd<To, N> shift_left(const simd<T, N> &x, const simd<int, N> &distance) {
  using U = promoted_t<To, T>;
  const simd<U, N> count = shift_count<U, N>(distance);
  if constexpr (Sat::value) {
    using Wide = std::conditional_t<__is_signed(T), int64_t, uint64_t>;
    using Exact = std::conditional_t<sizeof(To) < 4 && sizeof(T) <= 4,
                                     promoted_t<T, T>, Wide>;
    const simd<Exact, N> wide = x, by = count, shifted = wide << by;
    simd<To, N> result = saturate<To>(shifted);
    const simd_mask<N> lost = shifted >> by != wide;
    result.merge(integer_limits<To>::highest, lost);
    result.merge(integer_limits<To>::lowest, lost && x < 0);
    return result;
  } else {
    return x << count;
  }
}

template <class To, class Sat, class T, int N>
simd<To, N> shift_right(const simd<T, N> &x, const simd<int, N> &distance) {
  return finish<To, Sat>(x >> shift_count<promoted_t<T, T>, N>(distance));
}

template <class T, int N>
simd<T, N> rotate_left(const simd<T, N> &x, const simd<int, N> &distance) {
  constexpr int last = 8 * sizeof(T) - 1;
  return as_unsigned(x) << (distance & last) |
         as_unsigned(x) >> (-distance & last);
}
} // namespace detail

#define __KCC_SHIFT(name, value)                                               \
  template <class To, class T, int N, class U, class Sat = saturation_off_tag, \
            detail::require<detail::fills_v<U, N>> = 0>                        \
  simd<To, N> name(simd<T, N> x, U count, Sat = {}) {                          \
    const simd<int, N> by = count;                                             \
    return value;                                                              \
  }                                                                            \
  template <class To, class T, class U, class Sat = saturation_off_tag,        \
            detail::if_integer<T> = 0>                                         \
  To name(T x, U count, Sat sat = {}) {                                        \
    return name<To>(simd<T, 1>(x), count, sat);                                \
  }
__KCC_SHIFT(shl, (detail::shift_left<To, Sat>(x, by)))
__KCC_SHIFT(shr, (detail::shift_right<To, Sat>(x, by)))
__KCC_SHIFT(lsr, (detail::shift_right<To, Sat>(detail::as_unsigned(x), by)))
__KCC_SHIFT(asr,
            (detail::shift_right<To, Sat>(convert<std::make_signed_t<T>>(x),
                                          by)))
__KCC_SHIFT(rol, (detail::finish<To, Sat>(detail::rotate_left(x, by))))
__KCC_SHIFT(ror, (detail::finish<To, Sat>(detail::rotate_left(x, -by))))
#undef __KCC_SHIFT

// `sum` plus the products of the four bytes of each lane of a and b. The bytes
// are signed if the lanes are.
template <class To, class T, class A, class B, int N,
          class Sat = saturation_off_tag>
simd<To, N> dp4a(simd<T, N> sum, simd<A, N> a, simd<B, N> b, Sat = {}) {
  static_assert(sizeof(T) == 4 && sizeof(A) == 4 && sizeof(B) == 4,
                "dp4a takes lanes of 32 bits");
  simd<int, N> products = 0;
#pragma unroll
  for (int above = 0; above < 32; above += 8)
    products += (a << above >> 24) * (b << above >> 24);
  using Total = std::conditional_t<Sat::value, int64_t, T>;
  return detail::finish<To, Sat>(convert<Total>(sum) + products);
}

// The truth table of a function of three bits, written with these names.
enum class bfn_t : uint8_t { x = 0xaa, y = 0xcc, z = 0xf0 };
constexpr bfn_t operator~(bfn_t a) { return bfn_t(uint8_t(~int(a))); }
constexpr bfn_t operator&(bfn_t a, bfn_t b) { return bfn_t(int(a) & int(b)); }
constexpr bfn_t operator|(bfn_t a, bfn_t b) { return bfn_t(int(a) | int(b)); }
constexpr bfn_t operator^(bfn_t a, bfn_t b) { return bfn_t(int(a) ^ int(b)); }

template <bfn_t Table, class T, int N>
simd<T, N> bfn(simd<T, N> x, simd<T, N> y, simd<T, N> z) {
  simd<T, N> result = 0;
#pragma unroll
  for (int row = 0; row < 8; ++row)
    if (int(Table) >> row & 1)
      result |= (row & 1 ? x : ~x) & (row & 2 ? y : ~y) & (row & 4 ? z : ~z);
  return result;
}
template <bfn_t Table, class T, detail::if_integer<T> = 0>
T bfn(T x, T y, T z) {
  return bfn<Table, T, 1>(x, y, z);
}

// Addition and subtraction of unsigned lanes, with the carry or borrow as 0
// or 1.
template <class T, int N>
simd<T, N> addc(simd<T, N> &carry, detail::identity_t<simd<T, N>> a,
                detail::identity_t<simd<T, N>> b) {
  carry = a + b < a;
  return a + b;
}
template <class T, int N>
simd<T, N> subb(simd<T, N> &borrow, detail::identity_t<simd<T, N>> a,
                detail::identity_t<simd<T, N>> b) {
  borrow = a < b;
  return a - b;
}
template <class T, detail::if_integer<T> = 0>
T addc(T &carry, detail::identity_t<T> a, detail::identity_t<T> b) {
  carry = a + b < a;
  return a + b;
}
template <class T, detail::if_integer<T> = 0>
T subb(T &borrow, detail::identity_t<T> a, detail::identity_t<T> b) {
  borrow = a < b;
  return a - b;
}

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
