// RUN: %kernelcc %s -target vulkan -cl-std=CL2.0 -o %t.spv
// RUN: (kernelcc-run %t.spv facts 'int[6]' image2d_array:3x2x4:RG:SNORM_INT16 image1d_buffer:5:R:FLOAT && \
// RUN:  kernelcc-run %t.spv negate --global 2 image1d:2:R:SIGNED_INT32:3,-4 && \
// RUN:  for s in nearest,clamp_to_edge linear,clamp_to_edge normalized,nearest,repeat; do \
// RUN:    kernelcc-run %t.spv volume 'float[3]' image3d:3x1x2:R:FLOAT:1..6 image2d:2x1:R:FLOAT:10,20 sampler:$s || exit 1; done && \
// RUN:  kernelcc-run %t.spv layers --global 2 image1d_array:3x2:R:UNSIGNED_INT8:1..6 image2d:2x1:R:UNSIGNED_INT32 && \
// RUN:  kernelcc-run %t.spv either 'float[2]' --global 2 image2d:1x1:R:FLOAT:1 image2d:1x1:R:FLOAT:2 \
// RUN: ) | FileCheck %s

// CHECK: out: 3 2 4 1 1 5
kernel void facts(global int *out, read_only image2d_array_t a,
                  write_only image1d_buffer_t b) {
  out[0] = get_image_width(a);
  out[1] = get_image_height(a);
  out[2] = get_image_array_size(a);
  out[3] = get_image_channel_order(a) == CLK_RG;
  out[4] = get_image_channel_data_type(a) == CLK_SNORM_INT16;
  out[5] = get_image_width(b);
}

// CHECK: image: -3 4
kernel void negate(read_write image1d_t image) {
  int x = get_global_id(0);
  write_imagei(image, x, -read_imagei(image, x));
}

// Vulkan samples a volume only at normalised coordinates.
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
// CHECK: out: 5 20 6
// CHECK: out: 4.5 15 6
// CHECK: out: 4 10 6
kernel void volume(global float *out, read_only image3d_t v,
                   read_only image2d_t flat, sampler_t s) {
  out[0] = read_imagef(v, s, (float4)(1, 0.5f, 1.5f, 0)).x;
  out[1] = read_imagef(flat, s, (float2)(1, 0.5f)).x;
  out[2] = read_imagef(v, edge, (int4)(7, 0, 1, 0)).x;
}

// CHECK: to: 3 6
kernel void layers(read_only image1d_array_t from, write_only image2d_t to) {
  int x = get_global_id(0);
  write_imageui(to, (int2)(x, 0), read_imageui(from, edge, (int2)(2, x)));
}

// The two reads must not be merged into one read of a chosen image.
// CHECK: out: 2 1
kernel void either(global float *out, read_only image2d_t a,
                   read_only image2d_t b) {
  int x = get_global_id(0);
  out[x] = x ? read_imagef(a, edge, (int2)0).x : read_imagef(b, edge, (int2)0).x;
}
