// DEFINE: %{plugin} = %build/bin/kernelcc-plugin.so
// DEFINE: %{clang} = clang-19 --target=spir64 -S -emit-llvm %s
// DEFINE: %{opt} = opt-19 -load-pass-plugin=%{plugin} %t.ll -S
// RUN: %{clang} -O2 -o %t.ll
// RUN: FileCheck %s --check-prefix=STOCK < %t.ll
// STOCK-COUNT-4: load i64,

// A pass does in opt what it does in kernelcc-opt, and in clang's pipeline too.
// RUN: %{opt} -passes=vectorize-slp,sink-code -o %t.plugin.ll
// RUN: kernelcc-opt %t.ll -S -passes=vectorize-slp,sink-code | diff - %t.plugin.ll
// RUN: FileCheck %s < %t.plugin.ll
// RUN: %{clang} -O2 -fpass-plugin=%{plugin} -o - | FileCheck %s
// CHECK: load <{{[24]}} x i64>

// The target decides the widths.
// RUN: %{opt} -passes='function(legalize-integers)' | FileCheck %s --check-prefix=WIDE
// RUN: %{opt} -kernelcc-target=vulkan-mobile -passes='function(legalize-integers)' | not grep 'mul.* i64'
// RUN: %{clang} -O2 -fplugin=%{plugin} -fpass-plugin=%{plugin} -mllvm -kernelcc-target=vulkan-mobile \
// RUN:   -mllvm -kernelcc-passes=legalize-integers -o - | not grep 'mul.* i64'
// WIDE: mul {{.*}}i64

// sink-code needs uniformity, which only a pass of the module is given.
// DEFINE: %{sink} = opt-19 -load-pass-plugin=%{plugin} %S/Inputs/sinkable.ll -S
// RUN: %{sink} -passes=sink-code | grep -A1 write: | grep mul
// RUN: not %{sink} -passes='function(sink-code)' 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: {{.*}}needs kernelcc's uniformity information
// RUN: not %{opt} -kernelcc-target=gen13 -passes=sink-code 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown target 'gen13'
// RUN: not %{opt} -mtriple=x86_64 -passes=sink-code 2>&1 | FileCheck %s --check-prefix=TRIPLE
// TRIPLE: error: {{.*}}need IR for spir or spir64

kernel void scale(global long *restrict out, global long *restrict in, long by) {
  out[0] = in[0] * by;
  out[1] = in[1] * by;
  out[2] = in[2] * by;
  out[3] = in[3] * by;
}
