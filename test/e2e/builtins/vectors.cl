// Vector forms: scalars among the arguments, second results, and half lanes.
// RUN: %kernelcc %s -cl-std=CL2.0 -target vulkan1.2 -o %t.spv
// RUN: %kernelcc %s -cl-std=CL2.0 -target xe-hpc --emit=zebin -o %t.zebin

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module lanes \
// RUN:   'half3[]:1.5,-6,20' 'int3[4]' 'double3[4]' | FileCheck %s --match-full-lines || exit; done
// CHECK: ints: 1,3,5 0,-2,5 0,-1,0 2,-6,20
// CHECK: reals: 0.75,-0.75,0.625 1.5,2,0 12,-48,160 0,0,1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void lanes(global const half3 *in, global int3 *ints,
                  global double3 *reals) {
  half3 x = in[0];
  reals[0] = convert_double3(frexp(x, ints));
  reals[1] = remquo(convert_double3(x), (double3)4, ints + 1);
  reals[2] = convert_double3(ldexp(x, 3));
  reals[3] = step(2.0, convert_double3(x));
  ints[2] = convert_int3(signbit(x));
  ints[3] = convert_int3_sat_rtp(x);
}
