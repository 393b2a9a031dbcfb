// Binary operators on vectors, views and scalars. Lanes are promoted as C++
// promotes scalars, and an operand of one lane fills all lanes.
#pragma once

#include <sycl/ext/intel/esimd/detail/vector_base.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {
template <class A, class B>
inline constexpr int common_length_v =
    operand<A>::length > operand<B>::length ? operand<A>::length
                                            : operand<B>::length;

template <class A, class B>
using if_operands = require<(is_vector_v<A> || is_vector_v<B>) &&
                            fills_v<A, common_length_v<A, B>> &&
                            fills_v<B, common_length_v<A, B>>>;

// How A and B are brought to the same raw vector type.
template <class A, class B> struct binary {
  static constexpr int N = common_length_v<A, B>;
  static constexpr bool on_masks =
      (is_mask_v<A> || !is_vector_v<A>) && (is_mask_v<B> || !is_vector_v<B>);
  using T = promoted_t<element_t<A>, element_t<B>>;
  using native = vector_t<native_t<T>, N>;

  template <class X> static native promote(const X &x) {
    return convert_lanes<native_t<T>, T, N>(lanes<T, N>(x));
  }
  static simd<T, N> arithmetic(native result) {
    return convert_lanes<T, native_t<T>, N>(result);
  }
  static auto bitwise(native result) {
    if constexpr (on_masks)
      return simd_mask<N>(convert_lanes<simd_mask_elem_type, T, N>(result));
    else
      return arithmetic(result);
  }
  // Clang's comparisons give -1 where a mask has 1.
  template <class Flags> static simd_mask<N> logical(Flags result) {
    return __builtin_convertvector(-result, vector_t<simd_mask_elem_type, N>);
  }
};
} // namespace detail

#define __KCC_OPERATOR(op, kind)                                               \
  template <class A, class B, detail::if_operands<A, B> = 0>                   \
  auto operator op(const A &a, const B &b) {                                   \
    using binary = detail::binary<A, B>;                                       \
    return binary::kind(binary::promote(a) op binary::promote(b));             \
  }
__KCC_OPERATOR(+, arithmetic)
__KCC_OPERATOR(-, arithmetic)
__KCC_OPERATOR(*, arithmetic)
__KCC_OPERATOR(/, arithmetic)
__KCC_OPERATOR(%, arithmetic)
__KCC_OPERATOR(<<, arithmetic)
__KCC_OPERATOR(>>, arithmetic)
__KCC_OPERATOR(&, bitwise)
__KCC_OPERATOR(|, bitwise)
__KCC_OPERATOR(^, bitwise)
__KCC_OPERATOR(==, logical)
__KCC_OPERATOR(!=, logical)
__KCC_OPERATOR(<, logical)
__KCC_OPERATOR(<=, logical)
__KCC_OPERATOR(>, logical)
__KCC_OPERATOR(>=, logical)
__KCC_OPERATOR(&&, logical)
__KCC_OPERATOR(||, logical)
#undef __KCC_OPERATOR

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
