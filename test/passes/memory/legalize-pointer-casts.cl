// The types and indices that accesses get, with and without narrow storage.
// DEFINE: %{show} = %kernelcc %s --print-after=legalize-pointer-casts -o %t.spv
// RUN: %{show} -target vulkan1.2 2>&1 | FileCheck %s --check-prefixes=CHECK,FULL
// RUN: %{show} -target vulkan-mobile 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WORDS

// CHECK: @table = {{.*}} constant [2 x i32] [i32 131073, i32 3]
// CHECK: @natural.vectors = {{.*}} global [8 x <4 x float>] undef
// CHECK: @natural.scalars = {{.*}} global [8 x float] undef
// FULL: @bytes_in_local.words = {{.*}} global [32 x i8] undef
// WORDS: @bytes_in_local.words = {{.*}} global [8 x i32] undef
// CHECK: @float_atomic.sums = {{.*}} global [8 x i32] undef

constant ushort table[3] = {1, 2, 3};

// CHECK-LABEL: @plain(
// CHECK: [[FROM:%.*]] = getelementptr inbounds <4 x float>, ptr addrspace(1) %in, i32 %i
// CHECK-NEXT: load <4 x float>, ptr addrspace(1) [[FROM]]
// FULL: getelementptr inbounds i16, ptr addrspace(2) @table, i32 %i
// WORDS: getelementptr inbounds i32, ptr addrspace(2) @table, i32 %
// CHECK: [[TO:%.*]] = getelementptr inbounds <4 x float>, ptr addrspace(1) %out, i32 %i
// CHECK-NEXT: store <4 x float> {{%.*}}, ptr addrspace(1) [[TO]]
kernel void plain(global float4 *out, global float4 *in, uint i) {
  out[i] = in[i] * table[i];
}

// The offset shows that the four floats are one aligned vector.
// CHECK-LABEL: @proven_alignment(
// CHECK: getelementptr inbounds <4 x float>, ptr addrspace(1) %in, i32 %
kernel void proven_alignment(global float4 *out, global float *in, uint i) {
  *out = vload4(i, in) * 2;
}

// CHECK-LABEL: @natural(
// CHECK: getelementptr inbounds <4 x float>, ptr addrspace(3) @natural.vectors, i32 %i
// CHECK: getelementptr inbounds float, ptr addrspace(3) @natural.scalars, i32 %i
kernel void natural(global float4 *io, uint i, uint j) {
  local float4 vectors[8];
  local float scalars[8];
  vectors[i] = io[0];
  scalars[i] = io[1].x;
  barrier(CLK_LOCAL_MEM_FENCE);
  io[0] = vectors[j] * scalars[j] + vectors[i].z;
}

// CHECK-LABEL: @bytes_in_local(
// FULL-NOT: atomicrmw
// WORDS: atomicrmw and ptr addrspace(3)
// WORDS: atomicrmw or ptr addrspace(3)
// CHECK: ret
kernel void bytes_in_local(global uint *out, uint i) {
  local uint words[8];
  ((local uchar *)words)[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = words[i];
}

// CHECK-LABEL: @bytes_in_private(
// CHECK-NOT: atomicrmw
// CHECK: ret
kernel void bytes_in_private(global uint *out, uint i) {
  uint words[8] = {0};
  ((uchar *)words)[i] = i;
  *out = words[i];
}

// CHECK-LABEL: @float_atomic(
// CHECK: cmpxchg ptr addrspace(3) {{%.*}}, i32
kernel void float_atomic(global float *out, uint i) {
  local float sums[8];
  sums[i] = *out;
  atomic_cmpxchg((local int *)sums, 0, i);
  *out = sums[i] + 1;
}

// Copying eight bytes, or splitting a double, takes no 64-bit integers.
// CHECK-LABEL: @copies(
// CHECK-NOT: i64
// CHECK: ret
typedef struct { int a, b; } __attribute__((aligned(8))) Pair;
kernel void copies(global Pair *out, global Pair *in, uint i) {
  out[i] = in[i];
}

// CHECK-LABEL: @by_value(
// CHECK: %indexed.copy = alloca [4 x i32]
// CHECK-NOT: alloca
// CHECK: getelementptr inbounds i32, ptr %fixed, i32 1
typedef struct { int a[4]; } Row;
kernel void by_value(global int *out, Row fixed, Row indexed, uint i) {
  *out = fixed.a[1] + indexed.a[i];
}

// The shift drops the flag in the top bit, so the index is not `node` itself.
// CHECK-LABEL: @wrapped_product(
// CHECK-NOT: getelementptr {{.*}} i32 %node
// CHECK: ret
kernel void wrapped_product(global float4 *out, global float *in, uint node) {
  *out = vload4(0, in + (node & 0x7fffffff) * 4);
}

// Four times either part of this index overflows, and only their sum is right.
// CHECK-LABEL: @wrapped_sum(
// CHECK: [[INDEX:%.*]] = ashr i32 {{%.*}}, 2
// CHECK-NEXT: getelementptr inbounds float, ptr addrspace(1) %in, i32 [[INDEX]]
kernel void wrapped_sum(global float *out, global float *in, uint bits) {
  *out = in[bits - 0x3f800000];
}
