// A module declares only what it uses, and -g only adds to it.
// RUN: %kernelcc %s -target vulkan1.3 -o %t.spv
// RUN: spirv-val --target-env vulkan1.3 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpCapability --implicit-check-not=OpExtension --implicit-check-not=OpLine
// RUN: %kernelcc %s -target vulkan1.3 -g -o %t.g.spv
// RUN: spirv-val --target-env vulkan1.3 %t.g.spv
// RUN: spirv-dis %t.g.spv | FileCheck %s --check-prefix=LINES
// RUN: for m in %t.spv %t.g.spv; do spirv-dis $m | grep -o 'Op[A-Za-z]*' | grep -vE 'Op(Line|Name|String)' > $m.txt; done
// RUN: diff %t.spv.txt %t.g.spv.txt

// RUN: %kernelcc /dev/null -x cl -target vulkan -o %t.empty.spv
// RUN: spirv-val --target-env vulkan1.2 %t.empty.spv

// CHECK: Version: 1.6
// CHECK: OpCapability Shader
// CHECK: OpCapability Int8
// CHECK: OpExecutionMode %{{.*}} LocalSize 4 2 1
// CHECK-DAG: OpDecorate %{{.*}} NonWritable
// CHECK-DAG: OpDecorate %{{.*}} Aliased
// CHECK-DAG: OpDecorate %{{.*}} NoContraction
__attribute__((reqd_work_group_size(4, 2, 1))) kernel void
scale(global float *out, global const uchar *restrict in, float by) {
  // LINES: OpLine %{{[0-9]+}} [[@LINE+1]] {{[0-9]+}}
  out[get_global_id(0)] = in[get_global_id(0)] * by;
}
