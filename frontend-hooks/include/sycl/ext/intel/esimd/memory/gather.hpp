// Loads and stores at a vector of byte offsets. With VS elements at each of L
// offsets, element v at offset i is lane v * L + i.
#pragma once

#include <sycl/ext/intel/esimd/memory/arguments.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {

template <class T, int L, int VS, class Base, class Offsets, class... Rest>
simd<T, L * VS> gather_from(Base Memory, const Offsets &Bytes,
                            const Rest &...Options) {
  check_operands<2, Rest...>();
  const auto At = byte_offsets<L, Base>(Bytes);
  const auto Active = operand_or<0, simd_mask<L>, 1>(Options...).data();
  auto Result = operand_or<1, simd<T, L * VS>, 0>(Options...).data();
  if constexpr (VS == 1) {
    Result = __kcc_gather(Memory, At, Active, Result);
  } else {
#pragma unroll
    for (unsigned I = 0; I < VS; ++I) {
      auto Part =
          __kcc_read_region<vector_t<raw_t<T>, L>>(Result, I * L, 0, L, 1);
      Part = __kcc_gather(Memory, At + I * unsigned(sizeof(T)), Active, Part);
      Result = __kcc_write_region(Result, Part, I * L, 0, L, 1);
    }
  }
  return simd<T, L * VS>(Result);
}

template <class T, int L, int VS, class Base, class Offsets, class... Rest>
void scatter_to(Base Memory, const Offsets &Bytes,
                const simd<T, L * VS> &Values, const Rest &...Options) {
  check_operands<1, Rest...>();
  const auto At = byte_offsets<L, Base>(Bytes);
  const auto Active = operand_or<0, simd_mask<L>, 1>(Options...).data();
  if constexpr (VS == 1) {
    __kcc_scatter(Memory, At, Active, Values.data());
  } else {
#pragma unroll
    for (unsigned I = 0; I < VS; ++I)
      __kcc_scatter(Memory, At + I * unsigned(sizeof(T)), Active,
                    __kcc_read_region<vector_t<raw_t<T>, L>>(Values.data(),
                                                             I * L, 0, L, 1));
  }
}

} // namespace detail

// (pointer, offsets, [mask, [pass-through]], [properties])
template <class T, int N = 0, int VS = 1, class Offset = void, class Offsets,
          class... Rest>
auto gather(const T *Pointer, const Offsets &Bytes, const Rest &...Options) {
  return detail::gather_from<T, detail::address_count<N, VS, Offsets>(), VS>(
      detail::memory_at(Pointer), Bytes, Options...);
}
template <int VS, class T, class... Rest>
auto gather(const T *Pointer, const Rest &...Arguments) {
  return gather<T, 0, VS>(Pointer, Arguments...);
}

// (pointer, offsets, values, [mask], [properties])
template <class T, int N = 0, int VS = 1, class Offset = void, class Offsets,
          class V = simd<T, N>, class... Rest>
void scatter(T *Pointer, const Offsets &Bytes, const V &Values,
             const Rest &...Options) {
  detail::scatter_to<T, detail::address_count<N, VS, Offsets>(), VS>(
      detail::memory_at(Pointer), Bytes, Values, Options...);
}
template <int VS, class T, class... Rest>
void scatter(T *Pointer, const Rest &...Arguments) {
  scatter<T, 0, VS>(Pointer, Arguments...);
}

// (offsets, [mask, [pass-through]], [properties])
template <class T, int N = 0, int VS = 1,
          class Offsets = simd<unsigned, N / VS>, class... Rest>
auto slm_gather(const Offsets &Bytes, const Rest &...Options) {
  return detail::gather_from<T, detail::address_count<N, VS, Offsets>(), VS>(
      detail::local_memory, Bytes, Options...);
}
template <int VS = 1, class Offsets, class Mask, class V, class... Rest>
auto slm_gather(const Offsets &Bytes, const Mask &Active, const V &Otherwise,
                const Rest &...Options) {
  return slm_gather<typename V::element_type, 0, VS>(Bytes, Active, Otherwise,
                                                     Options...);
}

// (offsets, values, [mask], [properties])
template <class T = void, int N = 0, int VS = 1,
          class Offsets = simd<unsigned, N / VS>, class V = simd<T, N>,
          class... Rest>
void slm_scatter(const Offsets &Bytes, const V &Values,
                 const Rest &...Options) {
  detail::scatter_to<detail::element_or_t<T, V>,
                     detail::address_count<N, VS, Offsets>(), VS>(
      detail::local_memory, Bytes, Values, Options...);
}
template <int VS, class... Rest> void slm_scatter(const Rest &...Arguments) {
  slm_scatter<void, 0, VS>(Arguments...);
}

// A prefetch is a hint, which is dropped.
template <class T, int N = 0, int VS = 1, class Offset = void, class... Rest>
void prefetch(const T *, const Rest &...) {}
template <int VS, class T, class... Rest>
void prefetch(const T *, const Rest &...) {}

__KCC_REFUSE_ACCESSORS(gather, class T = void, auto... Sizes)
__KCC_REFUSE_ACCESSORS(scatter, class T = void, auto... Sizes)
__KCC_REFUSE_ACCESSORS(prefetch, class T = void, auto... Sizes)

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
