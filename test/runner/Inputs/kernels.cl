typedef struct {
  char small;
  float2 pair;
} Mixed;

kernel void saxpy(float a, global const float *x, global float *y) {
  y[get_global_id(0)] += a * x[get_global_id(0)];
}

kernel void untouched(global uchar *data) {}

kernel void values(Mixed m, float3 v, long wide, global float3 *out) {
  out[0] = v + m.small + m.pair.y;
  out[1].x = wide >> 32;
}

kernel void pointers(global int *out, global int *again, global int *absent,
                     local int *shared) {
  shared[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_local_id(0)] = shared[get_local_size(0) - 1 - get_local_id(0)];
  again[get_local_id(0)] += absent ? 200 : 100;
}

__attribute__((reqd_work_group_size(2, 1, 1))) kernel void
pairs(global int *out) {
  out[get_global_id(0)] = get_group_id(0);
}

kernel void shift(read_only image2d_t from, sampler_t how,
                  write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, at, read_imagef(from, how, (float2)(at.x + 1.5f, at.y + .5f)));
}
