// Operations on Clang's vectors, from which simd and its views are built.
#pragma once

#include <sycl/detail/builtins.hpp>
#include <sycl/ext/intel/esimd/detail/elements.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd::detail {

template <class T, int N> struct vector_type {
  using type = raw_t<T> __attribute__((ext_vector_type(N)));
};
template <class T, int N> using vector_t = typename vector_type<T, N>::type;

template <class T, int N> vector_t<T, N> splat(T value) {
  return (vector_t<T, N>)to_raw(value);
}

template <class T, T... Lanes> struct lane_numbers {
  using vector = vector_t<T, sizeof...(Lanes)>;
  static vector get() { return vector{Lanes...}; }
};

// 0, 1, 2 and so on.
template <int N> vector_t<int, N> iota() {
  return __make_integer_seq<lane_numbers, int, N>::get();
}

// Each lane is that of `set` where `condition` is not zero, else that of
// `clear`. On GCC's kind of vector, Clang makes `?:` a single select.
template <class Condition, class V>
V choose(Condition condition, V set, V clear) {
  using lane = std::remove_reference_t<decltype(set[0])>;
  constexpr int bytes = __builtin_vectorelements(V) * sizeof(lane);
  using values = lane __attribute__((vector_size(bytes)));
  using flags = signed_t<sizeof(lane)> __attribute__((vector_size(bytes)));
  return (V)(__builtin_convertvector(condition != 0, flags) ? (values)set
                                                            : (values)clear);
}

template <class To, class From, int N>
vector_t<To, N> convert_lanes(vector_t<From, N> from) {
  using words = vector_t<uint32_t, N>;
  if constexpr (__is_same(To, From)) {
    return from;
  } else if constexpr (is_bfloat16_v<From>) {
    const words bits = __builtin_convertvector(from, words) << 16;
    return convert_lanes<To, float, N>((vector_t<float, N>)bits);
  } else if constexpr (is_bfloat16_v<To>) {
    // To nearest, ties to even. A NaN stays one.
    const words bits = (words)convert_lanes<float, From, N>(from);
    const words rounded =
        choose((bits & 0x7fffffff) > 0x7f800000, bits | 0x400000,
               bits + 0x7fff + (bits >> 16 & 1));
    return __builtin_convertvector(rounded >> 16, vector_t<To, N>);
  } else {
    return __builtin_convertvector(from, vector_t<To, N>);
  }
}

// Rows of Columns elements. The strides count elements of the whole vector.
template <class T, int Rows, int RowStride, int Columns, int Stride>
struct region {
  static_assert(Rows > 0 && Columns > 0, "a region must have an element");
  using element_type = T;
  static constexpr int rows = Rows, row_stride = RowStride;
  static constexpr int columns = Columns, stride = Stride;
  static constexpr int length = Rows * Columns;

  template <int N>
  static vector_t<T, length> read(vector_t<T, N> whole, int offset) {
    static_assert(extent <= N, "the region does not fit in the vector");
    if constexpr (is_whole<N>)
      return whole;
    else if constexpr (length == 1)
      return (vector_t<T, 1>)whole[offset];
    else
      return __kcc_read_region<vector_t<T, length>>(whole, offset, pitch, width,
                                                    step);
  }

  template <int N>
  static vector_t<T, N> write(vector_t<T, N> whole, vector_t<T, length> part,
                              int offset) {
    static_assert(extent <= N, "the region does not fit in the vector");
    if constexpr (is_whole<N>)
      whole = part;
    else if constexpr (length == 1)
      whole[offset] = part[0];
    else
      whole = __kcc_write_region(whole, part, offset, pitch, width, step);
    return whole;
  }

private:
  static constexpr int extent =
      (Rows - 1) * RowStride + (Columns - 1) * Stride + 1;

  // Evenly spaced elements reach the compiler as one row.
  static constexpr bool is_line =
      Rows == 1 || Columns == 1 || RowStride == Columns * Stride;
  static constexpr int width = is_line ? length : Columns;
  static constexpr int step = Columns == 1 ? RowStride : Stride;
  static constexpr int pitch = is_line ? 0 : RowStride;

  template <int N>
  static constexpr bool is_whole =
      length == N && (N == 1 || (is_line && step == 1));
};

} // namespace ext::intel::esimd::detail
} // namespace _V1
} // namespace sycl
