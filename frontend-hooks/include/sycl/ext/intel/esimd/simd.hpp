// simd and simd_mask: vectors that live in registers.
#pragma once

#include <sycl/ext/intel/esimd/operators.hpp>
#include <sycl/ext/intel/esimd/view.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {
template <class Derived, class T, int N>
class vector_value : public vector_base<Derived, Derived, T, N> {
  static_assert(
      is_element_v<T>,
      "the lanes of a simd must be integers, half, bfloat16, float or double");
  static_assert(N > 0, "a simd must have a lane");
  using raw = vector_t<T, N>;

public:
  vector_value() = default;
  // A template, as Clang would convert a scalar or another vector to `raw`.
  template <class V, require<__is_same(V, raw)> = 0>
  vector_value(V lanes) : value(lanes) {}
  vector_value(const T (&&array)[N]) {
#pragma unroll
    for (int i = 0; i < N; ++i)
      value[i] = to_raw(array[i]);
  }
  template <class Flags = element_aligned_tag, class U,
            require<__is_same(U, T) && states_alignment_v<Flags>> = 0>
  vector_value(const U *address, Flags flags = {}) {
    this->copy_from(address, flags);
  }

  raw data() const { return value; }
  raw &data_ref() { return value; }
  Derived &write(const Derived &other) {
    value = other.data();
    return this->self();
  }

  template <int Size, int Stride>
  simd_view<Derived, region1d_t<T, Size, Stride>> select(uint16_t first = 0) & {
    return {this->self(), first};
  }
  template <int Size, int Stride>
  part_t<Derived, T, Size> select(uint16_t first = 0) const & {
    return region1d_t<T, Size, Stride>::template read<N>(value, first);
  }

  simd_view<Derived, region1d_t<T, 1, 1>> operator[](int index) & {
    return {this->self(), index};
  }
  T operator[](int index) const & { return from_raw<T>(value[index]); }

  template <class U> auto bit_cast_view() {
    return recast_t<Derived, U>(this->self(), 0);
  }
  template <class U> auto bit_cast_view() const {
    return recast_t<const Derived, U>(this->self(), 0);
  }
  template <class U, int Rows, int Columns> auto bit_cast_view() {
    return recast_t<Derived, U, Rows, Columns>(this->self(), 0);
  }
  template <class U, int Rows, int Columns> auto bit_cast_view() const {
    return recast_t<const Derived, U, Rows, Columns>(this->self(), 0);
  }

private:
  raw value;
};
} // namespace detail

template <class T, int N>
class simd : public detail::vector_value<simd<T, N>, T, N> {
  using common = detail::vector_value<simd, T, N>;

  // A mask of one lane or a view of a mask would match both the mask and the
  // values of a memory function.
  template <class X>
  static constexpr bool converts_from =
      detail::is_mask_v<X> ? __is_same(X, simd_mask<N>) : detail::fills_v<X, N>;

public:
  using common::common;
  simd() = default;

  template <class X, detail::require<converts_from<X>> = 0>
  simd(const X &x) : common(detail::lanes<T, N>(x)) {}

  // Lane i is base + i * step.
  simd(T base, T step) : common(progression(base, step)) {}

private:
  static detail::vector_t<T, N> progression(T base, T step) {
    using U = std::conditional_t<detail::is_wrapper_v<T>, float, T>;
    const auto lane = detail::convert_lanes<U, int, N>(detail::iota<N>());
    return detail::convert_lanes<T, U, N>(U(base) + lane * U(step));
  }
};

// A lane is set when it is not zero.
template <int N>
class simd_mask : public detail::vector_value<simd_mask<N>,
                                              detail::simd_mask_elem_type, N> {
  using T = detail::simd_mask_elem_type;
  using common = detail::vector_value<simd_mask, T, N>;

  template <class X>
  static constexpr bool converts_from =
      __is_integral(X) || __is_same(X, simd<T, N>) ||
      (detail::is_mask_v<X> && detail::operand<X>::length == N);

public:
  using common::common;
  simd_mask() = default;

  template <class X, detail::require<converts_from<X>> = 0>
  simd_mask(const X &x) : common(detail::lanes<T, N>(x)) {}
};

template <class To, class From, int N>
simd<To, N> convert(const simd<From, N> &from) {
  return from;
}
template <class To, class Base, class Region>
simd<To, Region::length> convert(const simd_view<Base, Region> &from) {
  return from.read();
}

// Each lane is that of `set` where the mask is set, else that of `clear`.
template <class T, int N>
simd<T, N> merge(simd<T, N> set, simd<T, N> clear,
                 detail::identity_t<simd_mask<N>> mask) {
  return detail::choose(mask.data(), set.data(), clear.data());
}
template <int N>
simd_mask<N> merge(simd_mask<N> set, simd_mask<N> clear, simd_mask<N> mask) {
  return detail::choose(mask.data(), set.data(), clear.data());
}
template <class BaseA, class BaseB, class RegionA, class RegionB>
auto merge(simd_view<BaseA, RegionA> set, simd_view<BaseB, RegionB> clear,
           simd_mask<RegionA::length> mask) {
  return merge(set.read(), clear.read(), mask);
}

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
