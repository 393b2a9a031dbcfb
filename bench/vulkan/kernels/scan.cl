// Inclusive prefix sums within each work-group, between two swapped buffers.
#define SIZE 256

kernel void scan(global const uint *data, global uint *sums) {
  local uint halves[2 * SIZE];
  local uint *from = halves, *to = halves + SIZE;
  uint lane = get_local_id(0);
  from[lane] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint reach = 1; reach < SIZE; reach *= 2) {
    uint sum = from[lane];
    if (lane >= reach)
      sum += from[lane - reach];
    to[lane] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    local uint *spare = from;
    from = to;
    to = spare;
  }
  sums[get_global_id(0)] = from[lane];
}
