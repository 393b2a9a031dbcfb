// Each work-item keeps its own lane of a shared vector across a barrier.
// RUN: %kernelcc %s -target gen12 -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Dynamic
// RUN: kernelcc-run %t.spv k --global 4 --local 4 'int[4]' 'int[4]' \
// RUN:   'int[]:2,0,3,1' int8:1,2,3,4,5,6,7,8 int:9 \
// RUN:   | FileCheck %s --check-prefix=RESULT

// RESULT: read: 23 1 34 12
// RESULT: written: 12 92 12 19

kernel void k(global int *read, global int *written, global int *lanes,
              int8 shared, int x) {
  int id = get_local_id(0), lane = lanes[id];
  int mine = shared[lane];
  int8 changed = shared;
  changed[lane] = x;
  // A vector that differs between work-items is indexed as it is.
  // CHECK: OpVectorExtractDynamic
  int own = (shared + lanes[id] - 1)[x - 9];
  barrier(CLK_LOCAL_MEM_FENCE);
  read[id] = 10 * own + mine;
  written[id] = 10 * changed.s0 + changed.s1;
}
