// Unified shared memory, for host code.
#pragma once

#include <sycl/queue.hpp>

namespace sycl {
inline namespace _V1 {
namespace usm {
enum class alloc { host, device, shared, unknown };
} // namespace usm

// After the sizes comes a queue, or a device and a context.
#define __KCC_ALLOCATORS(suffix)                                               \
  template <class T = void, class Place, class... Rest>                        \
  T *malloc##suffix(size_t, const Place &, const Rest &...);                   \
  template <class T = void, class Place, class... Rest>                        \
  T *aligned_alloc##suffix(size_t, size_t, const Place &, const Rest &...);
__KCC_ALLOCATORS()
__KCC_ALLOCATORS(_host)
__KCC_ALLOCATORS(_device)
__KCC_ALLOCATORS(_shared)
#undef __KCC_ALLOCATORS

void free(void *, const queue &);
void free(void *, const context &);

template <class T, usm::alloc Kind, size_t Alignment = 0> class usm_allocator {
public:
  using value_type = T;
  template <class U> struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };

  template <class Place, class... Rest>
  usm_allocator(const Place &, const Rest &...);
  T *allocate(size_t);
  void deallocate(T *, size_t);
  bool operator==(const usm_allocator &) const;
  bool operator!=(const usm_allocator &) const;
};
} // namespace _V1
} // namespace sycl
