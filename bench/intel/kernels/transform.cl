// Applies a 4 by 4 matrix to points, one float at a time.
kernel void transform(global const float *restrict matrix,
                      global const float *restrict points,
                      global float *restrict moved) {
  int at = 4 * get_global_id(0);
  for (int row = 0; row < 4; ++row) {
    float sum = 0;
    for (int column = 0; column < 4; ++column)
      sum += matrix[4 * row + column] * points[at + column];
    moved[at + row] = sum;
  }
}
