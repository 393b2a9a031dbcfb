// RUN: %kernelcc %s -target gen12 --emit=llvm -S -o - | FileCheck %s
// RUN: %kernelcc %s -target gen12 -o %t.spv
// RUN: kernelcc-run %t.spv k 'float2[]:48,0.25' 'int2[2]' | FileCheck %s --check-prefix=RESULT
// CHECK:     call {{.*}}@_Z5frexpDv2_fPDv2_i(
// CHECK-NOT: load {{.*}}addrspace(1)
// RESULT:      x: 0.75,0.5
// RESULT-NEXT: exponents: 6,-1 7,0
kernel void k(global float2 *x, global int2 *exponents) {
  float2 fraction = frexp(*x, exponents);
  exponents[1] = exponents[0] + 1;
  *x = fraction;
}

// RUN: kernelcc-run %t.spv powers 'float2[]:4,16,0,0' | FileCheck %s --check-prefix=POWERS
// CHECK-LABEL: @powers
// CHECK:       call {{.*}}native_log2
// CHECK-NOT:   call {{.*}}native_log2
// POWERS: x: 2,4 16,256
kernel void powers(global float2 *x) {
  x[1] = round(native_powr(x[0], 2.0f));
  x[0] = round(native_powr(x[0], 0.5f));
}

// RUN: spirv-val %t.spv
// RUN: kernelcc-run %t.spv narrow 'char[2]' int:300 | FileCheck %s --check-prefix=NARROW
// CHECK-LABEL: @narrow
// CHECK:       call {{.*}}@_Z16convert_char_sati(
// NARROW: out: 127 44
kernel void narrow(global char *out, int x) {
  out[0] = convert_char_sat_rtp(x);
  out[1] = convert_char_rtz(x);
}
