// Small kernels that use much of the interface and of the instruction set. Seeds have one each.
#if KERNEL == 0
constant int table[] = {1, 2, 3, 5};
kernel void k(global int *out, constant int *in, local int *shared, char c, float4 v) {
  shared[get_local_id(0)] = in[c] + table[c & 3];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < get_global_id(0); ++i)
    atomic_add(out, shared[i] * exp(v.y));
}
#elif KERNEL == 1
kernel void k(read_only image2d_t from, write_only image3d_t to, sampler_t given) {
  const sampler_t own = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  float4 sum = read_imagef(from, given, (int2)0) + read_imagef(from, own, (float2)0.5f);
  write_imagef(to, (int4)0, sum * get_image_width(from) + get_image_channel_order(from));
}
#elif KERNEL == 2
typedef struct { short a; long b; } Pair;
kernel __attribute__((reqd_work_group_size(8, 2, 1))) void k(global long *out, Pair p) {
  printf("%d %s %v2f\n", p.a, "text", (float2)1);
  out[get_local_id(1)] = p.b * get_num_groups(0) + get_work_dim();
}
#elif KERNEL == 3
global int counter, *global address = &counter;
kernel void k(global uint *out, uint n) {
  uint few[8], id = get_global_id(0);
  volatile uchar many[64];
  for (uint i = 0; i < 8; ++i)
    few[i] = many[i] = out[i] / (n | 1);
  out[id] = few[id & 7] + many[n & 7] + sub_group_reduce_add(clz(id)) + ++*address;
}
#endif
