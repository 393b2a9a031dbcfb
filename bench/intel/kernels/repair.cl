// Replaces the rare dead and hot pixels of a line. As such code often does, it
// computes the replacement before it knows whether one is needed.
kernel void repair(global const float *line, global float *repaired,
                   float limit) {
  int at = get_global_id(0) + 2;
  float own = line[at];
  float near = line[at - 1] + line[at + 1], far = line[at - 2] + line[at + 2];
  float guess = (4 * near - far) * (1.0f / 6);
  if (fabs(own) > limit) {
    if (own > 0)
      own = fmin(guess, limit);
    else
      own = fmax(guess, -limit) * 0.5f;
  }
  repaired[at - 2] = own;
}
