#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) readonly buffer Before { float before[]; };
layout(binding = 1) writeonly buffer After { float after[]; };
layout(push_constant) uniform Values { int width, height; float rate; };

void main() {
  int x = int(gl_GlobalInvocationID.x), y = int(gl_GlobalInvocationID.y);
  int at = y * width + x;
  float value = before[at];
  if (x > 0 && y > 0 && x < width - 1 && y < height - 1)
    value += rate * (before[at - 1] + before[at + 1] + before[at - width] +
                     before[at + width] - 4 * value);
  after[at] = value;
}
