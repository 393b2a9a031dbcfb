#version 450
#define SIZE 256
layout(local_size_x = SIZE) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) writeonly buffer Sorted { uint sorted[]; };
shared uint keys[SIZE];

void main() {
  uint lane = gl_LocalInvocationID.x;
  keys[lane] = data[gl_GlobalInvocationID.x];
  barrier();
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
      barrier();
    }
  }
  sorted[gl_GlobalInvocationID.x] = keys[lane];
}
