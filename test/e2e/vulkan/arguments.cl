// RUN: %kernelcc %s -target vulkan1.2 -o %t.a.spv
// RUN: %kernelcc %s -target vulkan-mobile -O0 -o %t.b.spv
// RUN: for m in %t.a.spv %t.b.spv; do \
// RUN:   (kernelcc-run $m scalars 'long[5]' char:-3 short2:4,-5 long:-6000000000 float3:1,2,3 && \
// RUN:    kernelcc-run $m large --global 3 'int[3]' int16:1..16/int16:17..32/int16:33..48 int:100 && \
// RUN:    kernelcc-run $m bytes --global 5 --local 5 'int[5]' local:5 && \
// RUN:    kernelcc-run $m optional 'int[1]' null && \
// RUN:    kernelcc-run $m optional 'int[1]' 'int[]:7' && \
// RUN:    kernelcc-run $m overlap 'int[]:1,2' same:0) | FileCheck %s || exit 1; done

// CHECK: out: -3 4 -5 -6000000000 3
kernel void scalars(global long *out, char c, short2 s, long l, float3 f) {
  out[0] = c;
  out[1] = s.x;
  out[2] = s.y;
  out[3] = l;
  out[4] = f.z;
}

// Too large for push constants.
typedef struct { int v[48]; } Table;
// CHECK: out: 101 121 141
kernel void large(global int *out, Table t, int add) {
  out[get_global_id(0)] = t.v[20 * get_global_id(0)] + add;
}

// Five bytes take two words on a target that has no bytes.
// CHECK: out: 14 13 12 11 10
kernel void bytes(global int *out, local char *shared) {
  int id = get_local_id(0);
  shared[id] = 10 + id;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = shared[4 - id];
}

// CHECK: out: -1
// CHECK: out: 7
kernel void optional(global int *out, global int *maybe) {
  *out = maybe ? *maybe : -1;
}

// CHECK: a: 5 6
kernel void overlap(global int *a, global const int *b) {
  a[0] = b[0] + 4;
  a[1] = b[0] + 1;
}
