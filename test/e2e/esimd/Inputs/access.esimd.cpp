#include "kernel.h"

// LAUNCH: blocks 'int[32]:0..' 'int[24]' int:0
// CHECK: {{.*}}: 2 3 4 5 9 9 9 9 4 5 6 7 0 0 0 0 1 3 5 7 0 11 12 13
KERNEL(blocks, const int *In, int *Out, int Zero) {
  const properties Hints{cache_hint_L1<cache_hint::cached>,
                         cache_hint_L2<cache_hint::cached>, alignment<4>};
  const simd_mask<1> No = Zero != 0, Yes = Zero == 0;
  const simd<int, 4> Nines = 9;
  simd<int, 2> Offsets(0, 8);
  block_store(Out, block_load<int, 4>(In, Offsets[1], Hints));
  block_store(Out, 16, block_load(In, No, Nines));
  block_store(Out, 32, block_load(In, 16, Yes, Nines), Yes);
  block_store(Out + 12, Nines, No);
  simd<int, 8> All = block_load<int, 8>(In, overaligned<16>);
  block_store(Out + 16, All.select<4, 2>(1));
  old::lsc_block_store<int, 3>(Out + 21, old::lsc_block_load<int, 3>(In + 11));
}

// LAUNCH: narrow 'short[32]:0..' 'short[8]' int:1
// CHECK: {{.*}}: 0 1 2 3 4 0 0 7
KERNEL(narrow, const short *In, short *Out, int One) {
  block_store(Out + One, block_load<short, 4>(In + One, element_aligned),
              properties{alignment<2>});
  block_store<short, 1>(Out + 7 * One,
                        block_load<short, 1>(In + 7 * One, element_aligned),
                        element_aligned);
}

// LAUNCH: gathers 'int[64]:0..' 'int[32]'
// CHECK: {{.*}}: 0 4 -1 12 1 5 -1 13 20 19 18 17 0 2 4 6 0 1 4 5 0 0 12 13 1 5 9 13 0 4 8 12
KERNEL(gathers, const int *In, int *Out) {
  simd<unsigned, 8> Eights(0, 8);
  const simd<unsigned, 4> Rows = Eights.select<4, 2>(0);
  const simd_mask<4> Some = Rows != 32;
  prefetch<int, 4>(In, Rows,
                   properties{cache_hint_L1<cache_hint::cached>,
                              cache_hint_L2<cache_hint::cached>});
  const auto Pairs = gather<int, 8, 2>(In, Rows, Some, simd<int, 8>(-1));
  Pairs.copy_to(Out);
  gather(In + 20, simd<int, 4>(0, -4)).copy_to(Out + 8);
  gather(In, Eights.select<4, 1>(0)).copy_to(Out + 12);
  scatter<2>(Out + 16, Eights.select<4, 1>(0), Pairs, Some);
  old::lsc_scatter<int>(
      Out + 24, simd<uint64_t, 4>(0, 4),
      old::lsc_gather<int, 1, old::lsc_data_size::u32, cache_hint::cached,
                      cache_hint::cached, 4, unsigned>(In + 1, Rows));
  scatter(Out + 28, simd<unsigned, 4>(0, 4), gather<int, 4>(In, Rows));
}

// LAUNCH: shared 'int[16]'
// CHECK: {{.*}}: 10 12 14 16 11 13 15 17 1 2 3 4 50 7 7 7
KERNEL(shared, int *Out) {
  slm_init<64>();
  slm_block_store(0, simd<int, 8>(10, 1));
  slm_scatter(simd<unsigned, 4>(44, -4), simd<int, 4>(4, -1));
  slm_scalar_store<int>(48, 50);
  fence<memory_kind::local>();
  slm_gather<int, 8, 2>(simd<unsigned, 4>(0, 8)).copy_to(Out);
  old::lsc_slm_block_load<int, 4>(32).copy_to(Out + 8);
  const simd<unsigned, 4> Last(48, 4);
  slm_gather(Last, Last == 48, simd<int, 4>(7)).copy_to(Out + 12);
}

// LAUNCH: sizes 'ushort[]:1,65535,3,4' 'uint[5]'
// CHECK: {{.*}}: 1 65535 70000 4 74514177
KERNEL(sizes, const unsigned *In, unsigned *Out) {
  slm_init<16>();
  const simd<unsigned, 4> Lane(0, 1);
  const auto Wide = old::lsc_gather<unsigned, 1, old::lsc_data_size::u16>(
      In, Lane * 2, Lane != 2, simd<unsigned, 4>(70000));
  Wide.copy_to(Out);
  old::lsc_slm_scatter<unsigned, 1, old::lsc_data_size::u8>(Lane, Wide);
  Out[4] = old::lsc_slm_gather<unsigned>(simd<unsigned, 1>(0))[0];
}
