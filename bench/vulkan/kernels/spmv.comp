#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Starts { uint starts[]; };
layout(binding = 1) readonly buffer Columns { uint columns[]; };
layout(binding = 2) readonly buffer Values { float values[]; };
layout(binding = 3) readonly buffer Vector { float vector[]; };
layout(binding = 4) writeonly buffer Result { float result[]; };

void main() {
  uint row = gl_GlobalInvocationID.x;
  float sum = 0;
  for (uint i = starts[row], end = starts[row + 1]; i < end; ++i)
    sum += values[i] * vector[columns[i]];
  result[row] = sum;
}
