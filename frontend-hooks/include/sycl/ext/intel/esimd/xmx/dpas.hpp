// C + A * B on the matrix engine. A and C are row-major; B is VNNI-packed.
#pragma once

#include <sycl/ext/intel/esimd/simd.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd::xmx {

enum class dpas_argument_type {
  Invalid,
  u2 = 3,
  s2,
  u4,
  s4,
  u8,
  s8,
  bf16,
  fp16,
  tf32 = 12
};

namespace detail {

using namespace esimd::detail;

template <class T> constexpr dpas_argument_type dpas_precision_from_type() {
  if (std::is_same_v<T, sycl::half>)
    return dpas_argument_type::fp16;
  if (std::is_same_v<T, oneapi::bfloat16>)
    return dpas_argument_type::bf16;
  if (std::is_integral_v<T> && sizeof(T) == 1)
    return std::is_signed_v<T> ? dpas_argument_type::s8
                               : dpas_argument_type::u8;
  return dpas_argument_type::Invalid;
}

struct matrix_element {
  int Kind; // As __kcc_dpas numbers them.
  int Bits;
};

constexpr matrix_element matrix_element_of(dpas_argument_type Type) {
  switch (Type) {
  case dpas_argument_type::s4:
    return {0, 4};
  case dpas_argument_type::u4:
    return {1, 4};
  case dpas_argument_type::s8:
    return {2, 8};
  case dpas_argument_type::u8:
    return {3, 8};
  case dpas_argument_type::fp16:
    return {4, 16};
  case dpas_argument_type::bf16:
    return {5, 16};
  case dpas_argument_type::tf32:
    return {6, 32};
  default:
    return {-1, 32};
  }
}

template <int Depth, int Rows, dpas_argument_type BType,
          dpas_argument_type AType, int BBytes, int ABytes>
struct dpas_shape {
  static constexpr matrix_element a = matrix_element_of(AType),
                                  b = matrix_element_of(BType);
  static constexpr bool integers = a.Bits <= 8;
  static constexpr int inner = Depth * 32 / (a.Bits > b.Bits ? a.Bits : b.Bits);
  static constexpr int columns = BBytes * 8 / (inner * b.Bits);

  static_assert(Depth == 8, "the systolic depth must be 8");
  static_assert(Rows >= 1 && Rows <= 8, "the repeat count must be 1 to 8");
  static_assert(a.Kind >= 0 && b.Kind >= 0,
                "dpas takes half, bfloat16, tf32, or integers of 4 or 8 bits");
  static_assert(integers ? b.Bits <= 8 : AType == BType,
                "A and B must both be integers, or have one type");
  static_assert(ABytes * 8 == Rows * inner * a.Bits,
                "the length of A does not match the repeat count");
  static_assert((columns == 8 || columns == 16) &&
                    BBytes * 8 == inner * columns * b.Bits,
                "B must have 8 or 16 columns");
};

template <class T, int N> auto as_words(const simd<T, N> &Matrix) {
  return (vector_t<int, N * sizeof(T) / 4>)Matrix.data();
}

} // namespace detail

template <int Depth, int Rows, class T, class CT, class BT, class AT,
          dpas_argument_type BType = detail::dpas_precision_from_type<BT>(),
          dpas_argument_type AType = detail::dpas_precision_from_type<AT>(),
          int N, int BN, int AN>
simd<T, N> dpas(simd<CT, N> C, simd<BT, BN> B, simd<AT, AN> A) {
  using shape = detail::dpas_shape<Depth, Rows, BType, AType, BN * sizeof(BT),
                                   AN * sizeof(AT)>;
  static_assert(N == Rows * shape::columns,
                "the length of C does not match A and B");
  static_assert(std::is_integral_v<T> == shape::integers &&
                    std::is_integral_v<CT> == shape::integers,
                "C and the result must be integers exactly if A and B are");
  using sums = simd<std::conditional_t<shape::integers, int, float>, N>;
  constexpr int BKind = shape::b.Kind, AKind = shape::a.Kind;
  return sums(__kcc_dpas(sums(C).data(), detail::as_words(B),
                         detail::as_words(A), Rows, BKind, AKind));
}

template <int Depth, int Rows, class T, class BT, class AT,
          dpas_argument_type BType = detail::dpas_precision_from_type<BT>(),
          dpas_argument_type AType = detail::dpas_precision_from_type<AT>(),
          int BN, int AN>
auto dpas(simd<BT, BN> B, simd<AT, AN> A) {
  using shape = detail::dpas_shape<Depth, Rows, BType, AType, BN * sizeof(BT),
                                   AN * sizeof(AT)>;
  return dpas<Depth, Rows, T, T, BT, AT, BType, AType>(
      simd<T, Rows * shape::columns>(T(0)), B, A);
}

} // namespace ext::intel::esimd::xmx
} // namespace _V1
} // namespace sycl
