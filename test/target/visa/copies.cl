// Phis, payloads and updates of arrays need no moves.
// RUN: %kernelcc %s -target gen12 --emit=visa --simd=16 -o - | FileCheck %s

// CHECK-LABEL: .kernel "loop"
// CHECK:       [[LOOP:do_body_[0-9]+L]]:
// CHECK-NOT:   mov (M1, 16)
// CHECK:       goto (M1, 16) [[LOOP]]
// CHECK-NOT:   mov (M1, 16)
// CHECK:       scatter4_scaled.RGBA
kernel void loop(global float4 *p) {
  uint id = get_local_id(0);
  float4 x = p[id] + 1;
  do
    x = x * x + x;
  while (x.x < 100);
  p[id] = x;
}

// A typed write takes 8 lanes at a time, so its texels are computed that way.
// CHECK-LABEL:   .kernel "texels"
// CHECK:         load_lz.RGBA (M1, 16)
// CHECK-COUNT-8: mul (M{{[13]}}, 8)
// CHECK-NOT:     mov (
// CHECK:         scatter4_typed.RGBA (M3, 8)
kernel void texels(read_only image2d_t in, write_only image2d_t out, float k) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, at, read_imagef(in, at) * k);
}

// CHECK-LABEL: .kernel "array"
// CHECK-NOT:   SpillMemOffset
// CHECK:       addr_add (M1_NM, 1) [[ONE:[a-z_0-9]+]](0)<1> &[[ARRAY:[a-z_0-9]+]]
// CHECK-NEXT:  mov (M1, 16) r[[[ONE]](0),0]<1>:d
// CHECK-NOT:   mov (M1, 16)
// CHECK:       addr_add (M1_NM, 16) [[EACH:[a-z_0-9]+]](0)<1> &[[ARRAY]]
// CHECK-NEXT:  mov (M1, 16) {{.*}} r[[[EACH]](0),0]<1,0>:d
kernel void array(global int *p, int n) {
  int id = get_global_id(0), a[12];
  for (int i = 0; i < n; ++i)
    a[i] = i ^ id;
  p[id] = a[p[id]];
}

// The finalizer can't take an address for each 64-bit element.
// RUN: %kernelcc %s -target xe-hpc --emit=visa --kernel=longs -o - | FileCheck %s --check-prefix=LONGS
// LONGS-COUNT-2: mov (M1, 16) {{.*}}<2> r[{{.*}}]<1,0>:ud
kernel void longs(global long8 *p, global long *out) {
  int id = get_global_id(0);
  out[id] = (p[id] + 1)[id] + (p[id] + 1)[id / 2];
}
