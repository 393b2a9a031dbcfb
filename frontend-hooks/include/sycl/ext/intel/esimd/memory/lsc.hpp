// The older, experimental names of the memory functions. They take cache hints
// as template arguments, and count the elements at each offset.
#pragma once

#include <sycl/ext/intel/esimd/memory/atomic.hpp>
#include <sycl/ext/intel/esimd/memory/block.hpp>
#include <sycl/ext/intel/esimd/memory/gather.hpp>
#include <sycl/ext/intel/esimd/memory/synchronization.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::experimental::esimd {

using intel::esimd::cache_hint;

enum class lsc_data_size : unsigned char {
  default_size,
  u8,
  u16,
  u32,
  u64,
  u8u32,
  u16u32
};

namespace detail {

using namespace intel::esimd::detail;

template <class T, lsc_data_size Size> constexpr unsigned bytes_in_memory() {
  constexpr unsigned Bytes[] = {sizeof(T), 1, 2, 4, 8, 1, 2};
  return Bytes[int(Size)];
}

template <class T, lsc_data_size Size> constexpr void check_data_size() {
  static_assert(bytes_in_memory<T, Size>() == sizeof(T),
                "this function takes no data size but the element's");
}

// Gathers and scatters may keep integers narrower in memory than in lanes.
template <class T, lsc_data_size Size, int VS> auto stored_element() {
  constexpr unsigned Bytes = bytes_in_memory<T, Size>();
  if constexpr (Bytes == sizeof(T)) {
    return T();
  } else {
    static_assert(Bytes < sizeof(T) && std::is_integral_v<T> && VS == 1,
                  "a data size other than the element's needs one wider "
                  "integer at each offset");
    return std::make_unsigned_t<signed_t<Bytes>>();
  }
}

template <class T, int VS, lsc_data_size Size, int Stated, class Base,
          class Offsets, class... Rest>
auto gather_widened(Base Memory, const Offsets &Bytes, const Rest &...Options) {
  using stored = decltype(stored_element<T, Size, VS>());
  constexpr int L = length_or_longest<Stated, Offsets>();
  if constexpr (std::is_same_v<stored, T>) {
    return gather_from<T, L, VS>(Memory, Bytes, Options...);
  } else {
    const auto Active =
        operand_or<0, intel::esimd::simd_mask<L>, 1>(Options...);
    auto Result = operand_or<1, intel::esimd::simd<T, L>, 0>(Options...);
    Result.merge(intel::esimd::convert<T>(
                     gather_from<stored, L, 1>(Memory, Bytes, Active)),
                 Active);
    return Result;
  }
}

template <class T, int VS, lsc_data_size Size, int Stated, class Base,
          class Offsets, class V, class... Rest>
void scatter_narrowed(Base Memory, const Offsets &Bytes, const V &Values,
                      const Rest &...Options) {
  scatter_to<decltype(stored_element<T, Size, VS>()),
             length_or_longest<Stated, Offsets>(), VS>(Memory, Bytes, Values,
                                                       Options...);
}

template <intel::esimd::atomic_op Op, class T, int Stated, class Base,
          class Offsets, class... Rest>
auto update_expected_first(Base Memory, const Offsets &Bytes,
                           const Rest &...Arguments) {
  constexpr int N = length_or_longest<Stated, Offsets, Rest...>();
  if constexpr (form_of(Op).Operands == 2)
    return [&](const auto &Expected, const auto &Values, const auto &...Mask) {
      return update_atomically<Op, T, N>(Memory, Bytes, Values, Expected,
                                         Mask...);
    }(Arguments...);
  else
    return update_atomically<Op, T, N>(Memory, Bytes, Arguments...);
}

} // namespace detail

#define __KCC_LSC_SIZE lsc_data_size Size = lsc_data_size::default_size
#define __KCC_LSC_HINTS                                                        \
  cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none

// (pointer, [predicate, [pass-through]], [alignment])
template <class T, int N, __KCC_LSC_SIZE, __KCC_LSC_HINTS, class... Rest>
auto lsc_block_load(const T *Pointer, const Rest &...Options) {
  detail::check_data_size<T, Size>();
  return detail::load_block<T, N, 4>(detail::memory_at(Pointer), 0, Options...);
}

template <class T, int N = 0, __KCC_LSC_SIZE, __KCC_LSC_HINTS, class V,
          class... Rest>
void lsc_block_store(T *Pointer, const V &Values, const Rest &...Options) {
  detail::check_data_size<T, Size>();
  detail::store_block<T, detail::length_or_longest<N, V>(), 4>(
      detail::memory_at(Pointer), 0, Values, Options...);
}

template <class T, int N, __KCC_LSC_SIZE, class... Rest>
auto lsc_slm_block_load(unsigned Offset, const Rest &...Options) {
  detail::check_data_size<T, Size>();
  return detail::load_block<T, N, 4>(detail::local_memory, Offset, Options...);
}

