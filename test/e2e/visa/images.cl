// RUN: %each-target gen9,--simd=8 gen12 gen12,-O0 xe-hpg

constant sampler_t Plain = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t Border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float4 at(read_only image2d_t in, sampler_t s, float x) { return read_imagef(in, s, (float2)(x, 0)); }

// LAUNCH: read --global 2 image2d:2x1:RGBA:FLOAT:1..8 sampler:clamp_to_edge,linear 'float4[2]'
// CHECK: out: 2,0,5,2 6,4,7,2
kernel void read(read_only image2d_t in, sampler_t given, global float4 *out) {
  int id = get_global_id(0);
  out[id] = (float4)(read_imagef(in, Plain, (int2)(id, 0)).y, at(in, Border, id - 0.001f).w,
                     at(in, given, id + 1).z, get_image_width(in));
}

// LAUNCH: write --global 20 image2d:20x1:R:SIGNED_INT32:1..20 image3d:2x2x5:R:FLOAT
// CHECK:      both: 1 -2 3 -4 5 -6 7 -8 9 -10 11 -12 13 -14 15 -16 17 -18 19 -20
// CHECK-NEXT: volume: 2 4 6 8 10 12 14 16 18 20 22 24 26 28 30 32 34 36 38 40
kernel void write(read_write image2d_t both, write_only image3d_t volume) {
  int id = get_global_id(0);
  int4 texel = read_imagei(both, (int2)(id, 0));
  if (id & 1)
    write_imagei(both, (int2)(id, 0), -texel);
  write_imagef(volume, (int4)(id & 1, id >> 1 & 1, id >> 2, 0), 2 * convert_float4(texel));
}
