// RUN: %kernelcc %s -cl-std=CL2.0 -target vulkan1.2 -o %t.spv
// RUN: %kernelcc %s -cl-std=CL2.0 -target gen12 --emit=zebin -o %t.zebin

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module counters --global 64 --local 16 \
// RUN:   'int[7]:0,0,0,0,-1,0,0' 'uint[1]' 'long[1]:4294967290' | FileCheck %s --match-full-lines --check-prefix=COUNT || exit; done
// COUNT: ints: 64 -128 53 -10 0 65535 0
// COUNT: top: 4294967295
// COUNT: wide: 4294967354
kernel void counters(global atomic_int *ints, global atomic_uint *top,
                     global atomic_long *wide) {
  int id = get_global_id(0);
  atomic_fetch_add(ints, 1);
  atomic_fetch_sub_explicit(ints + 1, 2, memory_order_relaxed);
  atomic_fetch_max(ints + 2, id - 10);
  atomic_fetch_min(ints + 3, id - 10);
  atomic_fetch_and(ints + 4, ~(1 << id % 32));
  atomic_fetch_or(ints + 5, 1 << id % 16);
  atomic_fetch_xor(ints + 6, id);
  atomic_fetch_max(top, (uint)(id - 10));
  atomic_fetch_add(wide, 1L);
}

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module float_sums --global 64 --local 16 \
// RUN:   'float[4]' 'int[1]' | FileCheck %s --match-full-lines --check-prefix=SUM || exit; done
// SUM: sums: 60 188 316 444
// SUM: winners: 4
kernel void float_sums(global float *sums, global atomic_int *winners) {
  local atomic_float sum;
  local atomic_flag taken;
  if (get_local_id(0) == 0) {
    atomic_init(&sum, 0.0f);
    atomic_flag_clear(&taken);
  }
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  float seen = atomic_load(&sum);
  while (!atomic_compare_exchange_weak(&sum, &seen, seen + 0.5f * get_global_id(0)))
    ;
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_device);
  if (!atomic_flag_test_and_set(&taken)) {
    sums[get_group_id(0)] = atomic_exchange(&sum, 0.0f);
    atomic_fetch_add(winners, 1);
  }
}

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module exchange \
// RUN:   'int[1]:5' 'int[4]' | FileCheck %s --match-full-lines --check-prefix=SWAP || exit; done
// SWAP: cell: 9
// SWAP: out: 0 5 1 5
kernel void exchange(global atomic_int *cell, global int *out) {
  int expected = 4;
  out[0] = atomic_compare_exchange_strong(cell, &expected, 8);
  out[1] = expected;
  out[2] = atomic_compare_exchange_strong_explicit(
      cell, &expected, 9, memory_order_acq_rel, memory_order_relaxed);
  out[3] = expected;
}
