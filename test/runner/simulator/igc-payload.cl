// Intel's compiler says what the payload, relocations and private memory must
// look like, in each of the ways that the four targets have.

// DEFINE: %{device} =
// DEFINE: %{run} = %ocloc -file %s -device %{device} -options -cl-std=CL2.0 -output %t && { \
// DEFINE:   kernelcc-run %t ids --global 5x3 --local 2x2 --offset 10x20 'uint[8]' && \
// DEFINE:   kernelcc-run %t arguments --global 20 'int[20]:0..' char:2/long:300/int:4 local:3 local:80 && \
// DEFINE:   kernelcc-run %t tables --global 4 'int[4]' && \
// DEFINE:   kernelcc-run %t privates --global 40 'int[40]:0..' int:300 && \
// DEFINE:   kernelcc-run %t shuffles --global 16 'int[16]:0..' && \
// DEFINE:   kernelcc-run %t prints --global 2 int:7; } | FileCheck %s --match-full-lines

// REDEFINE: %{device} = skl
// RUN: %{run}
// REDEFINE: %{device} = tgllp
// RUN: %{run}
// REDEFINE: %{device} = acm-g10
// RUN: %{run}
// REDEFINE: %{device} = pvc
// RUN: %{run}

// The last work-item is in a smaller group.
// CHECK: out: 2 1 2 3 2 5 20 0
kernel void ids(global uint *out) {
  if (get_global_id(0) != 14 || get_global_id(1) != 22)
    return;
  out[0] = get_work_dim();
  out[1] = get_local_size(0);
  out[2] = get_enqueued_local_size(0);
  out[3] = get_num_groups(0);
  out[4] = get_group_id(0);
  out[5] = get_global_size(0);
  out[6] = get_global_offset(1);
  out[7] = get_local_id(1);
}

struct Mixed {
  char Small;
  long Large;
  int Medium;
};

// CHECK-NEXT: data: 326 325 324 323 322 321 320 319 318 317 316 315 314 313 312 311 310 309 308 307
kernel void arguments(global int *data, struct Mixed m, local char *bytes,
                      local int *words) {
  uint i = get_local_id(0);
  bytes[i % 3] = 1;
  words[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = words[19 - i] + bytes[2] + m.Small + m.Large + m.Medium;
}

constant int Primes[] = {2, 3, 5, 7, 11};
constant int *constant Starts[] = {Primes, Primes + 3};
global int Counter = 100;

// CHECK-NEXT: out: 102 107 103 111
kernel void tables(global int *out) {
  uint i = get_global_id(0);
  out[i] = Starts[i % 2][i / 2] + Counter;
}

// The barrier makes threads that share private memory by mistake collide.
// CHECK-NEXT: data: 0 2 6 12 20 30 42 56 72 90 110 {{.*}} 1482 1560
kernel void privates(global int *data, int n) {
  int i = get_global_id(0), multiples[300];
  for (int j = 0; j < n; ++j)
    multiples[j] = i * j;
  barrier(CLK_GLOBAL_MEM_FENCE);
  data[i] = multiples[data[i] + 1];
}

// CHECK-NEXT: data: 121 120 123 122 125 124 127 126 129 128 131 130 133 132 135 134
__attribute__((intel_reqd_sub_group_size(16))) kernel void
shuffles(global int *data) {
  int x = intel_sub_group_block_read((global uint *)data);
  data[get_global_id(0)] =
      sub_group_reduce_add(x) + intel_sub_group_shuffle(x, x ^ 1);
}

// CHECK-NEXT: 0: 3.5 text 7,7,7 70000000000 100%
// CHECK-NEXT: 1: 3.5 text 7,7,7 70000000000 100%
kernel void prints(int n) {
  printf("%d: %.1f %s %v3hd %ld 100%%\n", (int)get_global_id(0), n / 2.0f,
         "text", (short3)n, n * 10000000000l);
}
