// Devices, contexts, events and errors. Host code is parsed and never run, so
// these are only declared.
#pragma once

#include <exception>
#include <iosfwd>
#include <sycl/detail/traits.hpp>

namespace sycl {
inline namespace _V1 {
namespace detail {
// Stands for std::vector, which is slow to parse.
template <class T> struct list {
  T *begin() const;
  T *end() const;
  T &front() const;
  T &operator[](size_t) const;
  size_t size() const;
  bool empty() const;
  template <class Container, class = typename Container::allocator_type>
  operator Container() const;
};

// Takes selectors, handlers and properties, whatever their types.
struct accepts_anything {
  accepts_anything();
  template <class... Ts> accepts_anything(const Ts &...);
};

template <class T> struct answer {
  using return_type = T;
};
struct has_info {
  template <class Key> typename Key::return_type get_info() const;
};
} // namespace detail

enum class aspect {
  cpu,
  gpu,
  accelerator,
  fp16,
  fp64,
  atomic64,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_shared_allocations,
  ext_intel_esimd
};
enum class backend { opencl, ext_oneapi_level_zero };
enum class errc {
  success,
  runtime,
  kernel,
  invalid,
  memory_allocation,
  feature_not_supported
};

namespace info {
enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
namespace device {
struct name : detail::answer<std::string> {};
struct vendor : detail::answer<std::string> {};
struct version : detail::answer<std::string> {};
struct driver_version : detail::answer<std::string> {};
struct max_compute_units : detail::answer<uint32_t> {};
struct max_clock_frequency : detail::answer<uint32_t> {};
struct max_work_group_size : detail::answer<size_t> {};
struct max_mem_alloc_size : detail::answer<uint64_t> {};
struct global_mem_size : detail::answer<uint64_t> {};
struct local_mem_size : detail::answer<uint64_t> {};
} // namespace device
namespace platform {
using device::name, device::vendor, device::version;
} // namespace platform
namespace event_profiling {
struct command_submit : detail::answer<uint64_t> {};
struct command_start : detail::answer<uint64_t> {};
struct command_end : detail::answer<uint64_t> {};
} // namespace event_profiling
} // namespace info

class exception : public virtual std::exception {
public:
  template <class... Ts> exception(const Ts &...);
  const char *what() const noexcept override;
  errc code() const noexcept;
};
class exception_list : public detail::list<std::exception_ptr> {};
class async_handler : public detail::accepts_anything {
  using accepts_anything::accepts_anything;
};

class property_list : public detail::accepts_anything {
  using accepts_anything::accepts_anything;
};
namespace property::queue {
struct in_order {};
struct enable_profiling {};
} // namespace property::queue

class platform;
class device : public detail::has_info {
public:
  device();
  template <class Selector> explicit device(const Selector &);
  bool is_cpu() const;
  bool is_gpu() const;
  bool has(aspect) const;
  platform get_platform() const;
  backend get_backend() const;
  static detail::list<device>
      get_devices(info::device_type = info::device_type::all);
};

class platform : public detail::has_info {
public:
  detail::list<device>
      get_devices(info::device_type = info::device_type::all) const;
  static detail::list<platform> get_platforms();
};

int default_selector_v(const device &);
int cpu_selector_v(const device &);
int gpu_selector_v(const device &);
struct default_selector {};
struct gpu_selector {};

class context {
public:
  template <class... Ts> explicit context(const Ts &...);
  detail::list<device> get_devices() const;
};

class event {
public:
  event();
  void wait();
  void wait_and_throw();
  template <class Events> static void wait(const Events &);
  template <class Key> typename Key::return_type get_profiling_info() const;
};
} // namespace _V1
} // namespace sycl
