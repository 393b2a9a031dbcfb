; RUN: kernelcc-opt -passes=legalize-integers -S %s | FileCheck %s --check-prefixes=CHECK,WIDE
; RUN: kernelcc-opt -target vulkan-mobile -passes=legalize-integers -S %s | FileCheck %s --check-prefixes=CHECK,WORDS

; CHECK-LABEL: @odd
; CHECK:     shl i32 %{{.*}}, 8
; CHECK:     sdiv i32
; CHECK-NOT: i24
define i32 @odd(i32 %x) {
  %narrow = trunc i32 %x to i24
  %third = sdiv i24 %narrow, 3
  %result = zext i24 %third to i32
  ret i32 %result
}

; CHECK-LABEL: @carry
; WIDE:  add i64
; WORDS: load <2 x i32>
; WORDS: %[[LOW:.*]] = add i32 %{{.*}}, %x
; WORDS: icmp ult i32 %[[LOW]], %x
; WORDS: store <2 x i32>
define void @carry(ptr %p, i32 %x) {
  %old = load i64, ptr %p
  %term = zext i32 %x to i64
  %new = add i64 %old, %term
  store i64 %new, ptr %p
  ret void
}

; CHECK-LABEL: @mask
; CHECK-NOT: {{bitcast|i4 }}
; CHECK:     ret i1
define i1 @mask(<4 x i1> %lanes) {
  %bits = bitcast <4 x i1> %lanes to i4
  %none = icmp eq i4 %bits, 0
  ret i1 %none
}

; CHECK-LABEL: @five_bytes
; CHECK: store i32
; CHECK: store i8
define void @five_bytes(ptr %p) {
  store i40 -1, ptr %p
  ret void
}
