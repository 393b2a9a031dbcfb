// dpas and 2D block reads, as Intel's compiler lays them out.

// RUN: %ocloc -file %s -device pvc -options -Dcl_intel_subgroup_matrix_multiply_accumulate -output %t

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KERNEL __attribute__((intel_reqd_sub_group_size(16))) kernel void

int a(int row, int k) { return (3 * row + 5 * k) % 11 - 4; }
int b(int k, int column) { return (7 * k + column) % 13; }

int product(int row, int column, int depth) {
  int sum = 0;
  for (int k = 0; k < depth; ++k)
    sum += a(row, k) * b(k, column);
  return sum;
}

// Each work-item counts the rows of its column that equal the plain product.
// RUN: kernelcc-run %t halves --global 16 'int[16]' | FileCheck %s --check-prefix=ROWS
// RUN: kernelcc-run %t bytes --global 16 'int[16]' | FileCheck %s --check-prefix=ROWS
// ROWS: right: 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8
KERNEL halves(global int *right) {
  int lane = get_sub_group_local_id();
  short8 left;
  int8 top;
  for (int i = 0; i < 8; ++i) {
    left[i] = as_short((half)a(i, lane));
    top[i] = as_int((half2)(b(2 * i, lane), b(2 * i + 1, lane)));
  }
  float8 sum = intel_sub_group_f16_f16_matrix_mad_k16(left, top, (float8)0.5f);
  for (int row = 0; row < 8; ++row)
    right[lane] += sum[row] == product(row, lane, 16) + 0.5f;
}

KERNEL bytes(global int *right) {
  int lane = get_sub_group_local_id();
  short8 left;
  uint8 top;
  for (int i = 0; i < 8; ++i) {
    left[i] = as_short((char2)(a(i, 2 * lane), a(i, 2 * lane + 1)));
    top[i] = as_uint((uchar4)(b(4 * i, lane), b(4 * i + 1, lane),
                              b(4 * i + 2, lane), b(4 * i + 3, lane)));
  }
  int8 sum = intel_sub_group_i8_u8_matrix_mad_k32(left, top, (int8)9);
  for (int row = 0; row < 8; ++row)
    right[lane] += sum[row] == product(row, lane, 32) + 9;
}

#define BLOCK_READ(shape) __builtin_IB_subgroup_block_read_flat_##shape
ushort4 BLOCK_READ(u16_m2k16v2)(long, int, int, int, int2);
uint8 BLOCK_READ(transform_u16_k16)(long, int, int, int, int2);
uint8 BLOCK_READ(transpose_u32_k8)(long, int, int, int, int2);

// The surface has 16 rows of 32 shorts, which count up. What work-item 3 gets:
// RUN: kernelcc-run %t blocks --global 16 'ushort[512]:0..' 'ushort[4]' 'ushort[16]' 'ushort[16]' \
// RUN:   | FileCheck %s --check-prefix=BLOCK
// Column 17 of rows 1 and 2, and then column 33, which is outside.
// BLOCK:      plain: 49 81 0 0
// Column 3, from row 12 on.
// BLOCK-NEXT: packed: 387 419 451 483 0 0 0 0 0 0 0 0 0 0 0 0
// Row 3, from the second dword on.
// BLOCK-NEXT: transposed: 98 99 100 101 102 103 104 105 106 107 108 109 110 111 112 113
KERNEL blocks(global ushort *surface, global ushort4 *plain,
              global uint8 *packed, global uint8 *transposed) {
  long base = (long)surface;
  ushort4 x = BLOCK_READ(u16_m2k16v2)(base, 63, 15, 63, (int2)(14, 1));
  uint8 y = BLOCK_READ(transform_u16_k16)(base, 63, 15, 63, (int2)(0, 12));
  uint8 z = BLOCK_READ(transpose_u32_k8)(base, 63, 15, 63, (int2)(1, 0));
  if (get_sub_group_local_id() == 3) {
    *plain = x;
    *packed = y;
    *transposed = z;
  }
}
