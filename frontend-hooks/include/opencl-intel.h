// The functions of Intel's sub-group extensions, which Clang doesn't declare.

#ifndef __KCC_OPENCL_INTEL_H
#define __KCC_OPENCL_INTEL_H

#define __KCC_GROUP __attribute__((overloadable, convergent))

// Each applies M to a type's vectors, with the length as a suffix.
#define __KCC_UP_TO_8(M, T, ...)                                               \
  M(T, , __VA_ARGS__)                                                          \
  M(T##2, 2, __VA_ARGS__) M(T##4, 4, __VA_ARGS__) M(T##8, 8, __VA_ARGS__)
#define __KCC_ANY_LENGTH(M, T) __KCC_UP_TO_8(M, T, ) M(T##3, 3, ) M(T##16, 16, )

#define __KCC_SHUFFLES(T, ...)                                                 \
  T __KCC_GROUP intel_sub_group_shuffle(T, uint);                              \
  T __KCC_GROUP intel_sub_group_shuffle_down(T, T, uint);                      \
  T __KCC_GROUP intel_sub_group_shuffle_up(T, T, uint);                        \
  T __KCC_GROUP intel_sub_group_shuffle_xor(T, uint);

#ifdef __IMAGE_SUPPORT__
#define __KCC_IMAGE_BLOCKS(T, NAME)                                            \
  T __KCC_GROUP intel_sub_group_block_read##NAME(read_only image2d_t, int2);   \
  void __KCC_GROUP intel_sub_group_block_write##NAME(write_only image2d_t,     \
                                                     int2, T);
#else
#define __KCC_IMAGE_BLOCKS(T, NAME)
#endif

