// Each work-group sorts its keys in local memory.
#define SIZE 256

kernel void bitonic(global const uint *data, global uint *sorted) {
  local uint keys[SIZE];
  uint lane = get_local_id(0);
  keys[lane] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint run = 2; run <= SIZE; run *= 2) {
    for (uint gap = run / 2; gap > 0; gap /= 2) {
      uint other = lane ^ gap;
      if (other > lane) {
        uint low = keys[lane], high = keys[other];
        if ((low > high) == ((lane & run) == 0)) {
          keys[lane] = high;
          keys[other] = low;
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  sorted[get_global_id(0)] = keys[lane];
}
