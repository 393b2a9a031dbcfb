// RUN: %kernelcc %s -cl-std=CL3.0 -target vulkan1.2 -o %t.spv
// RUN: %kernelcc %s -cl-std=CL3.0 -target gen12 --emit=zebin -o %t.zebin

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module query \
// RUN:   image2d:2x2:R:SIGNED_INT32:1..4 image3d:2x1x3:R:FLOAT:1..6 image2d_array:2x1x2:R:UNSIGNED_INT8:5..8 'int4[3]' | FileCheck %s --match-full-lines --check-prefix=QUERY || exit; done
// QUERY: out: 2,4,6,7 2,1,3,0 2,2,1,1
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void query(read_only image2d_t flat, read_only image3d_t volume,
                  read_only image2d_array_t layers, global int4 *out) {
  out[0] = (int4)(read_imagei(flat, (int2)(1, 0)).x,
                  read_imagei(flat, edge, (int2)(5, 5)).x,
                  read_imagef(volume, edge, (int4)(1, 0, 2, 0)).x,
                  read_imageui(layers, edge, (int4)(0, 0, 1, 0)).x);
  out[1] = get_image_dim(volume);
  out[2] = (int4)(get_image_width(flat), get_image_array_size(layers),
                  get_image_channel_order(flat) == CLK_R,
                  get_image_channel_data_type(volume) == CLK_FLOAT);
}
