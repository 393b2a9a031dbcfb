// A sparse matrix in compressed rows times a vector; rows differ in length.
kernel void spmv(global const uint *starts, global const uint *columns,
                 global const float *values, global const float *vector,
                 global float *result) {
  uint row = get_global_id(0);
  float sum = 0;
  for (uint i = starts[row], end = starts[row + 1]; i < end; ++i)
    sum += values[i] * vector[columns[i]];
  result[row] = sum;
}
