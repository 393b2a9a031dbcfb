#include "kernel.h"

template <atomic_op Op, class T, class... Values>
void update(T *Word, Values... Operands) {
  atomic_update<Op, T, 1>(Word, simd<unsigned, 1>(0), simd<T, 1>(Operands)...);
}

// LAUNCH: integers 'int[12]:12' 'uint[2]:12'
// CHECK:      {{.*}}: 17 7 11 -3 12 4 13 9 5 5 12 12
// CHECK-NEXT: {{.*}}: 12 4294967293
KERNEL(integers, int *Signed, unsigned *Unsigned) {
  update<atomic_op::add>(Signed, 5);
  update<atomic_op::sub>(Signed + 1, 5);
  update<atomic_op::dec>(Signed + 2);
  update<atomic_op::smin>(Signed + 3, -3);
  update<atomic_op::smax>(Signed + 4, -3);
  update<atomic_op::bit_and>(Signed + 5, 5);
  update<atomic_op::bit_or>(Signed + 6, 5);
  update<atomic_op::bit_xor>(Signed + 7, 5);
  update<atomic_op::xchg>(Signed + 8, 5);
  update<atomic_op::cmpxchg>(Signed + 9, 5, 12);
  update<atomic_op::cmpxchg>(Signed + 10, 12, 5);
  update<atomic_op::load>(Signed + 11);
  update<atomic_op::umin>(Unsigned, -3u);
  update<atomic_op::umax>(Unsigned + 1, -3u);
}

// LAUNCH: floats 'float[4]:2'
// CHECK: {{.*}}: -1.5 2.5 7 8
KERNEL(floats, float *Words) {
  update<atomic_op::fmin>(Words, -1.5f);
  update<atomic_op::fmax>(Words + 1, 2.5f);
  update<atomic_op::fcmpxchg>(Words + 2, 7.f, 2.f);
  update<atomic_op::store>(Words + 3, 8.f);
}

// LAUNCH: lanes 'uint[]:1..8' 'uint[16]'
// CHECK:      {{.*}}: 1 2 9 4 5 6 7 8
// CHECK-NEXT: {{.*}}: 1 2 3 4 5 6 7 8 4 24 0 0 0 0 0 0
KERNEL(lanes, unsigned *Words, unsigned *Out) {
  slm_init<32>();
  const simd<unsigned, 8> Lane(0, 1), Offsets = Lane * 4;
  old::lsc_atomic_update<atomic_op::cmpxchg, unsigned, 8>(
      Words, Offsets, simd<unsigned, 8>(3), simd<unsigned, 8>(9),
      simd_mask<8>(1))
      .copy_to(Out);
  slm_block_store(0, simd<unsigned, 8>(0));
  slm_atomic_update<atomic_op::inc, unsigned, 8>(simd<unsigned, 8>(0),
                                                 Lane < 4);
  slm_atomic_update<atomic_op::add>(simd<unsigned, 8>(4), Lane, Lane != 4);
  slm_block_load<unsigned, 8>(0).copy_to(Out + 8);
}
