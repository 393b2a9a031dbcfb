#version 450
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Data { float data[]; };
layout(binding = 1) writeonly buffer Sums { float sums[]; };
layout(push_constant) uniform Values { uint n; };
shared float partial[256];

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  float sum = 0;
  for (uint i = gl_GlobalInvocationID.x; i < n; i += stride)
    sum += data[i];
  partial[lane] = sum;
  barrier();
  for (uint width = gl_WorkGroupSize.x / 2; width > 0; width /= 2) {
    if (lane < width)
      partial[lane] += partial[lane + width];
    barrier();
  }
  if (lane == 0)
    sums[gl_WorkGroupID.x] = partial[0];
}
