// id, range and nd_range.
#pragma once

#include <sycl/detail/traits.hpp>

namespace sycl {
inline namespace _V1 {
namespace detail {
// What id and range share: a number for each dimension.
template <class Derived, int D> class coordinates {
  static_assert(D >= 1 && D <= 3, "SYCL has 1, 2 or 3 dimensions");
  template <class T>
  using if_number = std::enable_if_t<std::is_integral_v<T>, Derived>;

  static constexpr Derived splat(size_t value) {
    Derived result;
    for (int d = 0; d < D; ++d)
      result[d] = value;
    return result;
  }

public:
  static constexpr int dimensions = D;

  constexpr coordinates() = default;
  template <int N = D, require<N == 1> = 0>
  constexpr coordinates(size_t a) : values{a} {}
  template <int N = D, require<N == 2> = 0>
  constexpr coordinates(size_t a, size_t b) : values{a, b} {}
  template <int N = D, require<N == 3> = 0>
  constexpr coordinates(size_t a, size_t b, size_t c) : values{a, b, c} {}

  constexpr size_t get(int d) const { return values[d]; }
  constexpr size_t operator[](int d) const { return values[d]; }
  constexpr size_t &operator[](int d) { return values[d]; }

  template <class T, require<std::is_same_v<T, Derived>> = 0>
  friend constexpr bool operator==(const Derived &a, const T &b) {
    for (int d = 0; d < D; ++d)
      if (a[d] != b[d])
        return false;
    return true;
  }
  template <class T, require<std::is_same_v<T, Derived>> = 0>
  friend constexpr bool operator!=(const Derived &a, const T &b) {
    return !(a == b);
  }

#define __KCC_ELEMENTWISE(op)                                                  \
  friend constexpr Derived &operator op##=(Derived & a, const Derived & b) {   \
    for (int d = 0; d < D; ++d)                                                \
      a[d] op## = b[d];                                                        \
    return a;                                                                  \
  }                                                                            \
  template <class T>                                                           \
  friend constexpr if_number<T> &operator op##=(Derived & a, T b) {            \
    return a op## = splat(b);                                                  \
  }                                                                            \
  friend constexpr Derived operator op(Derived a, const Derived &b) {          \
    return a op## = b;                                                         \
  }                                                                            \
  template <class T>                                                           \
  friend constexpr if_number<T> operator op(Derived a, T b) {                  \
    return a op splat(b);                                                      \
  }                                                                            \
  template <class T>                                                           \
  friend constexpr if_number<T> operator op(T a, const Derived & b) {          \
    return splat(a) op b;                                                      \
  }
  __KCC_ELEMENTWISE(+)
  __KCC_ELEMENTWISE(-)
  __KCC_ELEMENTWISE(*)
  __KCC_ELEMENTWISE(/)
  __KCC_ELEMENTWISE(%)
  __KCC_ELEMENTWISE(<<)
  __KCC_ELEMENTWISE(>>)
  __KCC_ELEMENTWISE(&)
  __KCC_ELEMENTWISE(|)
  __KCC_ELEMENTWISE(^)
#undef __KCC_ELEMENTWISE

private:
  size_t values[D] = {};
};

// Only an index of one dimension converts to a number.
struct no_conversion {};
template <int D>
using number_if_1d = std::conditional_t<D == 1, size_t, no_conversion>;
} // namespace detail

template <int D = 1> class range : public detail::coordinates<range<D>, D> {
public:
  using detail::coordinates<range, D>::coordinates;

  constexpr size_t size() const {
    size_t product = 1;
    for (int d = 0; d < D; ++d)
      product *= this->get(d);
    return product;
  }
};
range(size_t) -> range<1>;
range(size_t, size_t) -> range<2>;
range(size_t, size_t, size_t) -> range<3>;

template <int D = 1> class id : public detail::coordinates<id<D>, D> {
public:
  using detail::coordinates<id, D>::coordinates;
  constexpr id() = default;
  constexpr id(const range<D> &extent) {
    for (int d = 0; d < D; ++d)
      (*this)[d] = extent[d];
  }

  constexpr operator detail::number_if_1d<D>() const { return this->get(0); }
};
id(size_t) -> id<1>;
id(size_t, size_t) -> id<2>;
id(size_t, size_t, size_t) -> id<3>;

template <int D = 1> class nd_range {
public:
  static constexpr int dimensions = D;

  constexpr nd_range(range<D> global, range<D> local)
      : global(global), local(local) {}

  constexpr range<D> get_global_range() const { return global; }
  constexpr range<D> get_local_range() const { return local; }
  constexpr range<D> get_group_range() const { return global / local; }

private:
  range<D> global, local;
};
} // namespace _V1
} // namespace sycl
