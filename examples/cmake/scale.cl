__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void scale(global float *data, float factor, int offset) {
  size_t i = get_global_id(0);
  data[i] = data[i] * factor + offset;
}
