// The types of lanes, and the type in which two of them are combined.
#pragma once

#include <sycl/detail/traits.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/half_type.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd::detail {

using sycl::detail::require;
using bfloat16 = ext::oneapi::bfloat16;

template <class T> using raw_t = sycl::detail::storage_t<T>;

template <class T> constexpr raw_t<T> to_raw(T value) {
  return __builtin_bit_cast(raw_t<T>, value);
}
template <class T> constexpr T from_raw(raw_t<T> value) {
  return __builtin_bit_cast(T, value);
}

template <class T> inline constexpr bool is_bfloat16_v = __is_same(T, bfloat16);
template <class T>
inline constexpr bool is_wrapper_v = __is_same(T, half) || is_bfloat16_v<T>;
template <class T>
inline constexpr bool is_floating_v = __is_floating_point(T) || is_wrapper_v<T>;
template <class T>
inline constexpr bool is_element_v =
    (__is_arithmetic(T) && !__is_same(T, bool)) || is_wrapper_v<T>;

// What may stand beside a vector in an expression.
template <class T>
inline constexpr bool is_scalar_v = __is_arithmetic(T) || is_wrapper_v<T> ||
                                    (__is_enum(T) && __is_convertible(T, int));

// The lane that holds a scalar: a bool or an enumerator becomes an integer.
template <class T, bool = is_element_v<T>> struct lane {
  using type = T;
};
template <class T> struct lane<T, false> {
  using type = decltype(+T());
};

template <class A, class B> auto promote() {
  if constexpr (!is_wrapper_v<A> && !is_wrapper_v<B>)
    return A() + B();
  else if constexpr (__is_same(A, B) || !is_floating_v<B>)
    return A();
  else if constexpr (!is_floating_v<A>)
    return B();
  else if constexpr (__is_same(A, double) || __is_same(B, double))
    return double();
  else
    return float();
}

// The usual arithmetic conversions of C++, with half and bfloat16 ranked above
// the integers and below float.
template <class A, class B> using promoted_t = decltype(promote<A, B>());

// The type whose raw lanes do the arithmetic of T.
template <class T>
using native_t = std::conditional_t<is_bfloat16_v<T>, float, T>;

template <int Bytes>
using signed_t = std::conditional_t<
    Bytes == 1, int8_t,
    std::conditional_t<Bytes == 2, int16_t,
                       std::conditional_t<Bytes == 4, int32_t, int64_t>>>;

template <class T> struct identity {
  using type = T;
};
// Keeps a parameter out of template argument deduction.
template <class T> using identity_t = typename identity<T>::type;

} // namespace ext::intel::esimd::detail
} // namespace _V1
} // namespace sycl
