// RUN: %kernelcc %s  -target vulkan1.2 -o %t.spv
// RUN: %kernelcc %s  -target xe-hpg --emit=zebin -o %t.zebin

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module reverse --global 2x2 --local 2x2 \
// RUN:   'uchar[]:1..11' 'uchar[12]' | FileCheck %s --match-full-lines --check-prefix=PLAIN || exit; done
// PLAIN: out: 11 10 9 8 7 6 5 4 3 2 1 0
kernel void reverse(global const uchar *in, global uchar *out) {
  local uchar first[11], second[11];
  prefetch(in, 11);
  event_t event = async_work_group_copy(first, in, 6, 0);
  event = async_work_group_copy(first + 6, in + 6, 5, event);
  wait_group_events(1, &event);
  for (int i = get_local_id(1) * 2 + get_local_id(0); i < 11; i += 4)
    second[i] = first[10 - i];
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t events[] = {async_work_group_copy(out, second, 11, 0),
                      async_work_group_copy(out, first, 0, 0)};
  wait_group_events(2, events);
}

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module strided --global 2 --local 2 \
// RUN:   'int4[]:1..28' 'int4[5]' | FileCheck %s --match-full-lines --check-prefix=STRIDE || exit; done
// Vectors of three are copied as vectors of four.
// STRIDE: out: 1,2,3,4 0,0,0,0 13,14,15,16 0,0,0,0 25,26,27,28
kernel void strided(global const int3 *in, global int3 *out) {
  local int3 tile[3];
  event_t event = async_work_group_strided_copy(tile, in, 3, 3, 0);
  wait_group_events(1, &event);
  event = async_work_group_strided_copy(out, tile, 3, 2, 0);
  wait_group_events(1, &event);
}
