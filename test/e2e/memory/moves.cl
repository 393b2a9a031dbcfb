// memmove between address spaces, of a length that is known and one that isn't.
// RUN: for options in 'gen12 -O0' gen12 'vulkan -O0' vulkan 'gen12 --emit=zebin'; do \
// RUN:   for length in n 8; do %kernelcc %s -cl-std=CL3.0 -w -DBYTES=$length -target $options -o %t.bin && \
// RUN:   kernelcc-run %t.bin k 'int[12]' uint:8 | FileCheck %s || exit 1; done; done
// RUN: %kernelcc %s -cl-std=CL3.0 -DBYTES=n -target gen12 -O0 --emit=llvm -S -o - \
// RUN:   | FileCheck %s --check-prefix=IR

// CHECK: out: 1 2 5 6 1 1 2 0 6 7 0 0
// IR: call void @llvm.memcpy.p1.p0
// IR: call void @llvm.memcpy.p1.p2
// IR: call void @llvm.memmove.p4.p4
// IR: call void @llvm.memcpy.p4.p2

constant int table[] = {5, 6, 7};

kernel void k(global int *out, uint n) {
  int own[2];
  own[0] = 1, own[1] = 2;
  __builtin_memmove(out, own, BYTES);
  __builtin_memmove(out + 2, table, BYTES);
  __builtin_memmove(out + 4, out, BYTES);
  int *either = n ? (int *)out : (int *)own;
  __builtin_memmove(out + 5, either + 4 * !!n, BYTES);
  __builtin_memmove(n ? (int *)out + 8 : (int *)own, table + 1, BYTES);
}
