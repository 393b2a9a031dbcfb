// Loads and stores of consecutive elements, in global and in local memory.
#pragma once

#include <sycl/ext/intel/esimd/memory/arguments.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {

template <class T, int N, class Argument> constexpr unsigned alignment_in() {
  if constexpr (is_simd_flag_type_v<Argument>)
    return Argument::template alignment<simd<T, N>, T>;
  else
    return stated_alignment<Argument>;
}

// Unless the caller states one, the API assumes an alignment: Plain bytes, or a
// word with a predicate or a cache hint. Blocks of odd sizes are usually laid
// end to end, so no more is assumed than that would give.
template <class T, int N, unsigned Plain, class... Rest>
constexpr unsigned block_alignment() {
  if (unsigned Stated = (alignment_in<T, N, Rest>() | ... | 0))
    return Stated;
  unsigned Assumed =
      operand_count<Rest...> || (has_cache_hint<Rest> || ...) ? 4 : Plain;
  while (N * sizeof(T) % Assumed)
    Assumed /= 2;
  return Assumed < sizeof(T) ? sizeof(T) : Assumed;
}

template <class T, int N, unsigned Plain, class Base, class... Rest>
simd<T, N> load_block(Base Memory, unsigned Offset, const Rest &...Options) {
  check_operands<2, Rest...>();
  constexpr unsigned Alignment = block_alignment<T, N, Plain, Rest...>();
  if constexpr (operand_count<Rest...> != 0)
    if (!operand_or<0, simd_mask<1>, 1>(Options...).data()[0])
      return operand_or<1, simd<T, N>, 0>(Options...);
  return simd<T, N>(
      __kcc_block_load<vector_t<raw_t<T>, N>>(Memory, Offset, Alignment));
}

template <class T, int N, unsigned Plain, class Base, class... Rest>
void store_block(Base Memory, unsigned Offset, const simd<T, N> &Values,
                 const Rest &...Options) {
  check_operands<1, Rest...>();
  constexpr unsigned Alignment = block_alignment<T, N, Plain, Rest...>();
  if constexpr (operand_count<Rest...> != 0)
    if (!operand_or<0, simd_mask<1>, 1>(Options...).data()[0])
      return;
  __kcc_block_store(Memory, Offset, Alignment, Values.data());
}

// Whether the arguments after a pointer start with an offset.
template <class... Rest> inline constexpr bool loads_at_offset = false;
template <class First, class... Rest>
inline constexpr bool loads_at_offset<First, Rest...> =
    operand<First>::length == 1 && !is_mask_v<First>;

template <class... Rest> inline constexpr bool stores_at_offset = false;
template <class First, class Second, class... Rest>
inline constexpr bool stores_at_offset<First, Second, Rest...> =
    loads_at_offset<First> && !is_mask_v<Second> &&
    (is_vector_v<Second> || (!is_vector_v<First> && !is_setting<Second>));

} // namespace detail

// (pointer, [byte offset], [predicate, [pass-through]], [properties])
template <class T, int N = 0, class... Rest,
          std::enable_if_t<!detail::loads_at_offset<Rest...>, int> = 0>
auto block_load(const T *Pointer, const Rest &...Options) {
  return detail::load_block<T, detail::length_or_longest<N, Rest...>(), 4>(
      detail::memory_at(Pointer), 0, Options...);
}
template <class T, int N = 0, class Distance, class... Rest,
          std::enable_if_t<detail::loads_at_offset<Distance>, int> = 0>
auto block_load(const T *Pointer, Distance Bytes, const Rest &...Options) {
  return detail::load_block<T, detail::length_or_longest<N, Rest...>(), 4>(
      detail::memory_at(Pointer, Bytes), 0, Options...);
}

// (pointer, [byte offset], values, [predicate], [properties])
template <class T, int N = 0, class V = simd<T, N>, class... Rest,
          std::enable_if_t<!detail::stores_at_offset<V, Rest...>, int> = 0>
void block_store(T *Pointer, const V &Values, const Rest &...Options) {
  detail::store_block<T, detail::length_or_longest<N, V>(), 16>(
      detail::memory_at(Pointer), 0, Values, Options...);
}
template <class T, int N = 0, class Distance, class V = simd<T, N>,
          class... Rest,
          std::enable_if_t<detail::stores_at_offset<Distance, V>, int> = 0>
void block_store(T *Pointer, Distance Bytes, const V &Values,
                 const Rest &...Options) {
  detail::store_block<T, detail::length_or_longest<N, V>(), 16>(
      detail::memory_at(Pointer, Bytes), 0, Values, Options...);
}

// (byte offset, [predicate, [pass-through]], [properties])
template <class T, int N, class... Rest>
simd<T, N> slm_block_load(unsigned Offset, const Rest &...Options) {
  return detail::load_block<T, N, 16>(detail::local_memory, Offset, Options...);
}
template <class V, class... Rest,
          std::enable_if_t<detail::is_vector_v<V>, int> = 0>
auto slm_block_load(unsigned Offset, simd_mask<1> Predicate, const V &Otherwise,
                    const Rest &...Options) {
  return slm_block_load<typename V::element_type, V::length>(
      Offset, Predicate, Otherwise, Options...);
}

// (byte offset, values, [predicate], [properties])
template <class T = void, int N = 0, class V = simd<T, N>, class... Rest>
void slm_block_store(unsigned Offset, const V &Values, const Rest &...Options) {
  detail::store_block<detail::element_or_t<T, V>,
                      detail::length_or_longest<N, V>(), 16>(
      detail::local_memory, Offset, Values, Options...);
}

template <class T> T slm_scalar_load(unsigned Offset) {
  const simd<T, 1> Value = slm_block_load<T, 1>(Offset);
  return Value[0];
}
template <class T> void slm_scalar_store(unsigned Offset, T Value) {
  slm_block_store<T, 1>(Offset, simd<T, 1>(Value));
}

__KCC_REFUSE_ACCESSORS(block_load, class T = void, auto... Sizes)
__KCC_REFUSE_ACCESSORS(block_store, class T = void, auto... Sizes)
__KCC_REFUSE_ACCESSORS(scalar_load, class T = void)
__KCC_REFUSE_ACCESSORS(scalar_store, class T = void)

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
