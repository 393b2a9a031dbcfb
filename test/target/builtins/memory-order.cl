// RUN: %kernelcc %s -target gen12 -cl-std=CL2.0 -c -O0 -o %t.bc
// RUN: kernelcc-opt -target gen12 -emit=visa -passes=lower-builtins %t.bc -S -o - \
// RUN:   | FileCheck %s --implicit-check-not='call void @kcc.fence'

// CHECK-LABEL: define {{.*}}@relaxed(
// CHECK: atomicrmw umax {{.*}} monotonic
// CHECK: atomicrmw min {{.*}} monotonic
void relaxed(atomic_uint *p, global int *q) {
  atomic_fetch_max_explicit(p, 1, memory_order_relaxed);
  atomic_min(q, 1);
}

// CHECK-LABEL: define {{.*}}@acquire(
// CHECK: load atomic i32
// CHECK: call void @kcc.fence{{.*}}(i32 3, i32 0)
float acquire(atomic_float *p) {
  return atomic_load_explicit(p, memory_order_acquire, memory_scope_work_group);
}

// CHECK-LABEL: define {{.*}}@release(
// CHECK: call void @kcc.fence{{.*}}(i32 3, i32 1)
// CHECK: store atomic i32
void release(atomic_int *p) { atomic_store_explicit(p, 1, memory_order_release); }

// CHECK-LABEL: define {{.*}}@unknown_order(
// CHECK: call void @kcc.fence{{.*}}(i32 3, i32 1)
// CHECK: atomicrmw xchg
// CHECK: call void @kcc.fence{{.*}}(i32 3, i32 1)
void unknown_order(atomic_int *p, memory_order order) {
  atomic_exchange_explicit(p, 1, order);
}