template <class T = void, int N = 0, __KCC_LSC_SIZE, class V, class... Rest>
void lsc_slm_block_store(unsigned Offset, const V &Values,
                         const Rest &...Options) {
  using element = detail::element_or_t<T, V>;
  detail::check_data_size<element, Size>();
  detail::store_block<element, detail::length_or_longest<N, V>(), 4>(
      detail::local_memory, Offset, Values, Options...);
}

// (pointer, offsets, [mask, [pass-through]])
template <class T, int VS = 1, __KCC_LSC_SIZE, __KCC_LSC_HINTS, int L = 0,
          class Offset = void, class Offsets, class... Rest>
auto lsc_gather(const T *Pointer, const Offsets &Bytes,
                const Rest &...Options) {
  return detail::gather_widened<T, VS, Size, L>(detail::memory_at(Pointer),
                                                Bytes, Options...);
}

template <class T, int VS = 1, __KCC_LSC_SIZE, __KCC_LSC_HINTS, int L = 0,
          class Offset = void, class Offsets, class... Rest>
void lsc_scatter(T *Pointer, const Offsets &Bytes, const Rest &...Arguments) {
  detail::scatter_narrowed<T, VS, Size, L>(detail::memory_at(Pointer), Bytes,
                                           Arguments...);
}

template <class T, int VS = 1, __KCC_LSC_SIZE, int L = 0, class... Rest>
auto lsc_slm_gather(const Rest &...Arguments) {
  return detail::gather_widened<T, VS, Size, L>(detail::local_memory,
                                                Arguments...);
}

template <class T = void, int VS = 1, __KCC_LSC_SIZE, int L = 0, class Offsets,
          class V, class... Rest>
void lsc_slm_scatter(const Offsets &Bytes, const V &Values,
                     const Rest &...Options) {
  detail::scatter_narrowed<detail::element_or_t<T, V>, VS, Size, L>(
      detail::local_memory, Bytes, Values, Options...);
}

template <class T, int VS = 1, __KCC_LSC_SIZE, __KCC_LSC_HINTS, int L = 0,
          class Offset = void, class... Rest>
void lsc_prefetch(const T *, const Rest &...) {}

// Unlike atomic_update, these two take the expected values before the new ones.
template <intel::esimd::atomic_op Op, class T, int N = 0, __KCC_LSC_SIZE,
          __KCC_LSC_HINTS, class Offset = void, class Offsets, class... Rest>
auto lsc_atomic_update(T *Pointer, const Offsets &Bytes,
                       const Rest &...Arguments) {
  detail::check_data_size<T, Size>();
  return detail::update_expected_first<Op, T, N>(detail::memory_at(Pointer),
                                                 Bytes, Arguments...);
}

template <intel::esimd::atomic_op Op, class T = void, int N = 0, __KCC_LSC_SIZE,
          class Offsets, class... Rest>
auto lsc_slm_atomic_update(const Offsets &Bytes, const Rest &...Arguments) {
  using element = detail::element_or_t<T, Rest...>;
  detail::check_data_size<element, Size>();
  return detail::update_expected_first<Op, element, N>(detail::local_memory,
                                                       Bytes, Arguments...);
}

enum class lsc_memory_kind : unsigned char {
  untyped_global,
  untyped_global_low_pri,
  typed_global,
  shared_local
};
enum class lsc_fence_op : unsigned char {
  none,
  evict,
  invalidate,
  discard,
  clean,
  flushl3
};
enum class lsc_scope : unsigned char {
  group,
  local,
  tile,
  gpu,
  gpus,
  system,
  sysacq
};

template <lsc_memory_kind Kind = lsc_memory_kind::untyped_global,
          lsc_fence_op Op = lsc_fence_op::none,
          lsc_scope Scope = lsc_scope::group, int N = 16>
void lsc_fence(intel::esimd::simd_mask<N> = 1) {
  __kcc_fence();
}

// A thread that waits has signalled, so a whole barrier at the wait serves.
enum class split_barrier_action : unsigned char { wait, signal };
template <split_barrier_action Action> void split_barrier() {
  if constexpr (Action == split_barrier_action::wait)
    __kcc_barrier();
}

__KCC_REFUSE_ACCESSORS(lsc_block_load, class T = void, auto... Settings)
__KCC_REFUSE_ACCESSORS(lsc_block_store, class T = void, auto... Settings)
__KCC_REFUSE_ACCESSORS(lsc_gather, class T = void, auto... Settings)
__KCC_REFUSE_ACCESSORS(lsc_scatter, class T = void, auto... Settings)
__KCC_REFUSE_ACCESSORS(lsc_prefetch, class T = void, auto... Settings)
__KCC_REFUSE_ACCESSORS(lsc_atomic_update, intel::esimd::atomic_op Op,
                       class T = void, auto... Settings)

} // namespace ext::intel::experimental::esimd
} // namespace _V1
} // namespace sycl
