// What the memory functions share. Each has many forms, which differ in their
// trailing arguments: a mask, values for masked lanes, properties. One template
// takes those as a pack, and a length of 0 stands for "that of the arguments".
// A parameter named Offset only takes the type of offsets, if a caller states
// it.
#pragma once

#include <sycl/detail/builtins.hpp>
#include <sycl/ext/intel/esimd/properties.hpp>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <type_traits>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd::detail {

template <class T>
inline constexpr bool is_setting =
    is_property_list_v<T> || is_simd_flag_type_v<T>;

template <int Stated, class... Arguments> constexpr int length_or_longest() {
  int Longest = 1;
  ((Longest = operand<Arguments>::length > Longest ? operand<Arguments>::length
                                                   : Longest),
   ...);
  return Stated ? Stated : Longest;
}

// The stated element type, or that of the first argument if it is void.
template <class Stated, class... Arguments> struct element_or {
  using type = Stated;
};
template <class First, class... Rest> struct element_or<void, First, Rest...> {
  using type = element_t<First>;
};
template <class Stated, class... Arguments>
using element_or_t = typename element_or<Stated, Arguments...>::type;

// The number of addresses in an access of N elements, VS at each.
template <int N, int VS, class Offsets> constexpr int address_count() {
  static_assert(VS > 0 && N % VS == 0,
                "the length must be a multiple of the elements at each offset");
  return length_or_longest<N / VS, Offsets>();
}

template <class... Arguments>
inline constexpr int operand_count = (!is_setting<Arguments> + ... + 0);

template <int Most, class... Arguments> constexpr void check_operands() {
  static_assert(operand_count<Arguments...> <= Most,
                "too many arguments for this memory function");
}

// The argument at Index as a Result, or Default in all lanes if there is none.
template <int Index, class Result, int Default> Result operand_or() {
  return Result(typename Result::element_type(Default));
}
template <int Index, class Result, int Default, class First, class... Rest>
Result operand_or(const First &Head, const Rest &...Tail) {
  if constexpr (Index == 0 && !is_setting<First>)
    return Head;
  else
    return operand_or<Index - 1, Result, Default>(Tail...);
}

// Memory, as the built-ins name it.
inline constexpr unsigned local_memory = 0;
inline void *memory_at(const void *Pointer, unsigned long Offset = 0) {
  return const_cast<char *>(static_cast<const char *>(Pointer)) + Offset;
}

// Offsets for the built-ins. Those from a pointer may be negative or wide.
template <int N, class Base, class Offsets>
auto byte_offsets(const Offsets &Bytes) {
  using given = element_t<Offsets>;
  static_assert(std::is_integral_v<given>, "offsets must be integers");
  static_assert(fills_v<Offsets, N>, "wrong number of offsets");
  constexpr bool Wide =
      std::is_pointer_v<Base> && (std::is_signed_v<given> || sizeof(given) > 4);
  return lanes<std::conditional_t<Wide, unsigned long, unsigned>, N>(Bytes);
}

// Declares the overload of a memory function that refuses accessors.
#define __KCC_REFUSE_ACCESSORS(Name, ...)                                      \
  template <__VA_ARGS__, class Accessor, class... Rest,                        \
            std::enable_if_t<std::is_class_v<Accessor>, int> = 0>              \
  auto Name(const Accessor &, const Rest &...) {                               \
    static_assert(!std::is_class_v<Accessor>,                                  \
                  "accessors are not supported: pass " #Name " a pointer");    \
  }

} // namespace ext::intel::esimd::detail
} // namespace _V1
} // namespace sycl
