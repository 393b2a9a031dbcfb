#include <sycl/sycl.hpp>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/ext/intel/esimd/xmx/dpas.hpp>

using namespace sycl::ext::intel::esimd;
namespace old = sycl::ext::intel::experimental::esimd;

#define KERNEL(Name, ...)                                                      \
  extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(                                \
      (sycl::ext::oneapi::experimental::nd_range_kernel<1>))                   \
  void Name(__VA_ARGS__) SYCL_ESIMD_KERNEL
