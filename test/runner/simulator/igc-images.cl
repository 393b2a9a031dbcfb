// Images and samplers, as Intel's compiler addresses them.

// RUN: %ocloc -file %s -device tgllp -output %t.gen12
// RUN: %ocloc -file %s -device acm-g10 -output %t.hpg

// DEFINE: %{row} = --global 5 image2d:4x1:R:FLOAT:1,2,3,4
// DEFINE: %{run} = { \
// DEFINE:   kernelcc-run $module samples %{row} sampler:clamp 'float[]:-0.5,0,1.9,3.5,4' && \
// DEFINE:   kernelcc-run $module samples %{row} sampler:clamp_to_edge,linear 'float[]:-3,0.5,1,2.75,9' && \
// DEFINE:   kernelcc-run $module samples %{row} sampler:normalized,repeat 'float[]:-0.1,0,0.6,1.3,2' && \
// DEFINE:   kernelcc-run $module samples %{row} sampler:normalized,mirrored_repeat 'float[]:-0.1,0.9,1.1,1.6,2.1' && \
// DEFINE:   kernelcc-run $module integers image2d:1x1:RG:SIGNED_INT8:-3,4 sampler:clamp 'int4[2]' && \
// DEFINE:   kernelcc-run $module convert --global 2 image2d:2x1:RGBA:FLOAT:1,0.5,-1,2,0,0.2,0.4,nan \
// DEFINE:     image2d:2x1:BGRA:UNORM_INT8 && \
// DEFINE:   kernelcc-run $module volumes image3d:2x2x2:R:FLOAT:1..8 image2d_array:1x1x3:R:HALF_FLOAT:5,6,7 \
// DEFINE:     'float[4]'; } | FileCheck %s --match-full-lines

// RUN: module=%t.gen12; %{run}
// RUN: module=%t.hpg; %{run}

// CHECK:      x: 0 1 2 4 0
// CHECK-NEXT: x: 1 1 1.5 3.25 4
// CHECK-NEXT: x: 4 1 3 2 1
// CHECK-NEXT: x: 1 4 4 2 1
kernel void samples(read_only image2d_t image, sampler_t sampler,
                    global float *x) {
  uint i = get_global_id(0);
  x[i] = read_imagef(image, sampler, (float2)(x[i], 0.5f)).x;
}

// CHECK-NEXT: out: -3,4,0,1 0,0,0,1
kernel void integers(read_only image2d_t image, sampler_t sampler,
                     global int4 *out) {
  out[0] = read_imagei(image, sampler, (float2)(0.5f, 0.5f));
  out[1] = read_imagei(image, sampler, (float2)(1.5f, 0.5f));
}

// CHECK-NEXT: to: 0,128,255,255 102,51,0,0
kernel void convert(read_only image2d_t from, write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), 0);
  write_imagef(to, at, read_imagef(from, at));
}

// CHECK-NEXT: out: 4.5 6 7 3
kernel void volumes(read_only image3d_t cube, read_only image2d_array_t layers,
                    global float *out) {
  const sampler_t Linear = CLK_NORMALIZED_COORDS_TRUE |
                           CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  out[0] = read_imagef(cube, Linear, (float4)0.5f).x;
  out[1] = read_imagef(cube, (int4)(1, 0, 1, 0)).x;
  out[2] = read_imagef(layers, Linear, (float4)(0.5f, 0.5f, 1.7f, 0)).x;
  out[3] = get_image_array_size(layers);
}

// RUN: not kernelcc-run %t.gen12 convert --global 3 image2d:3x1:R:FLOAT image2d:2x1:R:FLOAT 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE:      out-of-bounds write to pixel (2, 0, 0) of argument 1 'to', which is 2x1
// OUTSIDE-NEXT: in work-item (2, 0, 0)