#define __KCC_BLOCKS(T, N, ELEMENT, SUFFIX)                                    \
  T __KCC_GROUP intel_sub_group_block_read##SUFFIX##N(const global ELEMENT *); \
  void __KCC_GROUP intel_sub_group_block_write##SUFFIX##N(global ELEMENT *,    \
                                                          T);                  \
  __KCC_IMAGE_BLOCKS(T, SUFFIX##N)

#define __KCC_BROADCAST(T, ...)                                                \
  T __KCC_GROUP intel_sub_group_broadcast(T, uint);

#define __KCC_COLLECTIVE(T, OPERATION)                                         \
  T __KCC_GROUP intel_sub_group_reduce##OPERATION(T);                          \
  T __KCC_GROUP intel_sub_group_scan_exclusive##OPERATION(T);                  \
  T __KCC_GROUP intel_sub_group_scan_inclusive##OPERATION(T);

#define __KCC_NARROW(T)                                                        \
  __KCC_ANY_LENGTH(__KCC_SHUFFLES, T)                                          \
  __KCC_UP_TO_8(__KCC_BROADCAST, T, )                                          \
  __KCC_BROADCAST(T##3, )                                                      \
  __KCC_COLLECTIVE(T, _add) __KCC_COLLECTIVE(T, _min) __KCC_COLLECTIVE(T, _max)

#ifdef cl_intel_subgroups
__KCC_ANY_LENGTH(__KCC_SHUFFLES, float)
__KCC_ANY_LENGTH(__KCC_SHUFFLES, int)
__KCC_ANY_LENGTH(__KCC_SHUFFLES, uint)
__KCC_SHUFFLES(long, )
__KCC_SHUFFLES(ulong, )
#ifdef cl_khr_fp64
__KCC_SHUFFLES(double, )
#endif
__KCC_UP_TO_8(__KCC_BLOCKS, uint, uint, )
__KCC_UP_TO_8(__KCC_BLOCKS, uint, uint, _ui)
#endif

#ifdef cl_intel_subgroups_short
__KCC_NARROW(short)
__KCC_NARROW(ushort)
__KCC_UP_TO_8(__KCC_BLOCKS, ushort, ushort, _us)
__KCC_BLOCKS(ushort16, 16, ushort, _us)
#endif

#ifdef cl_intel_subgroups_char
__KCC_NARROW(char)
__KCC_NARROW(uchar)
__KCC_UP_TO_8(__KCC_BLOCKS, uchar, uchar, _uc)
__KCC_BLOCKS(uchar16, 16, uchar, _uc)
#endif

#ifdef cl_intel_subgroup_matrix_multiply_accumulate
#define __KCC_MATRIX(C, N, FORMATS, K, A, B)                                   \
  C __KCC_GROUP intel_sub_group##FORMATS##_matrix_mad_k##K(A##N, B##8, C);

// A is an int at sub-group size 8, and a short at 16.
#define __KCC_MATRICES(A)                                                      \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _i8_i8, 32, A, int)                         \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _i8_u8, 32, A, uint)                        \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _u8_i8, 32, u##A, int)                      \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _u8_u8, 32, u##A, uint)                     \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _i4_i4, 64, A, int)                         \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _i4_u4, 64, A, uint)                        \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _u4_i4, 64, u##A, int)                      \
  __KCC_UP_TO_8(__KCC_MATRIX, int, _u4_u4, 64, u##A, uint)                     \
  __KCC_UP_TO_8(__KCC_MATRIX, float, _bf16_bf16, 16, A, int)                   \
  __KCC_UP_TO_8(__KCC_MATRIX, float, _f16_f16, 16, A, int)

__KCC_MATRICES(int)
__KCC_MATRICES(short)
__KCC_UP_TO_8(__KCC_MATRIX, short, _bf16_bf16, 16, short, int)
#endif

#ifdef cl_khr_fp16
// It stays enabled: the source may have enabled it before this header is read.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifdef cl_intel_subgroups
__KCC_SHUFFLES(half, )
#endif
#ifdef cl_intel_subgroup_matrix_multiply_accumulate
__KCC_UP_TO_8(__KCC_MATRIX, half, _f16_f16, 16, short, int)
#endif
#endif

#ifdef cl_intel_subgroup_2d_block_io
#define __KCC_2D(NAME, ...)                                                    \
  void __KCC_GROUP intel_sub_group_2d_block##NAME(global void *, int, int,     \
                                                  int, int2, ##__VA_ARGS__);
#define __KCC_2D_READ(SHAPE, T)                                                \
  __KCC_2D(_read##SHAPE, private T *) __KCC_2D(_prefetch##SHAPE)
#define __KCC_2D_WRITE(SHAPE, T) __KCC_2D(_write##SHAPE, private T *)

// Each applies M to blocks of 1, 2, 4 and so on rows.
#define __KCC_8_ROWS(M, BITS, COLUMNS, T)                                      \
  M(BITS##_1##COLUMNS, T)                                                      \
  M(BITS##_2##COLUMNS, T) M(BITS##_4##COLUMNS, T) M(BITS##_8##COLUMNS, T)
#define __KCC_32_ROWS(M, BITS, COLUMNS, T)                                     \
  __KCC_8_ROWS(M, BITS, COLUMNS, T)                                            \
  M(BITS##_16##COLUMNS, T) M(BITS##_32##COLUMNS, T)

__KCC_32_ROWS(__KCC_2D_READ, _8b, r32x1c, ushort)
__KCC_32_ROWS(__KCC_2D_READ, _8b, r32x2c, ushort)
__KCC_32_ROWS(__KCC_2D_READ, _16b, r16x1c, ushort)
__KCC_32_ROWS(__KCC_2D_READ, _16b, r16x2c, ushort)
__KCC_32_ROWS(__KCC_2D_READ, _32b, r8x1c, uint)
__KCC_32_ROWS(__KCC_2D_READ, _32b, r8x2c, uint)
__KCC_32_ROWS(__KCC_2D_READ, _32b, r16x1c, uint)
__KCC_2D_READ(_8b_8r16x4c, uchar)
__KCC_2D_READ(_8b_16r16x4c, uchar)
__KCC_2D_READ(_8b_32r16x4c, uchar)
__KCC_2D(_prefetch_8b_32r16x1c)
__KCC_2D(_prefetch_8b_32r16x2c)

__KCC_2D(_read_transform_8b_32r16x1c, private uint *)
__KCC_2D(_read_transform_8b_32r16x2c, private uint *)
__KCC_2D(_read_transform_8b_32r16x4c, private uint *)
__KCC_2D(_read_transform_16b_16r16x1c, private uint *)
__KCC_2D(_read_transform_16b_16r16x2c, private uint *)
__KCC_2D(_read_transform_16b_32r16x1c, private uint *)
__KCC_2D(_read_transform_16b_32r16x2c, private uint *)
__KCC_2D(_read_transpose_32b_16r8x1c, private uint *)
__KCC_2D(_read_transpose_32b_32r8x1c, private uint *)

__KCC_8_ROWS(__KCC_2D_WRITE, _8b, r16x1c, uchar)
__KCC_8_ROWS(__KCC_2D_WRITE, _8b, r32x1c, ushort)
__KCC_8_ROWS(__KCC_2D_WRITE, _16b, r16x1c, ushort)
__KCC_8_ROWS(__KCC_2D_WRITE, _32b, r16x1c, uint)
#endif

#endif
