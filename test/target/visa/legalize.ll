; RUN: kernelcc-opt -target gen12 -emit=visa -S %s -o - \
; RUN:   -passes='function(visa-expand-accesses,visa-scalarize,visa-lower-pointers,visa-expand-arithmetic)' \
; RUN:   | FileCheck %s
; RUN: not kernelcc-opt -target gen12 -emit=visa -S %s -o %t -passes='function(visa-verify)' 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VERIFY
; VERIFY: error: vISA has no instruction for 'getelementptr'
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; One buffer is reached through its slot, a choice of two by address.
; CHECK-LABEL: @origins(
; CHECK:       call i32 @kcc.visa.load{{.*}}(i32 1, i32 1, i32 8)
; CHECK:       call void @kcc.visa.store{{.*}}(i32 0, i32 0, <2 x i32>
define spir_kernel void @origins(ptr addrspace(1) align 4 %a, ptr addrspace(1) align 4 %b) {
  %third = getelementptr i32, ptr addrspace(1) %b, i64 2
  %x = load i32, ptr addrspace(1) %third
  %c = icmp eq i32 %x, 0
  %either = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  store i32 %x, ptr addrspace(1) %either
  ret void
}

; Only the spaces that the pointer can be in are tried.
; CHECK-LABEL: @generic(
; CHECK:       br i1
; CHECK:       call void @kcc.visa.store{{.*}}(i32 2,
; CHECK:       call void @kcc.visa.store{{.*}}(i32 1,
; CHECK-NOT:   kcc.visa.store
define spir_kernel void @generic(ptr addrspace(1) %a, ptr addrspace(3) %b, i1 %c) {
  %x = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  %y = addrspacecast ptr addrspace(3) %b to ptr addrspace(4)
  %either = select i1 %c, ptr addrspace(4) %x, ptr addrspace(4) %y
  store i32 1, ptr addrspace(4) %either
  ret void
}

; CHECK-LABEL: @float_atomic(
; CHECK:       atomic.retry:
; CHECK:       fadd float
; CHECK:       call i32 @kcc.visa.atomic{{.*}}(i32 2, i32 0, i32 %{{.*}}, i32 1,
; CHECK:       br i1 {{.*}} label %atomic.retry
define spir_kernel void @float_atomic(ptr addrspace(3) %p) {
  %old = atomicrmw fadd ptr addrspace(3) %p, float 1.0 monotonic
  ret void
}

; CHECK-LABEL: @aggregate(
; CHECK-NEXT:  select i1 %c, i32 %x, i32 2
; CHECK-NEXT:  ret
define i32 @aggregate(i1 %c, i32 %x) {
  %a = insertvalue {i8, [1 x i32]} poison, i32 %x, 1, 0
  %s = select i1 %c, {i8, [1 x i32]} %a, {i8, [1 x i32]} {i8 1, [1 x i32] [i32 2]}
  %y = extractvalue {i8, [1 x i32]} %s, 1, 0
  ret i32 %y
}

; CHECK-LABEL: @divide(
; CHECK-NOT:   {{ [fu]div }}
; CHECK:       @kcc.mul_high.u{{.*}}(i32 %n, i32 -858993459)
; CHECK:       @kcc.visa.average
; CHECK:       @kcc.hw.reciprocal
; CHECK:       fmul float %{{.*}}, 2.500000e-01
define float @divide(i32 %n, float %y) {
  %q = udiv i32 %n, 5
  %x = uitofp i32 %q to float
  %r = fdiv float %x, %y
  %s = fdiv float %r, 4.0
  ret float %s
}
