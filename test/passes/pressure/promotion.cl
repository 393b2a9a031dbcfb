// Pressure decides whether an array that fits its own budget is promoted.
// RUN: %kernelcc %s -target gen12 --emit=llvm -o %t -Rpass=promote-arrays 2>&1 | FileCheck %s
// RUN: %kernelcc %s -target xe-hpg --emit=llvm -o %t -Werror

kernel void roomy(volatile global int16 *data, int i) {
  // CHECK: remark: 'table' is kept in 64 registers
  int table[32];
  for (int n = 0; n < 32; ++n)
    table[n] = data[n].x;
  data[0].x = table[i];
}

kernel void crowded(volatile global int16 *data, int i) {
  volatile global int16 *own = data + get_global_id(0);
  int16 a = own[0], b = own[1], c = own[2], d = own[3], e = own[4], f = own[5];
  // CHECK: warning: 'table' stays in memory: it needs 32 registers at SIMD8, and other values take {{[0-9]+}} of the budget of 116
  int table[32];
  for (int n = 0; n < 32; ++n)
    table[n] = data[n].x;
  data[0].x = table[i];
  own[0] = a, own[1] = b, own[2] = c, own[3] = d, own[4] = e, own[5] = f;
}
