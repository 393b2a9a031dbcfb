// Work-items take different ways through the loop, and must meet at its barriers.
// RUN: %kernelcc %s -target vulkan -o %t.spv
// RUN: kernelcc-run %t.spv rotate --global 16 --local 16 'int[]:0..15' int:3 | FileCheck %s
// CHECK: data: 3 4 5 6 7 8 9 10 11 12 13 14 15 0 1 2

kernel void rotate(global int *data, int rounds) {
  local int ring[16];
  int id = get_local_id(0), x = data[id];
  for (int round = 0; round < rounds; round++) {
    if (id & 1) {
      for (int i = 0; i < id; i++)
        if (data[i] == x) {
          ring[id] = data[i];
          goto meet;
        }
    }
    ring[id] = x;
  meet:
    barrier(CLK_LOCAL_MEM_FENCE);
    x = ring[(id + 1) % 16];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  data[id] = x;
}
