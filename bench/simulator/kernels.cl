// Workloads for speed.py, one for each kind of instruction.

#define KERNEL __attribute__((intel_reqd_sub_group_size(16))) kernel void

KERNEL integers(global uint *data, uint rounds) {
  uint i = get_global_id(0), x = data[i], y = ~i;
  for (uint round = 0; round < rounds; ++round) {
    x = (x ^ y >> 7) * 0x9E3779B1u + round;
    y = rotate(y + x, 11u) ^ min(x, y);
  }
  data[i] = x + y;
}

KERNEL floats(global float *data, uint rounds) {
  uint i = get_global_id(0);
  float x = data[i] * 1e-4f, y = 0.5f;
  for (uint round = 0; round < rounds; ++round) {
    y = fma(x, y, 0.25f) * 0.5f - x;
    x = fmin(fabs(x + y), 0.75f) * 0.875f;
  }
  data[i] = x + y;
}

KERNEL branches(global uint *data, uint rounds) {
  uint i = get_global_id(0), steps = 0;
  for (uint start = i; start < i + rounds / 128; ++start)
    for (uint x = start; x > 1; ++steps)
      x = x & 1 ? 3 * x + 1 : x / 2;
  data[i] = steps;
}

KERNEL messages(global uint *data, uint rounds) {
  local uint tile[64];
  uint i = get_global_id(0), lane = get_local_id(0), sum = 0;
  for (uint round = 0; round < rounds / 2; ++round) {
    tile[lane] = data[(i + sum) % 4096];
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += tile[(lane + round) % 64] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  data[i] = sum;
}
