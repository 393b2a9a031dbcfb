// Adds two arrays, 16 elements a thread.
#include "kernel.h"

KERNEL(vadd, const float *A, const float *B, float *Sums) {
  const size_t At = size_t(thread()) * 16;
  const simd<float, 16> Sum = simd<float, 16>(A + At) + simd<float, 16>(B + At);
  Sum.copy_to(Sums + At);
}
