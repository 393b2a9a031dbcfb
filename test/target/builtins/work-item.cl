// RUN: %kernelcc %s -target gen12 -c -O0 -o %t.bc
// RUN: kernelcc-opt -target gen12 -emit=visa -passes='lower-builtins,sroa' %t.bc -S -o - | FileCheck %s

// CHECK-LABEL: define {{.*}}@constant_dimension(
// CHECK-NEXT: entry:
// CHECK-NEXT: [[ID:%.+]] = call i32 @kcc.global_id{{.*}}(i32 1)
// CHECK-NEXT: zext i32 [[ID]] to i64
size_t constant_dimension(void) { return get_global_id(1); }

// CHECK-LABEL: define {{.*}}@out_of_range(
// CHECK-NOT: call
// CHECK: ret i64 1
size_t out_of_range(void) { return get_num_groups(3); }

// CHECK-LABEL: define {{.*}}@any_dimension(
// CHECK: select i1 {{.*}}, i32 1,
// CHECK-COUNT-2: select
size_t any_dimension(uint d) { return get_local_size(d); }

// CHECK-LABEL: define {{.*}}@required(
// CHECK-NOT: call
// CHECK: trunc i64 8 to i32
// CHECK-NOT: call
// CHECK: trunc i64 0 to i32
__attribute__((reqd_work_group_size(8, 1, 1))) kernel void
required(global int *out) {
  out[0] = get_local_size(0);
  out[1] = get_local_id(1);
}

// CHECK-LABEL: define {{.*}}@barriers(
// CHECK: @kcc.barrier{{.*}}(i32 1)
// CHECK: @kcc.barrier{{.*}}(i32 7)
// CHECK: @kcc.fence{{.*}}(i32 2, i32 1)
void barriers(cl_mem_fence_flags unknown) {
  barrier(CLK_LOCAL_MEM_FENCE);
  barrier(unknown);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
}
