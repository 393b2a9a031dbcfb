// A matrix times a vector, one row a thread.
#include "kernel.h"

KERNEL(gemv, const float *Matrix, const float *Vector, float *Out,
       int Columns) {
  const float *Row = Matrix + thread() * Columns;
  simd<float, 64> Sums = 0;
  for (int At = 0; At < Columns; At += 64)
    Sums +=
        block_load<float, 64>(Row + At) * block_load<float, 64>(Vector + At);
  Out[thread()] = reduce<float>(Sums, std::plus<>());
}
