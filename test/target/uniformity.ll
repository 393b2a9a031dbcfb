; RUN: kernelcc-opt -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
target triple = "spir64"

declare i64 @_Z13get_global_idj(i32) memory(none)
declare i64 @_Z12get_group_idj(i32) memory(none)

; CHECK-LABEL: function 'k'
; CHECK:      DIVERGENT: %id =
; CHECK-NEXT: {{^ +}}%group =
; CHECK-NEXT: {{^ +}}%shared =
; CHECK:      DIVERGENT: %own =
; CHECK-NEXT: DIVERGENT: %old =
define spir_kernel void @k(ptr addrspace(1) %p) {
  %slot = alloca i64
  %id = call i64 @_Z13get_global_idj(i32 0)
  %group = call i64 @_Z12get_group_idj(i32 0)
  %shared = load i32, ptr addrspace(1) %p
  store i64 %id, ptr %slot
  %own = load i64, ptr %slot
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
