// The members that simd, simd_mask and simd_view have in common.
#pragma once

#include <sycl/ext/intel/esimd/alignment.hpp>
#include <sycl/ext/intel/esimd/detail/lanes.hpp>
#include <sycl/ext/intel/esimd/properties.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

template <class T, int N> class simd;
template <int N> class simd_mask;
template <class Base, class Region> class simd_view;

template <class T, int Size, int Stride>
using region1d_t = detail::region<T, 1, 0, Size, Stride>;

namespace detail {
using simd_mask_elem_type = unsigned short;

struct vector_tag {};

// Whether X is a simd, a simd_mask or a view of either.
template <class X, bool = __is_class(X)>
inline constexpr bool is_vector_v = false;
template <class X>
inline constexpr bool is_vector_v<X, true> =
    __is_convertible(X *, const vector_tag *);

// What a vector or a scalar brings to an expression.
template <class X, bool = is_vector_v<X>, bool = is_scalar_v<X>>
struct operand {
  static constexpr int length = 0;
  static constexpr bool is_mask = false;
};
template <class X> struct operand<X, false, true> {
  using element_type = typename lane<X>::type;
  static constexpr int length = 1;
  static constexpr bool is_mask = false;
};
template <class X> struct operand<X, true, false> {
  using element_type = typename X::element_type;
  static constexpr int length = X::length;
  static constexpr bool is_mask =
      __is_same(typename X::value_type, simd_mask<length>);
};

template <class X> using element_t = typename operand<X>::element_type;
template <class X> inline constexpr bool is_mask_v = operand<X>::is_mask;

// Whether X has N lanes, or one that can fill them all.
template <class X, int N>
inline constexpr bool fills_v =
    operand<X>::length == N || operand<X>::length == 1;

// An operand as N raw lanes of T.
template <class T, int N, class X> vector_t<T, N> lanes(const X &x) {
  using From = element_t<X>;
  if constexpr (!is_vector_v<X>)
    return convert_lanes<T, From, N>(splat<From, N>(x));
  else if constexpr (X::length == N)
    return convert_lanes<T, From, N>(x.data());
  else
    return lanes<T, N>(from_raw<From>(x.data()[0]));
}

template <class V, class Flags> constexpr unsigned alignment_for() {
  using T = typename V::element_type;
  if constexpr (is_simd_flag_type_v<Flags>)
    return Flags::template alignment<V, T>;
  else
    return alignment_of<Flags>(alignof(T));
}
template <class Flags>
inline constexpr bool states_alignment_v =
    is_simd_flag_type_v<Flags> || is_property_list_v<Flags>;

// The type of N lanes of T taken from Value. Parts of a mask are masks.
template <class Value, class T, int N> struct part {
  using type = simd<T, N>;
};
template <int M, int N> struct part<simd_mask<M>, simd_mask_elem_type, N> {
  using type = simd_mask<N>;
};
template <class Value, class T, int N>
using part_t = typename part<Value, T, N>::type;

// Combines all lanes by repeated halving.
template <class T, int N, class Operation>
T fold(const simd<T, N> &v, Operation combine) {
  if constexpr (N == 1) {
    return v[0];
  } else {
    constexpr int low = 1 << (31 - __builtin_clz(N - 1));
    const simd<T, low> first = v.template select<low, 1>(0);
    const simd<T, N - low> rest = v.template select<N - low, 1>(low);
    if constexpr (N == 2 * low)
      return fold<T, low>(combine(first, rest), combine);
    else
      return simd<T, 1>(combine(simd<T, 1>(fold(first, combine)),
                                simd<T, 1>(fold(rest, combine))));
  }
}

// Derived supplies data() and write(). Value is what reading it gives.
template <class Derived, class Value, class T, int N>
class vector_base : public vector_tag {
  struct not_a_scalar {};

public:
  using value_type = Value;
  using element_type = T;
  using raw_element_type = raw_t<T>;
  using raw_vector_type = vector_t<T, N>;
  static constexpr int length = N;

  Value read() const { return Value(self().data()); }

  operator std::conditional_t<N == 1, T, not_a_scalar>() const {
    return from_raw<T>(self().data()[0]);
  }
  // To or from half and bfloat16, C++ would otherwise need two conversions.
  template <class To, require<N == 1 && is_element_v<To> && !__is_same(To, T) &&
                              (is_wrapper_v<To> || is_wrapper_v<T>)> = 0>
  operator To() const {
    return from_raw<To>(lanes<To, 1>(self())[0]);
  }

