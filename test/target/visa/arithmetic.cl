// What folds into one instruction, and which targets have it.
// RUN: %kernelcc %s -target gen12 --emit=visa --simd=16 -o - | FileCheck %s --check-prefixes=CHECK,GEN12
// RUN: %kernelcc %s -target xe-hpg --emit=visa --simd=16 -o - | FileCheck %s --check-prefixes=CHECK,HPG

// CHECK-LABEL: .kernel "floats"
// CHECK:       mad.sat (M1, 16) {{.*}} (-){{[^ ]*}} (abs)
// CHECK-NOT:   {{^ +(min|max|mov) }}
kernel void floats(global float2 *p, global float *out, float k) {
  float2 x = p[get_local_id(0)];
  out[get_local_id(0)] = clamp(fma(-x.x, fabs(x.y), k), 0.0f, 1.0f);
}

// CHECK-LABEL: .kernel "integers"
// GEN12-NOT:   {{^ +(bfn|add3)}}
// HPG:         bfn.x{{[0-9a-f]+}} (M1, 16)
// CHECK:       rol (M1, 16) {{.*}} 0x7:ud
// HPG:         add3 (M1, 16)
// GEN12-NOT:   {{^ +(bfn|add3)}}
kernel void integers(global uint4 *p, global uint *out) {
  uint4 v = p[get_local_id(0)];
  out[get_local_id(0)] = rotate((v.x & v.y) | (~v.x & v.z), 7u) + v.w + v.y;
}

// CHECK-LABEL: .kernel "division"
// GEN12:       div (M1, 16)
// HPG-NOT:     div (
// HPG:         inv (M1, 16)
kernel void division(global uint *p, uint n) { p[get_local_id(0)] = n / p[get_local_id(0)]; }

// Uniform work is done once, and a byte of a word is a region.
// CHECK-LABEL: .kernel "regions"
// CHECK:       mul (M1_NM, 1) {{.*}} {{[ab]}}_{{.*}} {{[ab]}}_
// CHECK:       add (M1, 16) {{.*}}_ub(0,2)<4;1,0>
kernel void regions(global uint *p, uint a, uint b) {
  p[get_local_id(0)] = (p[get_local_id(0)] >> 16 & 255) + (a * b);
}
