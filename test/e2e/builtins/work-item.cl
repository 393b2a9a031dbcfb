// RUN: %kernelcc %s -cl-std=CL2.0 -target vulkan1.2 -o %t.spv
// RUN: %kernelcc %s -cl-std=CL2.0 -target gen12 --emit=zebin -o %t.zebin

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module last --global 4x6x2 --local 2x3x1 --offset 10x20x30 \
// RUN:   'uint4[7]' 'uint[4]' | FileCheck %s --match-full-lines --check-prefix=IDS || exit; done
// IDS: ids: 13,25,31,0 1,2,0,0 1,1,1,0 10,20,30,0 4,6,2,1 2,3,1,1 2,2,2,1
// IDS: linear: 47 5 3 36
kernel void last(global uint *ids, global uint *linear) {
  uint chosen = work_group_broadcast((uint)get_global_linear_id(), 0, 0, 0);
  chosen += work_group_broadcast((uint)get_local_linear_id(), 0, 1) - 4;
  if (get_global_linear_id() != 47)
    return;
  for (uint d = 0; d <= get_work_dim(); ++d) {
    ids[d] = get_global_id(d);
    ids[4 + d] = get_local_id(d);
    ids[8 + d] = get_group_id(d);
    ids[12 + d] = get_global_offset(d);
    ids[16 + d] = get_global_size(d);
    ids[20 + d] = get_enqueued_local_size(d);
    ids[24 + d] = get_num_groups(d);
  }
  vstore4((uint4)(get_global_linear_id(), get_local_linear_id(), get_work_dim(),
                  chosen), 0, linear);
}
