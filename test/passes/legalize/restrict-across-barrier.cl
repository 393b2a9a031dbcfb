// RUN: %kernelcc %s -target gen12 --emit=llvm -S -o - | FileCheck %s
// RUN: %kernelcc %s -target gen12 -o %t.spv
// RUN: kernelcc-run %t.spv k --global 4 --local 4 'int[4]' 'int[]:1..4' local:16 | FileCheck %s --check-prefix=RESULT
// CHECK:     @k(ptr addrspace(1) nocapture {{.*}}%out, ptr addrspace(1) noalias {{.*}}%in, ptr addrspace(3) nocapture
// CHECK:     call {{.*}}barrier
// CHECK:     load i32, ptr addrspace(3)
// RESULT: out: 4 1 2 3
kernel void k(global int *restrict out, global const int *restrict in, local int *restrict shared) {
  int id = get_local_id(0);
  shared[id] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  shared[(id + 1) % 4] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = shared[id];
}
