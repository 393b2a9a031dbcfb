#version 450
#define SIZE 256
layout(local_size_x = SIZE) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) writeonly buffer Sums { uint sums[]; };
shared uint halves[2 * SIZE];

void main() {
  uint from = 0, to = SIZE;
  uint lane = gl_LocalInvocationID.x;
  halves[from + lane] = data[gl_GlobalInvocationID.x];
  barrier();
  for (uint reach = 1; reach < SIZE; reach *= 2) {
    uint sum = halves[from + lane];
    if (lane >= reach)
      sum += halves[from + lane - reach];
    halves[to + lane] = sum;
    barrier();
    uint spare = from;
    from = to;
    to = spare;
  }
  sums[gl_GlobalInvocationID.x] = halves[from + lane];
}
