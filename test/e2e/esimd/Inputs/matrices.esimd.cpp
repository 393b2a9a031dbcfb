#include "kernel.h"

// The surfaces have 8 rows of 64 bytes.
constexpr unsigned Width = 63, Height = 7, Pitch = 63;

// LAUNCH: rows 'int[128]:0..' 'int[32]'
// CHECK: {{.*}}: 126 127 0 0 0 0 0 0 17 33 18 34 19 35 20 36 0 1 16 17 2 3 18 19 36 37 38 39 52 53 54 55
KERNEL(rows, const int *In, int *Out) {
  load_2d<int, 4, 2>(In, Width, Height, Pitch, 14, 7).copy_to(Out);
  load_2d<int, 4, 2, 1, true>(In, Width, Height, Pitch, 1, 1).copy_to(Out + 8);
  old::lsc_load_2d<int, 2, 2, 2>(In, Width, Height, Pitch, 0, 0)
      .copy_to(Out + 16);
  old::config_2d_mem_access<int, 4, 4, 1> At(In, Width, Height, Pitch, 0, 0);
  old::lsc_prefetch_2d<int, 4, 4, 1, false, false, cache_hint::cached,
                       cache_hint::cached>(At.set_x(4).set_y(2));
  old::lsc_load_2d<int, 4, 4>(At).select<8, 1>(0).copy_to(Out + 24);
}

// A width of 6 is padded to 8 when transformed.
// LAUNCH: packed 'short[256]:0..' 'short[48]'
// CHECK: {{.*}}: 2 34 3 35 4 36 5 37 66 98 67 99 68 100 69 101 0 32 1 33 2 34 3 35 4 36 5 37 0 0 0 0 64 96 65 97 66 98 67 99 68 100 69 101 0 0 0 0
KERNEL(packed, const short *In, short *Out) {
  load_2d<short, 4, 4, 1, false, true>(In, Width, Height, Pitch, 2, 0)
      .copy_to(Out);
  load_2d<short, 6, 4, 1, false, true>(In, Width, Height, Pitch, 0, 0)
      .copy_to(Out + 16);
}

// The block hangs over the right and the bottom of two rows.
// LAUNCH: store 'int[48]'
// CHECK: {{.*}}: 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
KERNEL(store, int *Out) {
  store_2d<int, 4, 2>(Out, Width, 1, Pitch, 14, 1, simd<int, 8>(1, 1));
}

// A is -32, -31, ... in two rows. B is 0, 1, ... 255, twice, when packed.
// LAUNCH: bytes 'int[4]'
// CHECK: {{.*}}: -41200 -60208 62608 80464
KERNEL(bytes, int *Out) {
  const simd<int8_t, 64> A = simd<int, 64>(-32, 1);
  const simd<uint8_t, 512> B = simd<int, 512>(0, 1);
  xmx::dpas<8, 2, int>(B, A).select<4, 9>(0).copy_to(Out);
}

// A is 0, 1, ... 15. B is 0, 1, ... 255 when packed.
// LAUNCH: bfloats 'float[4]'
// CHECK: {{.*}}: 18880.5 20080.5 21280.5 22480.5
KERNEL(bfloats, float *Out) {
  using sycl::ext::oneapi::bfloat16;
  const simd<bfloat16, 16> A = simd<float, 16>(0, 1);
  const simd<bfloat16, 256> B = simd<float, 256>(0, 1);
  xmx::dpas<8, 1, float>(simd<float, 16>(.5f), B, A)
      .select<4, 5>(0)
      .copy_to(Out);
}
