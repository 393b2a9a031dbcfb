// handler and queue. Launching a kernel does nothing but instantiate it.
#pragma once

#include <initializer_list>
#include <sycl/device.hpp>
#include <sycl/kernel.hpp>

namespace sycl {
inline namespace _V1 {
namespace detail {
// An event, or any list of them.
struct dependencies {
  dependencies();
  dependencies(const event &);
  dependencies(std::initializer_list<event>);
  template <class Events, class = typename Events::value_type>
  dependencies(const Events &);
};

// The commands that a handler and a queue both have.
template <class Result> class commands {
  template <class Name, class Item, class Kernel> Result launch() {
    declare_kernel<Name, Item, Kernel>();
    return enqueue_on_the_host();
  }
  Result enqueue_on_the_host();

public:
#define __KCC_LAUNCH(extent, item)                                             \
  template <class Name = unnamed_kernel, class Kernel>                         \
  Result parallel_for(extent, Kernel) {                                        \
    return launch<Name, item, Kernel>();                                       \
  }                                                                            \
  template <class Name = unnamed_kernel, class Kernel>                         \
  Result parallel_for(extent, dependencies, Kernel) {                          \
    return launch<Name, item, Kernel>();                                       \
  }
  __KCC_LAUNCH(range<1>, item<1>)
  __KCC_LAUNCH(range<2>, item<2>)
  __KCC_LAUNCH(range<3>, item<3>)
#undef __KCC_LAUNCH

  template <class Name = unnamed_kernel, int D, class Kernel>
  Result parallel_for(nd_range<D>, Kernel) {
    return launch<Name, nd_item<D>, Kernel>();
  }
  template <class Name = unnamed_kernel, int D, class Kernel>
  Result parallel_for(nd_range<D>, dependencies, Kernel) {
    return launch<Name, nd_item<D>, Kernel>();
  }
  template <class Name = unnamed_kernel, class Kernel>
  Result single_task(Kernel) {
    return launch<Name, void, Kernel>();
  }
  template <class Name = unnamed_kernel, class Kernel>
  Result single_task(dependencies, Kernel) {
    return launch<Name, void, Kernel>();
  }

  Result memcpy(void *, const void *, size_t, dependencies = {});
  Result memset(void *, int, size_t, dependencies = {});
  Result prefetch(const void *, size_t, dependencies = {});
  template <class T> Result copy(const T *, T *, size_t, dependencies = {});
  template <class T> Result fill(void *, const T &, size_t, dependencies = {});
};
} // namespace detail

class __KCC_UNSUPPORTED("a kernel can't use a sycl::handler") handler
    : public detail::commands<void> {
public:
  void depends_on(detail::dependencies);
  template <class Task> void host_task(Task &&);
  template <class... Ts> void set_args(Ts &&...);
  template <class T> void set_arg(int, T &&);
};

class __KCC_UNSUPPORTED("a kernel can't use a sycl::queue") queue
    : public detail::commands<event> {
public:
  queue();
  template <class... Ts> explicit queue(const Ts &...);
  template <class Selector> queue(const Selector &, const property_list &);
  template <class First, class Second>
  queue(const First &, const Second &, const property_list &);

  device get_device() const;
  context get_context() const;
  backend get_backend() const;
  bool is_in_order() const;
  template <class Property> bool has_property() const;
  void wait();
  void wait_and_throw();
  void throw_asynchronous();
  event ext_oneapi_submit_barrier(detail::dependencies = {});

  template <class Group> event submit(Group group) {
    handler commands;
    group(commands);
    return {};
  }
};
} // namespace _V1
} // namespace sycl
