// RUN: %kernelcc %s -target vulkan1.2 -o %t.a.spv
// RUN: %kernelcc %s -target vulkan-mobile -o %t.b.spv
// RUN: for m in %t.a.spv %t.b.spv; do \
// RUN:   (kernelcc-run $m divide --global 3 'float[]:3e38,1,-inf' 'float[]:3e38,4,2e38' && \
// RUN:    kernelcc-run $m nans 'int[6]' float:nan float:1 && \
// RUN:    kernelcc-run $m exact 'float[1]' float:1e8 float:1 && \
// RUN:    kernelcc-run $m integers 'int[4]' int:-7 int:3 int:0 && \
// RUN:    kernelcc-run $m wide 'int16[]:1..16' int:13) | FileCheck %s || exit 1; done

// CHECK: x: 1 0.25 -inf
kernel void divide(global float *x, global const float *y) {
  x[get_global_id(0)] /= y[get_global_id(0)];
}

// CHECK: out: 0 1 1 0 1 1
kernel void nans(global int *out, float nan, float one) {
  out[0] = nan < one;
  out[1] = !(nan >= one);
  out[2] = nan != nan;
  out[3] = isordered(one, nan);
  out[4] = fmin(nan, one);
  out[5] = fmax(one, nan);
}

// A driver that may rearrange this gives 1.
// CHECK: out: 0
kernel void exact(global float *out, float large, float small) {
  *out = (large + small) - large;
}

// CHECK: out: -1 30 32 30
kernel void integers(global int *out, int x, int y, int zero) {
  out[0] = x % y;
  out[1] = clz(y);
  out[2] = clz(zero);
  out[3] = popcount(x);
}

// CHECK: v: 16,15,14,13,12,11,10,9,9,10,11,12,13,-1,15,16
kernel void wide(global int16 *v, int lane) {
  int16 x = *v;
  x = x < 9 ? x.sfedcba9876543210 : x;
  x[lane] = any(x > 15) ? -1 : 0;
  *v = x;
}
