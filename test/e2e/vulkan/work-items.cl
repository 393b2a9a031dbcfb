// RUN: %kernelcc %s -target vulkan1.3 -cl-std=CL2.0 -o %t.spv
// RUN: kernelcc-run %t.spv ranges --global 5x1 --local 2x1 --offset 10x0 'uint8[5]' | FileCheck %s
// RUN: kernelcc-run %t.spv groups --global 16 --local 16 'int[16]' | FileCheck %s --check-prefix=GROUPS

// The last group is short, so the host dispatches it as a region of its own.
// CHECK: out: 10,0,0,2,2,3,10,52 11,1,0,2,2,3,10,52 12,0,1,2,2,3,10,52 13,1,1,2,2,3,10,52 14,0,2,1,2,3,10,52
kernel void ranges(global uint8 *out) {
  out[get_global_linear_id()] =
      (uint8)(get_global_id(0), get_local_id(0), get_group_id(0),
              get_local_size(0), get_enqueued_local_size(0), get_num_groups(0),
              get_global_offset(0), 10 * get_global_size(0) + get_work_dim());
}

// GROUPS: out: 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
kernel void groups(global int *out) {
  int id = get_local_id(0), lane = get_sub_group_local_id();
  int size = get_sub_group_size();
  out[id] = sub_group_reduce_add(2) == 2 * size &&
            sub_group_scan_inclusive_add(1.0f) == lane + 1 &&
            sub_group_broadcast(id, size - 1) == id - lane + size - 1 &&
            get_sub_group_id() < get_num_sub_groups() &&
            work_group_reduce_max(id) == 15;
}
