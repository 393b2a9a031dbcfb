// Tags by which a caller says how an address is aligned. In each,
// `alignment<V, T>` is the number of bytes for a vector V with elements T.
#pragma once

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

struct element_aligned_tag {
  template <class V, class T = typename V::element_type>
  static constexpr unsigned alignment = alignof(T);
};

struct vector_aligned_tag {
  template <class V, class T = void>
  static constexpr unsigned alignment = alignof(V);
};

template <unsigned Bytes> struct overaligned_tag {
  static_assert(Bytes != 0 && (Bytes & (Bytes - 1)) == 0,
                "an alignment must be a power of two");
  template <class V, class T = void>
  static constexpr unsigned alignment = Bytes;
};

inline constexpr element_aligned_tag element_aligned = {};
inline constexpr vector_aligned_tag vector_aligned = {};
template <unsigned Bytes>
inline constexpr overaligned_tag<Bytes> overaligned = {};

template <class T> inline constexpr bool is_simd_flag_type_v = false;
template <>
inline constexpr bool is_simd_flag_type_v<element_aligned_tag> = true;
template <>
inline constexpr bool is_simd_flag_type_v<vector_aligned_tag> = true;
template <unsigned Bytes>
inline constexpr bool is_simd_flag_type_v<overaligned_tag<Bytes>> = true;

template <class T> struct is_simd_flag_type {
  static constexpr bool value = is_simd_flag_type_v<T>;
};

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
