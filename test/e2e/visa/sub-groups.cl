// Each work-item counts the results that differ from a plain calculation.
// RUN: %each-target gen9,--simd=8 gen12,--simd=32 gen12,--simd=16,--large-buffers \
// RUN:   xe-hpg,--simd=8 xe-hpc,--simd=32

int value(int item) { return item * item % 23 - 9; }

// The last sub-group is partial.
// LAUNCH: exchange --global 7x5 --local 7x5 'int[2]'
// CHECK: counts: 35 0
kernel void exchange(global int *counts) {
  int item = get_local_linear_id(), lane = get_sub_group_local_id();
  int width = get_max_sub_group_size(), size = get_sub_group_size();
  int first = item - lane, sum = 0, before = 0, least = 99;
  for (int i = 0; i < size; ++i) {
    sum += value(first + i);
    before += i < lane ? value(first + i) : 0;
    least = i <= lane ? min(least, value(first + i)) : least;
  }
  int own = value(item), other = (lane * 2 + 1) % size;
  int wrong = (get_sub_group_id() != item / width) + (lane != item % width) +
              (get_num_sub_groups() != (34 + width) / width) +
              (sub_group_reduce_add(own) != sum) +
              (sub_group_scan_exclusive_add(own) != before) +
              (sub_group_scan_inclusive_min((float)own) != least) +
              (sub_group_broadcast(own, size - 1) != value(first + size - 1)) +
              (sub_group_broadcast(own, 2) != value(first + 2)) +
              (intel_sub_group_shuffle(own, other) != value(first + other)) +
              (sub_group_any(lane == 2) == 0) + (sub_group_all(lane < 2) != 0);
  atomic_inc(&counts[0]);
  atomic_add(&counts[1], wrong);
}

// LAUNCH: blocks --global 32 --local 32 'int[2]' 'uint[400]:0..' 'uchar[200]:0..' 'ushort[64]'
// CHECK: counts: 32 0
kernel void blocks(global int *counts, global const uint *words,
                   global const uchar *bytes, global ushort *out) {
  int lane = get_sub_group_local_id(), width = get_max_sub_group_size();
  int first = get_sub_group_id() * width, wrong = 0;
  uint8 got = intel_sub_group_block_read8(words + first + 1);
  for (int i = 0; i < 8; ++i)
    wrong += got[i] != first + 1 + i * width + lane;
  wrong += intel_sub_group_block_read_uc(bytes + first) != first + lane;
  wrong += intel_sub_group_block_read_uc4(bytes + first).w != first + 3 * width + lane;
  intel_sub_group_block_write_us2(out + 2 * first, (ushort2)(lane, 100 + lane));
  barrier(CLK_GLOBAL_MEM_FENCE);
  wrong += out[2 * first + width + lane] != 100 + lane;
  atomic_inc(&counts[0]);
  atomic_add(&counts[1], wrong);
}
