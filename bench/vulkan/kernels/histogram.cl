// Counts bytes in local memory, then adds each work-group's counts to the total.
kernel void histogram(global const uchar *data, global uint *totals, uint n) {
  local uint counts[256];
  uint lane = get_local_id(0);
  counts[lane] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_inc(&counts[data[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&totals[lane], counts[lane]);
}
