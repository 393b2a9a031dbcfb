// Each image type and channel order, against the values that OpenCL defines.

// RUN: %kernelcc %s -target vulkan -o %t.vulkan.spv
// RUN: %kernelcc %s -target gen12 -o %t.kernel.spv

// DEFINE: %{shapes} = shapes --global 2 image1d:2:R:SIGNED_INT8:-1,2 \
// DEFINE:   image1d_buffer:2:RG:SIGNED_INT16:1.. image1d_array:2x2:R:SIGNED_INT32:1.. \
// DEFINE:   image2d_array:2x1x3:R:SIGNED_INT32:1.. image3d:2x2x2:R:SIGNED_INT32:1.. \
// DEFINE:   image2d_array:2x1x2:RGBA:SIGNED_INT16 image1d_buffer:2:R:UNSIGNED_INT8
// RUN: kernelcc-run %t.vulkan.spv %{shapes} | FileCheck %s
// RUN: kernelcc-run %t.kernel.spv %{shapes} | FileCheck %s
// CHECK:      layers: 0,0,0,0 0,0,0,0 -1,2,3,5 2,4,4,6
// CHECK-NEXT: texels: 7 8
kernel void shapes(read_only image1d_t line, read_only image1d_buffer_t buffer,
                   read_only image1d_array_t lines,
                   read_only image2d_array_t planes, read_only image3d_t cube,
                   write_only image2d_array_t layers,
                   write_only image1d_buffer_t texels) {
  int x = get_global_id(0);
  write_imagei(layers, (int4)(x, 0, 1, 0),
               (int4)(read_imagei(line, x).x, read_imagei(buffer, x).y,
                      read_imagei(lines, (int2)(x, 1)).x,
                      read_imagei(planes, (int4)(x, 0, 2, 0)).x));
  write_imageui(texels, x, read_imagei(cube, (int4)(x, 1, 1, 0)).x);
}

// The pixel as the kernel sees it, and the same pixel written in another order.
// DEFINE: %{copy} = kernelcc-run %t.vulkan.spv copy 'float4[1]'
// RUN: %{copy} image2d:1x1:A:FLOAT:5 image2d:1x1:RA:FLOAT > %t.out
// ORDER:      seen: 0,0,0,5
// ORDER-NEXT: to: 0,5
// RUN: %{copy} image2d:1x1:ARGB:UNORM_INT8:255,0,51,102 image2d:1x1:BGRA:UNORM_INT8 >> %t.out
// ORDER-NEXT: seen: 0,0.2,0.4,1
// ORDER-NEXT: to: 102,51,0,255
// RUN: %{copy} image2d:1x1:LUMINANCE:HALF_FLOAT:3 image2d:1x1:INTENSITY:FLOAT >> %t.out
// ORDER-NEXT: seen: 3,3,3,1
// ORDER-NEXT: to: 3
// RUN: %{copy} image2d:1x1:INTENSITY:SNORM_INT16:-32767 image2d:1x1:RG:SNORM_INT8 >> %t.out
// ORDER-NEXT: seen: -1,-1,-1,-1
// ORDER-NEXT: to: -127,-127
// RUN: %{copy} image2d:1x1:RGB:UNORM_SHORT_555:0x7c00 image2d:1x1:ABGR:UNORM_INT8 >> %t.out
// ORDER-NEXT: seen: 1,0,0,1
// ORDER-NEXT: to: 255,0,0,255
// RUN: FileCheck --check-prefix=ORDER --match-full-lines %s < %t.out
kernel void copy(global float4 *seen, read_only image2d_t from,
                 write_only image2d_t to) {
  float4 pixel = read_imagef(from, (int2)(0));
  write_imagef(to, (int2)(0), pixel);
  *seen = rint(pixel * 100) / 100;
}

// Vulkan samples a 3D image only with normalized coordinates.
// RUN: kernelcc-run %t.vulkan.spv sample image3d:2x1x2:R:FLOAT:1..4 \
// RUN:   sampler:linear,clamp_to_edge 'float[4]' | FileCheck --check-prefix=SAMPLE %s
// SAMPLE: out: 3.5 2 1 1
kernel void sample(read_only image3d_t cube, sampler_t given,
                   global float *out) {
  const sampler_t wraps =
      CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
  out[0] = read_imagef(cube, given, (float4)(1, 0.5f, 1.5f, 0)).x;
  out[1] = read_imagef(cube, wraps, (float4)(1.75f, 0.5f, 1.25f, 0)).x;
  out[2] = get_image_channel_order(cube) == CLK_R;
  out[3] = get_image_channel_data_type(cube) == CLK_FLOAT;
}
