// One kernel has no set of arguments, so a data buffer would have two set
// numbers. The table is built into the code instead, once for each type.
// RUN: %kernelcc %s -target vulkan -Werror -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CODE --implicit-check-not=ConstantData
// RUN: kernelcc-run %t.spv look --global 2 'uint2[2]' | FileCheck %s
// CODE-COUNT-2: OpVariable {{.*}} Private
// CHECK: out: 513,2 1027,3

constant uchar table[] __attribute__((aligned(2))) = {1, 2, 3, 4, 5};

kernel void idle(void) {}

kernel void look(global uint2 *out) {
  int id = get_global_id(0);
  out[id] = (uint2)(((constant ushort *)table)[id], table[id + 1]);
}
