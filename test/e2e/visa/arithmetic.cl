// What is expanded or folded, against values worked out elsewhere.
// RUN: %each-target gen9 gen12 xe-hpg xe-hpc

// Divisors whose reciprocals are no normal numbers, and a subnormal dividend.
// LAUNCH: divide --global 7 'float[]:0x1p127,0x1p-140,0x3p-149,1,0,6,inf' 'float[]:0x1p127,0x1p-145,0x1p-20,inf,0,-0,2' 'int[7]'
// CHECK: out: 1 32 3 0 -1 -2147483648 2147483647
kernel void divide(global const float *a, global const float *b, global int *out) {
  int id = get_global_id(0);
  float q = a[id] / b[id];
  out[id] = isnan(q) ? -1 : convert_int_sat_rte(id == 2 ? q * 0x1p100f * 0x1p29f : q);
}

// LAUNCH: quotients --global 4 'uint[]:4294967295,4294967295,2147483648,16777217' 'uint[]:1,4294967294,3,16777216' 'uint4[4]'
// CHECK: out: 4294967295,0,4294967295,0 1,1,0,0 715827882,2,3579139414,3988183918 1,1,1,2396745
kernel void quotients(global const uint *a, global const uint *b, global uint4 *out) {
  int id = get_global_id(0);
  uint x = a[id], y = b[id];
  out[id] = (uint4)(x / y, x % y, (int)x / (int)y, (int)x / 7);
}

// LAUNCH: modifiers --global 4 'float[]:-3,0.125,nan,0.75' 'float2[4]'
// CHECK: out: 0,-9 0.25,-0.015625 0,nan 1,-0.5625
kernel void modifiers(global const float *in, global float2 *out) {
  float x = in[get_global_id(0)];
  out[get_global_id(0)] = (float2)(clamp(2 * x, 0.0f, 1.0f), isnan(x) ? NAN : -fabs(x) * fabs(x));
}
