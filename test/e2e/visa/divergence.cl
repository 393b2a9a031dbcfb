// Values that are the same in all lanes, where lanes part.
// RUN: %each-target gen9,--simd=8 gen12 gen12,-O0 xe-hpc

// The counter and the flag are uniform in the loop, but not after it.
// LAUNCH: leave --global 5 'int[]:3,0,9,1,4' 'int[5]'
// CHECK: out: 103 0 6 101 4
kernel void leave(global const int *stop, global int *out) {
  int id = get_global_id(0), i = 0;
  bool odd;
  for (;; ++i) {
    odd = i & 1;
    if (i == stop[id] || i == stop[2] - 3)
      break;
  }
  out[id] = odd ? 100 + i : i;
}

// One side counts on from a uniform value that the other side still needs.
// LAUNCH: sides --global 4 'int[4]' int:3
// CHECK: out: 12 24 12 24
kernel void sides(global volatile int *out, int n) {
  int id = get_global_id(0), start = 4 * n;
  if (id & 1) {
    for (int i = start; i < 7 * n + 4; i += n)
      out[id] = i;
  } else {
    out[id] = start;
  }
}

// Phis that read each other.
// LAUNCH: swap --global 4 'int2[4]'
// CHECK: out: 0,10 10,1 2,10 10,3
kernel void swap(global int2 *out) {
  int id = get_global_id(0), a = id, b = 10;
  for (int i = 0; i < id; ++i) {
    int t = a;
    a = b;
    b = t;
  }
  out[id] = (int2)(a, b);
}

__attribute__((noinline)) int2 steps(int x, float scale) {
  int count = 0;
  for (; x > 1; ++count)
    x = x & 1 ? 3 * x + 1 : x / 2;
  return (int2)(count, count * scale);
}

// LAUNCH: calls --global 4 'int2[4]'
// CHECK: out: 8,16 1,0 16,32 7,3
kernel void calls(global int2 *out) {
  int id = get_global_id(0);
  out[id] = id & 1 ? steps(2 + id / 2, 0.5f) : steps(6 + id / 2, 2);
}
