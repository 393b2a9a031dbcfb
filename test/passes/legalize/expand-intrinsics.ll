; RUN: kernelcc-opt -passes=expand-intrinsics -S %s | FileCheck %s --implicit-check-not=' call '

; CHECK-LABEL: @rotate
; CHECK: shl i32 %x, 7
; CHECK: lshr i32 %x, 25
define i32 @rotate(i32 %x) {
  %y = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 7)
  ret i32 %y
}

; CHECK-LABEL: @overflow
; CHECK-NEXT: %[[SUM:.*]] = add i32 %x, %y
; CHECK-NEXT: %[[CARRY:.*]] = icmp ult i32 %[[SUM]], %x
; CHECK-NEXT: ret i1 %[[CARRY]]
define i1 @overflow(i32 %x, i32 %y) {
  %pair = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %x, i32 %y)
  %carry = extractvalue {i32, i1} %pair, 1
  call void @llvm.assume(i1 %carry)
  ret i1 %carry
}
