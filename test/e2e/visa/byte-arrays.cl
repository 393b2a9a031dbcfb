// Bytes take two bytes in registers, so these arrays fill them all at SIMD16.
// RUN: for options in gen12 'gen12 --simd=16' xe-hpc; do \
// RUN:   %kernelcc %s -w -target $options --emit=zebin -o %t.zebin && \
// RUN:   kernelcc-run %t.zebin k --global 4 'uint[]:0..3' uint:64 | FileCheck %s || exit 1; done
// CHECK: out: 100 2 100 4

// RUN: %kernelcc %s -target gen12 --emit=visa --simd=16 -Rpass=promote-arrays -o %t.visaasm 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PACKED
// PACKED: is kept in 64 registers

kernel void k(global uint *out, uint n) {
  uint id = out[get_global_id(0)];
  uchar one[64], other[64];
  for (uint i = 0; i < n; ++i)
    one[i] = i, other[i] = i + 1;
  uchar *chosen = id & 1 ? one : other;
  chosen[id] = 100;
  out[id] = other[id];
}
