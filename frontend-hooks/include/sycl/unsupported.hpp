// Parts of SYCL that kernels can't use. They are declared so that the error can
// say so.
#pragma once

#include <sycl/queue.hpp>

namespace sycl {
inline namespace _V1 {
enum class access_mode {
  read,
  write,
  read_write,
  discard_write,
  discard_read_write
};
enum class target { device, host_task, local, global_buffer = device };
enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };
namespace access {
using mode = access_mode;
using sycl::target;
enum class address_space {
  global_space,
  local_space,
  private_space,
  generic_space
};
} // namespace access

template <access_mode> struct mode_tag_t {};
inline constexpr mode_tag_t<access_mode::read> read_only;
inline constexpr mode_tag_t<access_mode::write> write_only;
inline constexpr mode_tag_t<access_mode::read_write> read_write;
inline constexpr struct no_init_t {
} no_init;

template <class T, int D> class buffer;

#define __KCC_NO_ACCESSORS                                                     \
  __KCC_UNSUPPORTED("accessors are not supported; use USM pointers, and "      \
                    "slm_init for local memory")

template <class T, int D = 1, access_mode = access_mode::read_write,
          target = target::device>
class __KCC_NO_ACCESSORS accessor {
public:
  using value_type = T;
  accessor();
  template <class... Ts> accessor(buffer<T, D> &, const Ts &...);
  accessor(range<D>, handler &);
  T &operator[](id<D>) const;
  T *get_pointer() const;
  size_t size() const;
};

template <class T, int D = 1>
class __KCC_NO_ACCESSORS local_accessor : public accessor<T, D> {
public:
  local_accessor(range<D>, handler &);
};

template <class T, int D = 1>
class __KCC_NO_ACCESSORS host_accessor : public accessor<T, D> {
public:
  template <class... Ts> host_accessor(buffer<T, D> &, const Ts &...);
};

template <class T, int D = 1> class __KCC_NO_ACCESSORS buffer {
public:
  buffer(range<D>);
  buffer(const T *, range<D>);
  template <class Container, class = typename Container::value_type>
  buffer(Container &);
  template <access_mode Mode = access_mode::read_write,
            target Target = target::device, class... Ts>
  accessor<T, D, Mode, Target> get_access(const Ts &...);
  host_accessor<T, D> get_host_access();
  size_t size() const;
};
template <class Container>
buffer(Container &) -> buffer<typename Container::value_type, 1>;
#undef __KCC_NO_ACCESSORS

template <class T, memory_order, memory_scope,
          access::address_space = access::address_space::generic_space>
class __KCC_UNSUPPORTED("sycl::atomic_ref is not part of ESIMD; use "
                        "esimd::atomic_update") atomic_ref {
public:
  explicit atomic_ref(T &);
  T load() const;
  void store(T) const;
  T fetch_add(T) const;
  T operator+=(T) const;
};

template <class T, int N>
class __KCC_UNSUPPORTED("sycl::vec is not part of ESIMD; use esimd::simd") vec {
public:
  template <class... Ts> vec(const Ts &...);
  T &operator[](int);
};

enum class stream_manipulator { endl, flush };
inline constexpr stream_manipulator endl = stream_manipulator::endl;
class __KCC_UNSUPPORTED("sycl::stream is not part of ESIMD") stream {
public:
  stream(size_t, size_t, handler &);
  template <class T> const stream &operator<<(const T &) const;
};

#define __KCC_GROUP_ALGORITHM(name)                                            \
  template <class Group, class T, class... Ts>                                 \
  __KCC_UNSUPPORTED("group algorithms are not part of ESIMD")                  \
  T name(Group, T, Ts...);
__KCC_GROUP_ALGORITHM(group_broadcast)
__KCC_GROUP_ALGORITHM(reduce_over_group)
__KCC_GROUP_ALGORITHM(inclusive_scan_over_group)
__KCC_GROUP_ALGORITHM(exclusive_scan_over_group)
#undef __KCC_GROUP_ALGORITHM

namespace ext::oneapi::experimental {
template <class... Ts>
__KCC_UNSUPPORTED("an ESIMD kernel can't print")
int printf(const char *, Ts...);
} // namespace ext::oneapi::experimental
} // namespace _V1
} // namespace sycl
