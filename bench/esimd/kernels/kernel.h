#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

using namespace sycl::ext::intel::esimd;

#define KERNEL(Name, ...)                                                      \
  extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(                                \
      (sycl::ext::oneapi::experimental::nd_range_kernel<1>)) void              \
  Name(__VA_ARGS__) SYCL_ESIMD_KERNEL

inline unsigned thread() {
  return sycl::ext::oneapi::this_work_item::get_nd_item<1>().get_global_id(0);
}
