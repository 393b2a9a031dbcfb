// The SIMD width and register mode.
// RUN: %kernelcc %s -target xe-hpg --emit=zebin -o %t
// RUN: FileCheck %s --input-file=%t --check-prefix=CHOSEN
// RUN: %kernelcc %s -target xe-hpg --emit=zebin --simd=8 --grf=256 --kernel=light --kernel=required -o %t
// RUN: FileCheck %s --input-file=%t --check-prefix=FORCED

// CHOSEN-LABEL: {{^}}kernels:
// CHOSEN:       name: light
// CHOSEN:       simd_size: 32
// FORCED-LABEL: {{^}}kernels:
// FORCED:       grf_count: 256
// FORCED:       simd_size: 8
kernel void light(global int *p) { p[get_global_id(0)] = 1; }

// CHOSEN:       name: required
// CHOSEN:       required_sub_group_size: 16
// CHOSEN-NEXT:  simd_size: 16
// FORCED:       simd_size: 16
__attribute__((intel_reqd_sub_group_size(16))) kernel void required(global int *p) { *p = 1; }

#define HEAVY(NAME, N)                                                         \
  kernel void NAME(global float16 *p, int n) {                                 \
    p += get_global_id(0) * N;                                                 \
    float16 a[N];                                                              \
    _Pragma("unroll") for (int i = 0; i < N; ++i) a[i] = p[i];                 \
    while (n--)                                                                \
      _Pragma("unroll") for (int i = 0; i < N; ++i) a[i] *= a[(i + 1) % N];    \
    _Pragma("unroll") for (int i = 0; i < N; ++i) p[i] = a[i];                 \
  }

// CHOSEN:       name: heavy
// CHOSEN:       grf_count: 128
// CHOSEN:       simd_size: 16
HEAVY(heavy, 2)

// CHOSEN:       name: heavier
// CHOSEN:       grf_count: 256
// CHOSEN:       simd_size: 8
// CHOSEN-NOT:   per_thread_memory_buffers
HEAVY(heavier, 9)
