// How often the commonest of 16 levels occurs in each work-item's samples,
// counted in a private array.
kernel void mode(global const uint *samples, global uint *most, int count) {
  uint id = get_global_id(0), counts[16] = {};
  for (int i = 0; i < count; ++i)
    ++counts[samples[i * get_global_size(0) + id] % 16];
  uint best = 0;
  for (int level = 0; level < 16; ++level)
    best = max(best, counts[level]);
  most[id] = best;
}
