// Each memory, at each size, through each kind of message.
// RUN: %each-target gen9 gen12,--large-buffers gen12,--simd=8,-O0 xe-hpg xe-hpc

// LAUNCH: sizes --global 2 'uchar[64]:1..' 'uint4[2]' int:1
// CHECK: out: 1,513,202050057,2 2,1027,269422093,2
kernel void sizes(global const uchar *in, global uint4 *out, int n) {
  int id = get_global_id(0);
  uint3 same = vload3(n, (global const uint *)in);
  out[id] = (uint4)(in[id], ((global const ushort *)in)[id],
                    vload2(0, (global const uint *)in + id + 1).y,
                    ((same.z - same.x) >> 26) * in[n - 1]);
}

// Too large for registers. Pointers to it are also generic.
// LAUNCH: spaces --global 3 'int[]:7,8,9' local:12
// CHECK: out: 1007 1021 1300
kernel void spaces(global int *out, local int *shared) {
  int id = get_global_id(0), own[600];
  for (int i = 0; i < 600; ++i)
    own[i] = i + id;
  shared[id] = 20 + id;
  int *choices[] = {out + id, shared + id, own + 298};
  int *p = choices[id];
  *p += 1000;
  out[id] = *p;
}

constant short primes[] = {2, 3, 5, 7};
constant short *constant ends[] = {primes + 1, primes + 3};
global int total = 40;

__attribute__((noinline)) int prime(int i) { return primes[i]; }

// LAUNCH: variables --global 2 'int[2]'
// CHECK: out: 345 747
kernel void variables(global int *out) {
  int id = get_global_id(0);
  atomic_inc(&total);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[id] = 100 * *ends[id] + prime(id + 1) + total;
}

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// LAUNCH: atomics --global 70 --local 70 'long[2]' 'int[]:5,5'
// CHECK:      sums: 300647710650 300647713135
// CHECK-NEXT: ends: -60 9
kernel void atomics(global long *sums, global int *ends) {
  local long sum;
  int id = get_global_id(0);
  if (id == 0)
    sum = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atom_add(&sums[0], 0xffffffffL);
  atom_add(&sum, 0x100000000L + id);
  atomic_min(&ends[0], 9 - id);
  atomic_cmpxchg(&ends[1], id + 5, 9 + 1000 * (id > 0 && id != 4));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id == 69)
    sums[1] = sum;
}

typedef struct {
  char tag;
  long big;
  short list[5];
} Record;

// LAUNCH: by_value --global 2 'long[2]' char:-2/long:5000000000/short:1/short:2/short:3/short:4/short:5 uchar3:1,2,3
// CHECK: out: 5000000002 5000000006
kernel void by_value(global long *out, Record r, uchar3 v) {
  int id = get_global_id(0);
  out[id] = r.tag + r.big + r.list[4 * id] + v.z;
}

// LAUNCH: print --global 2
// CHECK:      even 0 2.50 1,2,3 -8589934592
// CHECK-NEXT: odd 1 3.50 2,3,4 -8589934591
kernel void print() {
  int id = get_global_id(0);
  printf("%s %d %.2f %v3hd %ld\n", id ? "odd" : "even", id, id + 2.5f,
         (short3)(1, 2, 3) + (short)id, id - 0x200000000L);
}

// LAUNCH: events --global 4 --local 4 'int[]:1..8' local:32
// CHECK: out: 8 7 6 4 5 6 7 8
kernel void events(global int *out, local int *shared) {
  event_t done[2];
  for (int i = 0; i < 2; ++i)
    done[i] = async_work_group_copy(shared + 4 * i, out + 4 * i, 4, 0);
  wait_group_events(2, done);
  int id = get_local_id(0);
  if (id == 3)
    __builtin_trap();
  out[id] = shared[7 - id];
}

// The active lanes share one update, yet each gets a range of its own.
// LAUNCH: tickets --global 38 --local 19 'int[]:0,0,0' 'int[12]'
// CHECK:      counts: 12 -6 35
// CHECK-NEXT: taken: 1 1 1 1 1 1 1 1 1 1 1 1
kernel void tickets(global int *counts, global int *taken) {
  int id = get_global_id(0), wanted = 1 + id / 7 % 3;
  if (id % 7)
    return;
  for (int first = atomic_add(&counts[0], wanted); wanted--;)
    ++taken[first + wanted];
  atomic_dec(&counts[1]);
  atomic_max(&counts[2], id);
}

// Uniform loads become blocks, but not across a store.
// LAUNCH: blocks --global 1 'int[40]:0..' int:1
// CHECK: p: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 4900 33 34 35 36 37 38 5156
kernel void blocks(global int *p, int n) {
  int sum = 0;
  _Pragma("unroll") for (int i = 0; i < 24; ++i) sum += (i + 1) * p[n + i];
  p[32 * n] = sum;
  _Pragma("unroll") for (int i = 0; i < 8; ++i) sum += p[n + 30 + i] * (i != 1) + (i == 1) * (p[n + 31] & 15) + 1;
  p[39] = sum;
}
