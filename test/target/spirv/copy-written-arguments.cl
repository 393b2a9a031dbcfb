// A work-item that writes to a struct argument changes only its own copy.
// RUN: %kernelcc %s -target gen12 --emit=llvm -S -o - | FileCheck %s
// RUN: for options in 'gen12 -O0' gen12 vulkan 'gen12 --emit=zebin'; do \
// RUN:   %kernelcc %s -target $options -o %t.bin && \
// RUN:   kernelcc-run %t.bin writes --global 4 --local 4 'int[4]' int:1/int:1/int:2/int:3/int:4 \
// RUN:   | FileCheck %s --check-prefix=RESULT || exit 1; done
// RESULT: out: 13 13 3 3

typedef struct { int chosen, terms[4]; } Sum;

// CHECK-LABEL: @writes(
// CHECK: %s.copy = alloca %struct.Sum
// CHECK: call void @llvm.memcpy{{.*}}(ptr align 8 %s.copy, ptr align 4 %s, i64 20,
kernel void writes(global int *out, Sum s) {
  s.terms[get_global_id(0)] += 10;
  out[get_global_id(0)] = s.terms[0] + s.terms[s.chosen];
}

// CHECK-LABEL: @reads(
// CHECK-NOT: alloca
kernel void reads(global int *out, Sum s) { *out = s.terms[s.chosen]; }
