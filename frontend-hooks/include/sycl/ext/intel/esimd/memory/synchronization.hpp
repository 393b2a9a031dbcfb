// Barriers, fences and the size of local memory. Every fence is the strongest.
#pragma once

#include <sycl/detail/builtins.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

template <unsigned Bytes> void slm_init() { __kcc_slm_init(Bytes); }
inline void slm_init(unsigned Bytes) { __kcc_slm_init(Bytes); }

template <int Bytes> class slm_allocator {
  static_assert(Bytes < 0, "slm_allocator is not supported: use slm_init");

public:
  unsigned get_offset() const;
};

inline void barrier() { __kcc_barrier(); }

enum fence_mask : unsigned char {
  global_coherent_fence = 0x1,
  l2_flush_instructions = 0x2,
  l2_flush_texture_data = 0x4,
  l2_flush_constant_data = 0x8,
  l2_flush_rw_data = 0x10,
  local_barrier = 0x20,
  l1_flush_ro_data = 0x40
};
enum class memory_kind : unsigned char { global, image = 2, local };
enum class fence_flush_op : unsigned char {
  none,
  evict,
  invalidate,
  clean = 4
};
enum class fence_scope : unsigned char {
  group,
  local,
  tile,
  gpu,
  gpus,
  system,
  system_acquire
};

template <unsigned char Mask> void fence() { __kcc_fence(); }
inline void fence(fence_mask) { __kcc_fence(); }
template <memory_kind Kind = memory_kind::global,
          fence_flush_op Flush = fence_flush_op::none,
          fence_scope Scope = fence_scope::group>
void fence() {
  __kcc_fence();
}

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
