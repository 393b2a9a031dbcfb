// simd_view: a region of a vector, through which it is read and written.
#pragma once

#include <sycl/ext/intel/esimd/detail/vector_base.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {
// The same bytes as Base, as Rows rows of T.
template <class Base, class T, int Rows, int Columns> struct recast {
  static_assert(Rows * Columns * sizeof(T) ==
                    Base::length * sizeof(typename Base::element_type),
                "bit_cast_view must keep the number of bytes");
  using type =
      simd_view<Base, region<T, Rows, Rows == 1 ? 0 : Columns, Columns, 1>>;
};
template <class Base, class T>
inline constexpr int recast_length_v =
    Base::length * sizeof(typename Base::element_type) / sizeof(T);
template <class Base, class T, int Rows = 1,
          int Columns = recast_length_v<Base, T>>
using recast_t = typename recast<Base, T, Rows, Columns>::type;

// A view refers to a vector, but keeps its own copy of another view.
template <class Base> struct held {
  using type = Base &;
};
template <class Base, class Region> struct held<simd_view<Base, Region>> {
  using type = simd_view<Base, Region>;
};

template <class Base, class Region>
using view_base =
    vector_base<simd_view<Base, Region>,
                part_t<typename Base::value_type, typename Region::element_type,
                       Region::length>,
                typename Region::element_type, Region::length>;
} // namespace detail

// Selecting from a view gives one region of the same Base. Only bit_cast_view
// makes a view the Base of another.
template <class Base, class Region>
class simd_view : public detail::view_base<Base, Region> {
  using common = detail::view_base<Base, Region>;
  using T = typename Region::element_type;
  using held = typename detail::held<Base>::type;
  static constexpr int base_length = detail::recast_length_v<Base, T>;
  using whole = detail::vector_t<T, base_length>;

public:
  using typename common::raw_vector_type;
  using typename common::value_type;
  using region_type = Region;

  simd_view(held base, int offset) : base(base), offset(offset) {}
  simd_view(const simd_view &) = default;

  raw_vector_type data() const {
    return Region::template read<base_length>((whole)base.data(), offset);
  }
  simd_view &write(const value_type &value) {
    const whole updated = Region::template write<base_length>(
        (whole)base.data(), value.data(), offset);
    base.write((typename Base::raw_vector_type)updated);
    return *this;
  }

  simd_view &operator=(const simd_view &other) { return write(other.read()); }
  simd_view &operator=(const value_type &value) { return write(value); }
  template <class X, detail::require<detail::fills_v<X, Region::length>> = 0>
  simd_view &operator=(const X &x) {
    return write(detail::lanes<T, Region::length>(x));
  }

  static constexpr bool is1D() { return Region::rows == 1; }
  static constexpr bool is2D() { return !is1D(); }
  static constexpr int getSizeX() { return Region::columns; }
  static constexpr int getSizeY() { return Region::rows; }

  template <class U> auto bit_cast_view() const {
    return detail::recast_t<simd_view, U>(*this, 0);
  }
  template <class U, int Rows, int Columns> auto bit_cast_view() const {
    return detail::recast_t<simd_view, U, Rows, Columns>(*this, 0);
  }

  template <int Size, int Stride> auto select(uint16_t first = 0) const {
    if constexpr (is1D())
      return select<1, 0, Size, Stride>(0, first);
    else
      return bit_cast_view<T>().template select<Size, Stride>(first);
  }
  template <int Rows, int RowStride, int Columns, int Stride>
  auto select(uint16_t row = 0, uint16_t column = 0) const {
    static_assert((Rows - 1) * RowStride < Region::rows &&
                      (Columns - 1) * Stride < Region::columns,
                  "the region does not fit in the view");
    using selected =
        detail::region<T, Rows, Rows == 1 ? 0 : RowStride * Region::row_stride,
                       Columns, Stride * Region::stride>;
    return simd_view<Base, selected>(base, offset + row * Region::row_stride +
                                               column * Region::stride);
  }
  auto row(int index) const {
    return select<1, 0, Region::columns, 1>(index, 0);
  }
  auto column(int index) const {
    return select<Region::rows, 1, 1, 1>(0, index);
  }

  auto operator[](int index) { return select<1, 1>(index); }
  T operator[](int index) const { return select<1, 1>(index); }

  using common::replicate_vs_w;
  using common::replicate_vs_w_hs;
  using common::replicate_w;
  template <int Copies, int Width>
  auto replicate_w(uint16_t row, uint16_t column) const {
    return replicate_vs_w<Copies, 0, Width>(row, column);
  }
  template <int Copies, int RowStride, int Width>
  auto replicate_vs_w(uint16_t row, uint16_t column) const {
    return replicate_vs_w_hs<Copies, RowStride, Width, 1>(row, column);
  }
  template <int Copies, int RowStride, int Width, int Stride>
  auto replicate_vs_w_hs(uint16_t row, uint16_t column) const {
    return common::template replicate_vs_w_hs<Copies, RowStride, Width, Stride>(
        row * Region::columns + column);
  }

private:
  held base;
  int offset;
};

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
