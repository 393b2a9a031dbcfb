// Hints past the limits are dropped, and the loops still run.
// RUN: %kernelcc %s -target gen12 -Rpass=loop-unroll -Rpass-missed=bound-unrolling \
// RUN:   --emit=llvm -S -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=remark
// RUN: FileCheck %s --check-prefix=IR --implicit-check-not=unroll.count < %t.ll
// IR: "llvm.loop.unroll.disable"
// RUN: for target in gen12 vulkan 'gen12 --emit=zebin'; do \
// RUN:   %kernelcc %s -target $target -o %t.bin && \
// RUN:   kernelcc-run %t.bin k 'uint[4]' uint:3 | FileCheck %s --check-prefix=RESULT || exit 1; done
// RESULT: out: 3 5000 9 3

kernel void k(volatile global uint *out, uint n) {
  // CHECK-DAG: .cl:[[@LINE+2]]:3: remark: not unrolled: 1000000 copies of {{[0-9]+}} instructions
#pragma unroll 1000000
  for (uint i = 0; i < n; ++i)
    ++out[0];
  // CHECK-DAG: .cl:[[@LINE+2]]:3: remark: not unrolled: 5000 copies
#pragma clang loop unroll(full)
  for (uint i = 0; i < 5000; ++i)
    ++out[1];
  // Each count is allowed, but not their product.
  // CHECK-DAG: .cl:[[@LINE+2]]:3: remark: not unrolled: 4000 copies
#pragma unroll 4000
  for (uint i = 0; i < n; ++i)
    // CHECK-DAG: .cl:[[@LINE+2]]:5: remark: unrolled loop by a factor of 64
#pragma unroll 64
    for (uint j = 0; j < n; ++j)
      ++out[2];
  // CHECK-DAG: .cl:[[@LINE+2]]:3: remark: completely unrolled loop with 3 iterations
#pragma unroll 1000000
  for (uint i = 0; i < 3; ++i)
    ++out[3];
}
