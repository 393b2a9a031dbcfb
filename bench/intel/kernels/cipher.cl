// Chains blocks through 144 rounds. The round keys don't change in the loop, so
// an optimiser hoists them all.
kernel void cipher(global const uint *keys, global const uint *blocks,
                   global uint *tags, int count) {
  uint id = get_global_id(0), key = keys[id], state = 0;
  for (int block = 0; block < count; ++block) {
    state ^= blocks[block];
#pragma unroll
    for (uint round = 1; round <= 144; ++round)
      state = rotate(state, 5u) + (key ^ round * 0x9e3779b9u);
  }
  tags[id] = state;
}
