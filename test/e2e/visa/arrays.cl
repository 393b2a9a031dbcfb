// Arrays in registers, read and written at uniform and divergent indices.
// RUN: %each-target gen9 gen12 gen12,--simd=8 xe-hpg xe-hpc

#define ARRAYS(T)                                                              \
  {                                                                            \
    T a[9];                                                                    \
    for (int i = 0; i < n; ++i)                                                \
      a[i] = 10 * i + id;                                                      \
    if (id != 2)                                                               \
      a[(5 * id + 1) % n] = 100;                                               \
    T sum = a[id % n] - a[n - 3];                                              \
    *out++ = sum + a[1];                                                       \
  }

// Work-items 0 to 2, and 19, which is in the second half of a wide thread.
// LAUNCH: arrays --global 20 'int[20]' int:9
// CHECK: out: 40 40 40 40 40 -78 -78 -78 -78 -78 -28 -28 -28 -28 -28 -42 -42 -42 -42 -42
kernel void arrays(global int *out, int n) {
  int id = get_global_id(0);
  if (id > 2 && id != 19)
    return;
  out += 5 * min(id, 3);
  ARRAYS(char) ARRAYS(short) ARRAYS(int) ARRAYS(long) ARRAYS(float)
}
