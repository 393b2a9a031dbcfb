// SHA-256 of one padded block for each work-item.
#include "sha256.h"

constant uint constants[64] = {ROUND_CONSTANTS};
constant uint initial[8] = {INITIAL_STATE};

kernel void sha256(global const uint *blocks, global uint *digests) {
  uint id = get_global_id(0);
  uint w[64];
  for (int i = 0; i < 16; ++i)
    w[i] = blocks[16 * id + i];
  for (int i = 16; i < 64; ++i)
    w[i] = w[i - 16] + SPREAD0(w[i - 15]) + w[i - 7] + SPREAD1(w[i - 2]);
  uint s[8] = {INITIAL_STATE};
  for (int i = 0; i < 64; ++i) {
    uint choice = (s[4] & s[5]) ^ (~s[4] & s[6]);
    uint majority = (s[0] & s[1]) ^ (s[0] & s[2]) ^ (s[1] & s[2]);
    uint t = s[7] + MIX1(s[4]) + choice + constants[i] + w[i];
    uint first = t + MIX0(s[0]) + majority;
    for (int j = 7; j > 0; --j)
      s[j] = s[j - 1];
    s[4] += t;
    s[0] = first;
  }
  for (int i = 0; i < 8; ++i)
    digests[8 * id + i] = initial[i] + s[i];
}
