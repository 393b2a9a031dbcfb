// memmove finds its direction when a pointer comes from memory: within two
// arguments that are one buffer, and between a generic and a local pointer.
// RUN: for options in 'gen12 -O0' gen12 'vulkan -O0' vulkan vulkan-mobile 'gen12 --emit=zebin' \
// RUN:   'xe-hpc -O0 --emit=zebin'; do %kernelcc %s -cl-std=CL3.0 -w -target $options -o %t.bin && \
// RUN:   kernelcc-run %t.bin k 'int[]:0..23' same:0 uint:12 | FileCheck %s || exit 1; done

// CHECK: out: 0 0 1 2 5 6 7 7 8 8 9 10 13 14 15 15 16 16 17 18 21 22 23 23

kernel void k(global int *out, global int *same, uint n) {
  global int *volatile one = out, *volatile other = same;
  __builtin_memmove(out + 1, other, n);
  __builtin_memmove(out + 4, other + 5, n);
  __builtin_memmove(same + 9, one + 8, n);
  __builtin_memmove(same + 12, one + 13, n);

  local int tile[8];
  int *volatile anywhere = tile;
  for (int i = 0; i < 8; ++i)
    tile[i] = out[16 + i];
  __builtin_memmove(tile + 1, anywhere, n);
  __builtin_memmove(anywhere + 4, tile + 5, n);
  for (int i = 0; i < 8; ++i)
    out[16 + i] = tile[i];
}
