// Transposes tiles of 8 by 8 in registers.
#include "kernel.h"

KERNEL(transpose, const unsigned *In, unsigned *Out) {
  simd<unsigned, 64> Tile(In + thread() * 64), Result;
#pragma unroll
  for (int Row = 0; Row < 8; ++Row)
    Result.select<8, 8>(Row) = Tile.select<8, 1>(Row * 8);
  block_store(Out + thread() * 64, Result);
}
