// A local object has one element type, so beside a 64-bit atomic, the narrower
// atomics and stores go through 64-bit words.
// RUN: %kernelcc %s -target vulkan1.2 -o %t.spv
// RUN: kernelcc-run %t.spv k --global 8 --local 8 'ulong[4]' | FileCheck %s
// CHECK: out: 34359738368 28 7 506097522914230528

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

typedef struct {
  ulong wide;
  uint sum, most;
  uchar bytes[8];
} Totals;

kernel void k(global ulong *out) {
  local Totals totals[2];
  uint i = get_local_id(0);
  local Totals *mine = &totals[get_group_id(0)];
  if (i == 0)
    *mine = (Totals){0};
  barrier(CLK_LOCAL_MEM_FENCE);
  atom_add(&mine->wide, 1ul << 32);
  atomic_add(&mine->sum, i);
  atomic_max(&mine->most, i);
  mine->bytes[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = mine->wide;
  out[1] = mine->sum;
  out[2] = mine->most;
  out[3] = *(local ulong *)mine->bytes;
}
