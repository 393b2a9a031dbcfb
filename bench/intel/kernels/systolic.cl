// C = A * B for n by n matrices of halves. A sub-group keeps a 16 by 32 tile of
// C in registers, and reads all its blocks at the top of each step.
#ifdef OLD_IGC // It has these reads only under their internal names.
#define BLOCK_READ(shape) __builtin_IB_subgroup_block_read_flat_##shape
ushort16 BLOCK_READ(u16_m8k16v2)(long, int, int, int, int2);
uint8 BLOCK_READ(transform_u16_k16)(long, int, int, int, int2);
#define SURFACE(matrix) (long)matrix, 2 * n - 1, n - 1, 2 * n - 1
#define READ_A(to, at) to = BLOCK_READ(u16_m8k16v2)(SURFACE(a), at)
#define READ_B(to, at) to = BLOCK_READ(transform_u16_k16)(SURFACE(b), at)
#else
#define SURFACE(matrix) matrix, 2 * n, n, 2 * n
#define READ_A(to, at)                                                         \
  intel_sub_group_2d_block_read_16b_8r16x2c(SURFACE(a), at, (ushort *)&to)
#define READ_B(to, at)                                                         \
  intel_sub_group_2d_block_read_transform_16b_16r16x1c(SURFACE(b), at,         \
                                                       (uint *)&to)
#endif

#define EACH(i, count) _Pragma("unroll") for (int i = 0; i < count; ++i)

__attribute__((intel_reqd_sub_group_size(16))) kernel void
systolic(global ushort *a, global ushort *b, global float *c, int n) {
  int left = 32 * get_group_id(0), top = 16 * get_group_id(1);
  float8 sums[2][2] = {};
  for (int start = 0; start < n; start += 128) {
    ushort16 rows[4][2];
    uint8 columns[8][2];
    EACH(k, 4) EACH(y, 2) {
      READ_A(rows[k][y], (int2)(start + 32 * k, top + 8 * y));
    }
    EACH(k, 8) EACH(x, 2) {
      READ_B(columns[k][x], (int2)(left + 16 * x, start + 16 * k));
    }
    EACH(k, 8) EACH(x, 2) EACH(y, 2) {
      ushort8 part = k % 2 ? rows[k / 2][y].hi : rows[k / 2][y].lo;
      sums[y][x] = intel_sub_group_f16_f16_matrix_mad_k16(
          as_short8(part), as_int8(columns[k][x]), sums[y][x]);
    }
  }
  global float *corner = c + top * n + left + get_sub_group_local_id();
  EACH(y, 2) EACH(row, 8) EACH(x, 2) {
    corner[(8 * y + row) * n + 16 * x] = sums[y][x][row];
  }
}
