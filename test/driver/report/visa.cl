// RUN: %kernelcc %s -target gen12 --emit=zebin -o %t.plain
// RUN: %kernelcc %s -target gen12 --emit=zebin -o %t.zebin --report --report=%t.json -Wno-array-in-memory -Werror=spill | FileCheck %s --check-prefix=TABLE
// RUN: cmp %t.plain %t.zebin
// RUN: FileCheck %s < %t.json

// TABLE:      kernel SIMD GRFs peak spill B private B local B instructions messages
// TABLE-NEXT: k        32  128 {{[1-9][0-9]?}} 0   1024     256 {{[1-9][0-9]+ [1-9][0-9]?$}}

kernel void k(global float *data, int n) {
  local float shared[64];
  float own[256];
  for (int i = 0; i < n; ++i)
    own[i] = data[i];
  // CHECK:      "rndd (M1,
  // CHECK:      "line": [[#@LINE+2]],
  // CHECK-NEXT: "registers": {{[1-9]}}
  shared[get_local_id(0)] = floor(own[get_global_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = shared[n];
}
