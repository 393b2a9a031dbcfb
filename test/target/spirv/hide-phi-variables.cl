// Each work-item keeps its own array, though a phi chooses it after a barrier.
// RUN: %kernelcc %s -target gen12 -w --emit=llvm -S -o - | FileCheck %s
// RUN: %kernelcc %s -target gen12 -w -o %t.spv
// RUN: kernelcc-run %t.spv k --global 4 --local 4 'uint[4]' uint:3 \
// RUN:   | FileCheck %s --check-prefix=RESULT

// CHECK: store volatile ptr %b, ptr [[SLOT:%[0-9]+]]
// CHECK: [[B:%[0-9]+]] = load volatile ptr, ptr [[SLOT]]
// CHECK: phi ptr {{.*}}[ [[B]], %entry ]
// RESULT: out: 100 1101 2102 3103

kernel void k(global uint *out, uint n) {
  uint id = get_global_id(0), a[200], b[200], *p = b;
  for (uint i = 0; i < n; ++i)
    a[i] = b[i] = id;
  for (uint round = 0; round < n; ++round) {
    p = a;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  p[n - 1] = 100 + id;
  out[id] = a[n - 1] + b[n - 1] * 1000;
}
