// Access to the bits of the 16-bit floating-point classes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {
inline namespace _V1 {
template <class To, class From> constexpr To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}

namespace detail {
// The scalar that stands for T in a vector. bit_cast converts both ways.
template <class T> struct storage {
  using type = T;
};
template <class T> using storage_t = typename storage<T>::type;

template <bool Condition> using require = std::enable_if_t<Condition, int>;
} // namespace detail
} // namespace _V1
} // namespace sycl
