// Intel's declarations arrive with the first file that needs them, which must
// not undo a pragma that came before.
// RUN: printf 'half swap(half x) { return intel_%%s(x, 1); }\n' sub_group_shuffle_xor > %t.h
// RUN: %kernelcc %s -target gen12 -DHEADER='"%t.h"' --emit=llvm -S -o - | FileCheck %s
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include HEADER

// CHECK: call {{.*}}half @{{.*}}shuffle_xorDhj(
kernel void k(global half *p) { *p = swap(*p); }
