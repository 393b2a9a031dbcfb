// One step of heat diffusion on a grid with fixed edges.
kernel void stencil(global const float *before, global float *after, int width,
                    int height, float rate) {
  int x = get_global_id(0), y = get_global_id(1);
  int at = y * width + x;
  float value = before[at];
  if (x > 0 && y > 0 && x < width - 1 && y < height - 1)
    value += rate * (before[at - 1] + before[at + 1] + before[at - width] +
                     before[at + width] - 4 * value);
  after[at] = value;
}
