#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Data { uint8_t data[]; };
layout(binding = 1) buffer Totals { uint totals[]; };
layout(push_constant) uniform Values { uint n; };
shared uint counts[256];

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  counts[lane] = 0;
  barrier();
  for (uint i = gl_GlobalInvocationID.x; i < n; i += stride)
    atomicAdd(counts[uint(data[i])], 1);
  barrier();
  atomicAdd(totals[lane], counts[lane]);
}
