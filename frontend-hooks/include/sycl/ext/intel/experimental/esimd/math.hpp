// The functions that ESIMD keeps in its experimental namespace.
#pragma once

#include <sycl/ext/intel/esimd/bits.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::experimental::esimd {

template <class T, int N>
intel::esimd::simd<T, N> popcount(intel::esimd::simd<T, N> x) {
  return cbit(x);
}
template <class T, int N>
intel::esimd::simd<T, N> clz(intel::esimd::simd<T, N> x) {
  return cbit(~intel::esimd::detail::smear(x));
}
template <class T, int N>
intel::esimd::simd<T, N> ctz(intel::esimd::simd<T, N> x) {
  return popcount<T, N>(~x & (x - 1));
}

// The number of leading zeros of a lane widened to 32 bits.
template <class To, class T, int N,
          class Sat = intel::esimd::saturation_off_tag>
intel::esimd::simd<To, N> lzd(intel::esimd::simd<T, N> x, Sat = {}) {
  return clz<uint32_t, N>(x);
}

// Returns the high half of each product, and puts the low half in `low`.
template <class T, class A, class B, int N>
intel::esimd::simd<T, N> imul(intel::esimd::simd<T, N> &low, const A &a,
                              const B &b) {
  using namespace intel::esimd::detail;
  using Word = promoted_t<element_t<A>, element_t<B>>;
  static_assert(sizeof(T) == 4 && sizeof(Word) == 4,
                "imul takes lanes of 32 bits");
  using words = intel::esimd::simd<Word, N>;
  using longs = intel::esimd::simd<uint64_t, N>;
  const longs product = longs(words(a)) * longs(words(b));
  low = product;
  return product >> 32;
}

template <class T, int N>
intel::esimd::simd<T, N> fma(intel::esimd::simd<T, N> a,
                             intel::esimd::simd<T, N> b,
                             intel::esimd::simd<T, N> c) {
  using namespace intel::esimd::detail;
  using U = native_t<T>;
  return intel::esimd::simd<U, N>(__builtin_elementwise_fma(
      lanes<U, N>(a), lanes<U, N>(b), lanes<U, N>(c)));
}

template <class T, int N>
intel::esimd::simd<T, N> frc(intel::esimd::simd<T, N> x) {
  return x - intel::esimd::rndd<float, N>(x);
}

// Returns the sine.
template <int N, class U, class Sat = intel::esimd::saturation_off_tag>
intel::esimd::simd<float, N> sincos(intel::esimd::simd<float, N> &cosine, U x,
                                    Sat sat = {}) {
  cosine = intel::esimd::cos<float, N>(x, sat);
  return intel::esimd::sin<float, N>(x, sat);
}

template <int N>
intel::esimd::simd<float, N> tanh(intel::esimd::simd<float, N> x) {
  const auto decay = intel::esimd::exp(-2 * abs(x));
  auto result = (1 - decay) * inv(1 + decay);
  result.merge(-result, x < 0);
  // Near zero the subtraction cancels, and the Taylor series takes over.
  const auto square = x * x;
  const auto series =
      1 + square * (-1 / 3.f + square * (2 / 15.f - square * (17 / 315.f)));
  result.merge(x * series, abs(x) < 0.25f);
  return result;
}
template <class T, intel::esimd::detail::require<__is_same(T, float)> = 0>
float tanh(T x) {
  return tanh<1>(x);
}

} // namespace ext::intel::experimental::esimd
} // namespace _V1
} // namespace sycl
