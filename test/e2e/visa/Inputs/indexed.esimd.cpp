// `one` is 1, which keeps the optimiser from working the results out.
#include <sycl/sycl.hpp>

#include <sycl/ext/intel/esimd.hpp>
using namespace sycl::ext::intel::esimd;

#define KERNEL(name)                                                           \
  extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(                                \
      (sycl::ext::oneapi::experimental::nd_range_kernel<1>)) void              \
  name(int *out, int one) SYCL_ESIMD_KERNEL

KERNEL(large) {
  simd<int, 1024> v(0, one);
  v.select<3, 500>(one) *= 2;
  v.select<3, 500>(1).read().copy_to(out);
  out[3] = v[500 * one];
  simd<uint16_t, 3> at(2 * one, one);
  v.iupdate(at, simd<int, 3>(-1), at != 3);
  v.iselect(at).copy_to(out + 4);
  out[7] = v[501];
}

KERNEL(rows) {
  simd<int, 8> rows[4];
  for (int i = 0; i < 4; ++i)
    rows[i] = simd<int, 8>(8 * i, one);
  rows[one] += rows[one + 1];
  rows[1].copy_to(out);
}
