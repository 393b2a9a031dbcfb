// RUN: %kernelcc %s -target gen12 --emit=zebin -o %t.gen12
// RUN: %kernelcc %s -target xe-hpc --emit=zebin -o %t.hpc

// RUN: for module in %t.gen12 %t.hpc; do kernelcc-run $module shuffles --global 16 --local 16 \
// RUN:   'int[16]' 'long[16]' 'short[16]' | FileCheck %s --match-full-lines --check-prefix=SHUFFLE || exit; done
// SHUFFLE: down: 3 4 5 6 7 8 9 10 11 12 13 14 15 100 101 102
// SHUFFLE: up: -14 -15 0 1 2 3 4 5 6 7 8 9 10 11 12 13
// SHUFFLE: swapped: -1 0 -3 -2 -5 -4 -7 -6 -9 -8 -11 -10 -13 -12 -15 -14
__attribute__((intel_reqd_sub_group_size(16))) kernel void
shuffles(global int *down, global long *up, global short *swapped) {
  int id = get_sub_group_local_id();
  down[id] = intel_sub_group_shuffle_down(id, id + 100, 3);
  up[id] = intel_sub_group_shuffle_up((long)-id, (long)id, 2);
  swapped[id] = intel_sub_group_shuffle_xor((short2)(id, -id), 1).y;
}

// RUN: for module in %t.gen12 %t.hpc; do kernelcc-run $module blocks --global 16 --local 16 \
// RUN:   'uint[]:1..32' 'ushort[16]' | FileCheck %s --match-full-lines --check-prefix=BLOCK || exit; done
// BLOCK: out: 117 218 319 420 521 622 723 824 925 1026 1127 1228 1329 1430 1531 1632
__attribute__((intel_reqd_sub_group_size(16))) kernel void
blocks(global const uint *in, global ushort *out) {
  uint2 pair = intel_sub_group_block_read2(in);
  intel_sub_group_block_write_us(out, pair.x * 100 + pair.y);
}

#ifdef cl_intel_subgroup_2d_block_io
// Two rows of A, from its third on, times 16 columns of B, from its fifth on.
// RUN: kernelcc-run %t.hpc product --global 16 --local 16 'uchar[256]:1..7' \
// RUN:   'uchar[2048]:0..66' 'int[32]' | FileCheck %s --match-full-lines --check-prefix=PRODUCT
// PRODUCT: c: 4979 4707 4502 4632 4293 4021 4151 4214 3875 4005 4001 4064 4194 4123 4119 4249 5926 5591 5323 5457 5524 5189 5323 5323 5390 5524 5457 5457 5591 5457 5390 5524
__attribute__((intel_reqd_sub_group_size(16))) kernel void
product(global uchar *a, global uchar *b, global int *c) {
  ushort2 rows;
  uint8 columns;
  intel_sub_group_2d_block_prefetch_8b_2r32x1c(a, 64, 4, 64, (int2)(0, 2));
  intel_sub_group_2d_block_read_8b_2r32x1c(a, 64, 4, 64, (int2)(0, 2), (ushort *)&rows);
  intel_sub_group_2d_block_read_transform_8b_32r16x1c(b, 64, 32, 64, (int2)(4, 0), (uint *)&columns);
  int2 sums = intel_sub_group_u8_u8_matrix_mad_k32(rows, columns, (int2)(0, 1000));
  intel_sub_group_2d_block_write_32b_2r16x1c(c, 64, 2, 64, (int2)(0, 0), (uint *)&sums);
}
#endif
