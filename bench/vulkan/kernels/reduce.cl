// Each work-group adds up its share of the input as a tree.
kernel void reduce(global const float *data, global float *sums, uint n) {
  local float partial[256];
  uint lane = get_local_id(0);
  float sum = 0;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    sum += data[i];
  partial[lane] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {
    if (lane < width)
      partial[lane] += partial[lane + width];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lane == 0)
    sums[get_group_id(0)] = partial[0];
}
