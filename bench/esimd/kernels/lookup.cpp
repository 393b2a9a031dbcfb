// Gathers from a table; an index past its end gives zero.
#include "kernel.h"

KERNEL(lookup, const float *Table, const unsigned *Indices, float *Out,
       unsigned Size) {
  const simd<unsigned, 32> Index(Indices + thread() * 32);
  block_store(
      Out + thread() * 32,
      gather<float, 32>(Table, Index * 4, Index < Size, simd<float, 32>(0)));
}
