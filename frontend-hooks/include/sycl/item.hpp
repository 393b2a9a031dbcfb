// Where a work-item is: item, group and nd_item. They hold nothing, and ask the
// hardware each time.
#pragma once

#include <sycl/detail/builtins.hpp>
#include <sycl/detail/defines.hpp>
#include <sycl/range.hpp>

namespace sycl {
inline namespace _V1 {
namespace access {
enum class fence_space { local_space, global_space, global_and_local };
} // namespace access
enum class memory_scope { work_item, sub_group, work_group, device, system };

class __KCC_UNSUPPORTED("an ESIMD kernel has no sub-groups") sub_group {
public:
  id<1> get_local_id() const;
  id<1> get_group_id() const;
  range<1> get_local_range() const;
  range<1> get_group_range() const;
  uint32_t get_local_linear_id() const;
  uint32_t get_group_linear_id() const;
};

namespace detail {
// SYCL's last dimension is the hardware's first. Each query gets a constant.
template <class Result, unsigned (*Query)(unsigned)> Result ask() {
  if constexpr (Result::dimensions == 1)
    return {Query(0)};
  else if constexpr (Result::dimensions == 2)
    return {Query(1), Query(0)};
  else
    return {Query(2), Query(1), Query(0)};
}

template <int D> size_t linear(id<D> index, range<D> extent) {
  size_t result = index[0];
  if constexpr (D > 1)
    result = result * extent[1] + index[1];
  if constexpr (D > 2)
    result = result * extent[2] + index[2];
  return result;
}
} // namespace detail

#define __KCC_QUERY(type, name, builtin)                                       \
  type<D> name() const { return detail::ask<type<D>, builtin>(); }             \
  size_t name(int d) const { return name()[d]; }

template <int D = 1, bool WithOffset = true> class item {
public:
  static constexpr int dimensions = D;

  item() = default;
  template <bool Other> item(item<D, Other>) {}

  __KCC_QUERY(id, get_id, __kcc_global_id)
  __KCC_QUERY(range, get_range, __kcc_global_size)
  size_t operator[](int d) const { return get_id(d); }
  size_t get_linear_id() const { return detail::linear(get_id(), get_range()); }
  operator id<D>() const { return get_id(); }
  operator detail::number_if_1d<D>() const { return get_id(0); }
};

template <int D = 1> class group {
public:
  static constexpr int dimensions = D;

  __KCC_QUERY(id, get_group_id, __kcc_group_id)
  __KCC_QUERY(id, get_id, __kcc_group_id)
  __KCC_QUERY(id, get_local_id, __kcc_local_id)
  __KCC_QUERY(range, get_group_range, __kcc_num_groups)
  __KCC_QUERY(range, get_local_range, __kcc_local_size)
  size_t operator[](int d) const { return get_group_id(d); }
  size_t get_group_linear_id() const {
    return detail::linear(get_group_id(), get_group_range());
  }
  size_t get_local_linear_id() const {
    return detail::linear(get_local_id(), get_local_range());
  }
  size_t get_group_linear_range() const { return get_group_range().size(); }
  size_t get_local_linear_range() const { return get_local_range().size(); }
  bool leader() const { return get_local_linear_id() == 0; }
};

template <int D = 1> class nd_item {
public:
  static constexpr int dimensions = D;

  __KCC_QUERY(id, get_global_id, __kcc_global_id)
  __KCC_QUERY(id, get_local_id, __kcc_local_id)
  __KCC_QUERY(range, get_global_range, __kcc_global_size)
  __KCC_QUERY(range, get_local_range, __kcc_local_size)
  __KCC_QUERY(range, get_group_range, __kcc_num_groups)
  group<D> get_group() const { return {}; }
  size_t get_group(int d) const { return get_group()[d]; }
  size_t get_global_linear_id() const { return item<D>().get_linear_id(); }
  size_t get_local_linear_id() const {
    return get_group().get_local_linear_id();
  }
  size_t get_group_linear_id() const {
    return get_group().get_group_linear_id();
  }
  nd_range<D> get_nd_range() const {
    return {get_global_range(), get_local_range()};
  }
  void
  barrier(access::fence_space = access::fence_space::global_and_local) const {
    __kcc_barrier();
  }
  __KCC_UNSUPPORTED("an ESIMD kernel has no sub-groups")
  sub_group get_sub_group() const;
};
#undef __KCC_QUERY

template <int D>
void group_barrier(group<D>, memory_scope = memory_scope::work_group) {
  __kcc_barrier();
}

namespace ext::oneapi::this_work_item {
template <int D> nd_item<D> get_nd_item() { return {}; }
template <int D> group<D> get_work_group() { return {}; }
} // namespace ext::oneapi::this_work_item
} // namespace _V1
} // namespace sycl
