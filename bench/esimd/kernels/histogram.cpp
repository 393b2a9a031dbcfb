// Counts bytes in local memory, then adds each group's counts to the total.
#include "kernel.h"

KERNEL(histogram, const uint8_t *Bytes, unsigned *Counts) {
  slm_init<256 * 4>();
  const unsigned Share = thread() % 16 * 64;
  slm_block_store(Share, simd<unsigned, 16>(0));
  barrier();
  for (int At = 0; At < 256; At += 16) {
    const simd<unsigned, 16> Bins =
        simd<uint8_t, 16>(Bytes + thread() * 256 + At);
    slm_atomic_update<atomic_op::inc, unsigned, 16>(Bins * 4);
  }
  barrier();
  atomic_update<atomic_op::add>(Counts, simd<unsigned, 16>(Share, 4),
                                slm_block_load<unsigned, 16>(Share));
}
