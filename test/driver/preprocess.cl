// RUN: rm -rf %t && mkdir -p %t/inc && cd %t
// RUN: echo '#define FROM_HEADER 20' > inc/h.h && echo '#define FORCED 300' > forced.h
// RUN: kernelcc %s -target gen12 -E -Iinc -include forced.h -DA=1 -D B -UB -o out.cl
// RUN: FileCheck %s < out.cl
// The result compiles.
// RUN: kernelcc out.cl -target gen12 -o - | spirv-val
// RUN: not kernelcc %s -target gen12 -I inc -include forced.h -DA=1 -Wall -Werror 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WARN
#include "h.h"
#ifdef B
#error B is defined
#endif
kernel void k(global int *p) {
  // WARN: preprocess.cl:[[#@LINE+1]]:7: error: unused variable 'idle' [-Werror,-Wunused-variable]
  int idle;
  // CHECK: *p = 1 + 20 + 300 + 2147483647;
  *p = A + FROM_HEADER + FORCED + INT_MAX;
}
