// A range that one Vulkan dispatch can't cover looks the same to the kernel.

// RUN: %kernelcc %s -cl-std=CL3.0 -target vulkan -o %t.spv
// RUN: kernelcc-run %t.spv ids --global 5x3 --local 2x2 --offset 10x20 \
// RUN:   'int2[15]' 'int2[15]' 'int2[15]' 'int8[1]' | FileCheck --match-full-lines %s
// CHECK:      items: 10,20 11,20 12,20 13,20 14,20 10,21 11,21 12,21 13,21 14,21 10,22 11,22 12,22 13,22 14,22
// CHECK-NEXT: groups: 0,0 0,0 1,0 1,0 2,0 0,0 0,0 1,0 1,0 2,0 0,1 0,1 1,1 1,1 2,1
// CHECK-NEXT: sizes: 2,2 2,2 2,2 2,2 1,2 2,2 2,2 2,2 2,2 1,2 2,1 2,1 2,1 2,1 1,1
// CHECK-NEXT: whole: 2,5,3,3,2,2,10,20
kernel void ids(global int2 *items, global int2 *groups, global int2 *sizes,
                global int8 *whole) {
  size_t at = get_global_linear_id();
  items[at] = (int2)(get_global_id(0), get_global_id(1));
  groups[at] = (int2)(get_group_id(0), get_group_id(1));
  sizes[at] = (int2)(get_local_size(0), get_local_size(1));
  if (at == 14)
    *whole = (int8)(get_work_dim(), get_global_size(0), get_global_size(1),
                    get_num_groups(0), get_num_groups(1),
                    get_enqueued_local_size(0), get_global_offset(0),
                    get_global_offset(1));
}

// Vulkan promises only 65,535 groups in a dimension.
// RUN: kernelcc-run %t.spv count --global 1x70000 --local 1x1 'uint[2]' \
// RUN:   | FileCheck --check-prefix=MANY %s
// MANY: totals: 70000 2449965000
kernel void count(global uint *totals) {
  atomic_inc(totals);
  atomic_add(totals + 1, get_group_id(1));
}
