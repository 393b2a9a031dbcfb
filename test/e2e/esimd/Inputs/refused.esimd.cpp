#include "kernel.h"

KERNEL(refused, int *Words, float *Floats) {
  const simd<unsigned, 8> Offsets(0, 4);
  // CHECK-DAG: error: {{.*}}accessors are not supported: pass gather a pointer
  gather<int, 8>(sycl::local_accessor<int, 1>(), Offsets);
  // CHECK-DAG: error: {{.*}}slm_allocator is not supported
  slm_allocator<64> Allocator;
  // CHECK-DAG: error: {{.*}}this atomic operation takes integers
  atomic_update<atomic_op::inc>(Floats, Offsets);
  // CHECK-DAG: error: {{.*}}too few operands for this atomic operation
  atomic_update<atomic_op::add>(Words, Offsets);
  // CHECK-DAG: error: {{.*}}wrong number of offsets
  gather<int, 16>(Words, Offsets);
  // CHECK-DAG: error: {{.*}}the length of A does not match the repeat count
  xmx::dpas<8, 2, int>(simd<int8_t, 512>(1), simd<int8_t, 32>(1));
}
