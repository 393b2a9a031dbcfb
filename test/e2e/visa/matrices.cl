// Each work-item counts the rows of its column that equal the plain product.
// RUN: %each-target xe-hpc,-DLANES=16 xe-hpc,-DLANES=16,--grf=256,-O0 xe-hpg,-DLANES=8
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

int a(int row, int k) { return (3 * row + 5 * k) % 11 - 4; }
int b(int k, int column) { return (7 * k + column) % 13 - 5; }

// LAUNCH: product --global 16 --local 16 'int[16]' 'half[256]' 'half[512]' 'float[128]' int:32
// CHECK: right: 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8 8
__attribute__((intel_reqd_sub_group_size(LANES))) kernel void
product(global int *right, global half *left, global half *top, global float *out, int depth) {
  int column = get_global_id(0);
  for (int k = 0; k < depth; ++k) {
    left[column % 8 * depth + k] = a(column % 8, k);
    top[k * 16 + column] = b(k, column);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  float8 sum = 0.5f;
  for (int k = 0; k < depth; k += 16) {
    int8 columns;
#if LANES == 16
    short8 rows;
    intel_sub_group_2d_block_read_16b_8r16x1c(left, 2 * depth, 8, 2 * depth, (int2)(k, 0), (private ushort *)&rows);
#else
    int8 rows;
    for (int i = 0; i < 8; ++i)
      rows[i] = *(global int *)&left[i * depth + k + 2 * get_sub_group_local_id()];
#endif
    for (int i = 0; i < 8; ++i)
      columns[i] = as_int((half2)(top[(k + 2 * i) * 16 + column], top[(k + 2 * i + 1) * 16 + column]));
    sum = intel_sub_group_f16_f16_matrix_mad_k16(rows, columns, sum);
  }
#if LANES == 16
  intel_sub_group_2d_block_write_32b_8r16x1c(out, 64, 8, 64, 0, (private uint *)&sum);
#else
  for (int row = 0; row < 8; ++row)
    out[16 * row + column] = sum[row];
#endif
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (int row = 0; row < 8; ++row) {
    float plain = 0.5f;
    for (int k = 0; k < depth; ++k)
      plain += a(row, k) * b(k, column);
    right[column] += out[16 * row + column] == plain;
  }
}
