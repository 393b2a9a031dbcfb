#version 450
layout(local_size_x = 64) in;
struct Block { float scale; uint words[4]; };
layout(binding = 0) readonly buffer Matrix { Block matrix[]; };
layout(binding = 1) readonly buffer Vector { vec4 vector[]; };
layout(binding = 2) writeonly buffer Result { float result[]; };
layout(push_constant) uniform Values { uint blocks; };

void main() {
  uint row = gl_GlobalInvocationID.x;
  float total = 0;
  for (uint b = 0; b < blocks; ++b) {
    uint block = row * blocks + b;
    float sum = 0;
    for (uint i = 0; i < 4; ++i) {
      uvec4 bytes = uvec4(matrix[block].words[i]) >> uvec4(0, 8, 16, 24);
      sum += dot(vec4(bytes & 15) - 8, vector[8 * b + i]);
      sum += dot(vec4(bytes >> 4 & 15) - 8, vector[8 * b + i + 4]);
    }
    total += sum * matrix[block].scale;
  }
  result[row] = total;
}
