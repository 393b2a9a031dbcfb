// RUN: %each-target gen9 xe-hpc
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// LAUNCH: rounding --global 4 'double[]:-0.5,2.5,-3.75,4503599627370497' 'double4[4]'
// CHECK: out: -1,-0,-0,-0 2,3,2,2 -4,-3,-3,-4 4503599627370497,4503599627370497,4503599627370497,4503599627370497
kernel void rounding(global const double *in, global double4 *out) {
  double x = in[get_global_id(0)];
  out[get_global_id(0)] = (double4)(floor(x), ceil(x), trunc(x), rint(x));
}

// Just above and just below a tie, by less than a float can tell.
// LAUNCH: narrow --global 2 'double[]:2049.0000001,2050.9999999' 'int[2]'
// CHECK: out: 2050 2050
kernel void narrow(global const double *in, global int *out) {
  out[get_global_id(0)] = (half)in[get_global_id(0)];
}
