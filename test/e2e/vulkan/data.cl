// RUN: %kernelcc %s -target vulkan -cl-std=CL2.0 -o %t.spv
// RUN: echo '{"launches": [' > %t.json
// RUN: echo '{"kernel": "count", "global": [4], "args": [{"buffer": 4}]},' >> %t.json
// RUN: echo '{"kernel": "total", "global": [1], "args": [{"buffer": 4, "output": "%basename_t.out"}]}]}' >> %t.json
// RUN: kernelcc-run %t.spv %t.json
// RUN: od -An -td4 $(dirname %t)/%basename_t.out | FileCheck %s

constant uchar steps[] = {1, 2, 3, 4, 5};
global int sum = 100;

kernel void count(global int *out) { atomic_add(&sum, steps[get_global_id(0)]); }

// CHECK: 110
kernel void total(global int *out) { *out = sum; }
