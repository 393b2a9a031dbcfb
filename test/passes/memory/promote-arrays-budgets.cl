// Budgets come from the target file: the same array fits the wider registers of
// one target, and not those of another.
// DEFINE: %{compile} = %kernelcc %s --emit=llvm -S -Rpass=promote-arrays -o %t.ll
// RUN: %{compile} -target gen12 2>&1 | FileCheck %s --check-prefixes=CHECK,SMALL
// RUN: FileCheck %s --check-prefix=SMALL-IR --implicit-check-not=alloca < %t.ll
// RUN: %{compile} -target xe-hpc 2>&1 | FileCheck %s --check-prefix=LARGE \
// RUN:   --implicit-check-not=warning
// RUN: FileCheck %s --check-prefix=LARGE-IR --implicit-check-not=alloca < %t.ll
// RUN: %kernelcc %s -target gen12 -Wno-array-in-memory -o %t.spv 2>&1 | count 0

// RUN: printf 'extends: gen12\npasses: {promote-arrays: {force: 1}}\n' > %t.yaml
// RUN: %{compile} -target %t.yaml
// RUN: FileCheck %s --check-prefix=LARGE-IR --implicit-check-not=alloca < %t.ll

// RUN: printf 'extends: gen12\nregisters: {indirect: false}\n' > %t.yaml
// RUN: %{compile} -target %t.yaml -Rpass-missed=promote-arrays 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DIRECT
// DIRECT: 'table' stays in memory: the target can't index registers at run time

// RUN: printf 'extends: xe-hpc\npasses: {promote-arrays: {max-vectors: 3}}\n' > %t.yaml
// RUN: %{compile} -target %t.yaml 2>&1 | FileCheck %s --check-prefix=VECTORS
// VECTORS: 'table' stays in memory: it needs 4 vectors, and the budget for one array is 3

// LARGE-IR: extractelement <16 x i32>

kernel void large(global int *io, int i) {
  // SMALL: budgets.cl:[[@LINE+2]]:{{.*}} warning: 'table' stays in memory: it needs 128 registers at SIMD16, and the budget for one array is 96 [-Warray-in-memory]
  // LARGE: budgets.cl:[[@LINE+1]]:{{.*}} 'table' is kept in 64 registers
  int table[64];
  table[i] = 1;
  io[0] = table[io[0]];
}
// SMALL-IR: %table = alloca [64 x i32]

// CHECK: 'narrow' is kept in 64 registers
__attribute__((intel_reqd_sub_group_size(
#ifdef cl_intel_subgroup_2d_block_io
    16
#else
    8
#endif
    )))
kernel void fewer_lanes(global int *io, int i) {
  int narrow[64];
  narrow[i] = 1;
  io[0] = narrow[io[0]];
}

// Two of the three fit: the one used in a loop, then the first of the equals.
// CHECK: 'hot' is kept in 96 registers
// CHECK: 'first' is kept in 96 registers
// CHECK: warning: 'second' stays in memory: it needs 96 registers at SIMD16, and other arrays take 192 of the budget of 256
// SMALL-IR: %second = alloca [48 x i32]
kernel void ranked(global int *io, int i, int n) {
  int first[48], second[48], hot[48];
  first[i] = second[i] = 1;
  for (int k = 0; k < n; k++)
    hot[io[k]] = k;
  io[0] = first[io[1]] + second[io[2]] + hot[io[3]];
}
