// Once the dead cases are gone, a cycle of phis for `x` has no defined value.
// RUN: %kernelcc %s -w -target gen12 -O0 --emit=zebin -o %t.zebin
// RUN: kernelcc-run %t.zebin k --global 4 'uint[]:4..7' uint:3 | FileCheck %s
// CHECK: out: 13 14 15 16

kernel void k(global uint *out, uint n) {
  uint id = get_global_id(0), x = out[id], fuel = 0;
  if (n & 2)
    goto two;
one:;
two:
  switch (6) {
  case 0:
  case 5:
    x = out[9];
  case 1:
    if (n & 1 && n & 8)
      goto four;
  three:;
  four:
    if (++fuel < 9 && id & 2)
      goto three;
    break;
  default:;
  }
  if (++fuel < 9 && n)
    goto one;
  out[id] = x + fuel;
}