  void merge(const Value &set, const simd_mask<N> &mask) {
    merge(set, read(), mask);
  }
  void merge(const Value &set, const Value &clear, const simd_mask<N> &mask) {
    self().write(Value(choose(mask.data(), set.data(), clear.data())));
  }

  template <int Copies> auto replicate() const {
    return replicate_w<Copies, N>(0);
  }
  template <int Copies, int Width> auto replicate_w(uint16_t offset) const {
    return replicate_vs_w<Copies, 0, Width>(offset);
  }
  template <int Copies, int RowStride, int Width>
  auto replicate_vs_w(uint16_t offset) const {
    return replicate_vs_w_hs<Copies, RowStride, Width, 1>(offset);
  }
  template <int Copies, int RowStride, int Width, int Stride>
  part_t<Value, T, Copies * Width> replicate_vs_w_hs(uint16_t offset) const {
    return region<T, Copies, RowStride, Width, Stride>::template read<N>(
        self().data(), offset);
  }

  template <int Size>
  part_t<Value, T, Size> iselect(const simd<uint16_t, Size> &indices) const {
    return __kcc_read_indexed<vector_t<T, Size>>(self().data(), indices.data());
  }
  template <int Size>
  void iupdate(const simd<uint16_t, Size> &indices,
               const part_t<Value, T, Size> &values,
               const identity_t<simd_mask<Size>> &mask) {
    self().write(Value(__kcc_write_indexed(self().data(), values.data(),
                                           indices.data(), mask.data())));
  }
  void iupdate(uint16_t index, T value) { self()[index] = value; }

  uint16_t any() const {
    return fold(flags(), [](const auto &a, const auto &b) { return a | b; });
  }
  uint16_t all() const {
    return fold(flags(), [](const auto &a, const auto &b) { return a & b; });
  }

  template <class Flags = element_aligned_tag, int ChunkSize = 32,
            require<states_alignment_v<Flags>> = 0>
  void copy_from(const T *address, Flags = {}) {
    constexpr unsigned bytes = alignment_for<Value, Flags>();
    self().write(
        Value(__kcc_block_load<raw_vector_type>((void *)address, 0, bytes)));
  }
  template <class Flags = element_aligned_tag, int ChunkSize = 32,
            require<states_alignment_v<Flags>> = 0>
  void copy_to(T *address, Flags = {}) const {
    constexpr unsigned bytes = alignment_for<Value, Flags>();
    __kcc_block_store((void *)address, 0, bytes, self().data());
  }

#define __KCC_NO_ACCESSORS(name)                                               \
  template <class Accessor, class... Flags, require<__is_class(Accessor)> = 0> \
  __attribute__((                                                              \
      annotate("kernelcc.unsupported",                                         \
               "accessors are not supported; pass a pointer"))) void           \
  name(Accessor, uint64_t, Flags...) const;
  __KCC_NO_ACCESSORS(copy_from)
  __KCC_NO_ACCESSORS(copy_to)
#undef __KCC_NO_ACCESSORS

  // Unlike the binary operators, these keep the type of the lanes.
  Value operator+() const { return read(); }
  Value operator-() const {
    if constexpr (is_bfloat16_v<T>)
      return Value(self().data() ^ uint16_t(0x8000));
    else
      return Value(-self().data());
  }
  Value operator~() const { return Value(~self().data()); }
  simd_mask<N> operator!() const { return self() == 0; }

  Derived &operator++() { return *this += 1; }
  Derived &operator--() { return *this -= 1; }
  Value operator++(int) {
    const Value old = read();
    ++*this;
    return old;
  }
  Value operator--(int) {
    const Value old = read();
    --*this;
    return old;
  }

#define __KCC_ASSIGNMENT(op)                                                   \
  template <class X, require<fills_v<X, N>> = 0>                               \
  Derived &operator op##=(const X & x) {                                       \
    return self().write(Value(lanes<T, N>(self() op x)));                      \
  }
  __KCC_ASSIGNMENT(+)
  __KCC_ASSIGNMENT(-)
  __KCC_ASSIGNMENT(*)
  __KCC_ASSIGNMENT(/)
  __KCC_ASSIGNMENT(%)
  __KCC_ASSIGNMENT(&)
  __KCC_ASSIGNMENT(|)
  __KCC_ASSIGNMENT(^)
  __KCC_ASSIGNMENT(<<)
  __KCC_ASSIGNMENT(>>)
#undef __KCC_ASSIGNMENT

protected:
  Derived &self() { return static_cast<Derived &>(*this); }
  const Derived &self() const { return static_cast<const Derived &>(*this); }

private:
  simd<uint16_t, N> flags() const { return (self() != 0).data(); }
};
} // namespace detail

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
