; RUN: kernelcc-opt -target gen12 -passes=split-accesses,dce %s -S | FileCheck %s

target datalayout = "e-i64:64"

; CHECK-LABEL: @legal(
; CHECK-NEXT: %v = load <3 x float>, ptr addrspace(1) %p, align 4
; CHECK-NEXT: %atomic = load atomic i64, ptr addrspace(1) %p monotonic, align 4
; CHECK-NEXT: %pointer = load ptr, ptr addrspace(1) %p
define void @legal(ptr addrspace(1) %p) {
  %v = load <3 x float>, ptr addrspace(1) %p, align 4
  %atomic = load atomic i64, ptr addrspace(1) %p monotonic, align 4
  %pointer = load ptr, ptr addrspace(1) %p
  store <3 x float> %v, ptr %pointer
  ret void
}

; CHECK-LABEL: @too_wide(
; CHECK: [[LOW:%.*]] = shufflevector <8 x float> %v, {{.*}} <i32 0, i32 1, i32 2, i32 3>
; CHECK: store volatile <4 x float> [[LOW]], ptr addrspace(1) %p, align 32, !nontemporal
; CHECK: [[HIGH:%.*]] = shufflevector <8 x float> %v, {{.*}} <i32 4, i32 5, i32 6, i32 7>
; CHECK: [[AT:%.*]] = getelementptr inbounds i8, ptr addrspace(1) %p, i64 16
; CHECK: store volatile <4 x float> [[HIGH]], ptr addrspace(1) [[AT]], align 16, !nontemporal
define void @too_wide(ptr addrspace(1) %p, <8 x float> %v) {
  store volatile <8 x float> %v, ptr addrspace(1) %p, align 32, !nontemporal !{i32 1}
  ret void
}

; CHECK-LABEL: @misaligned(
; CHECK-NEXT: [[HALVES:%.*]] = load <4 x i16>, ptr addrspace(3) %p, align 2
; CHECK-NEXT: %v = bitcast <4 x i16> [[HALVES]] to double
define double @misaligned(ptr addrspace(3) %p) {
  %v = load double, ptr addrspace(3) %p, align 2
  ret double %v
}

; The padding between the members is not written.
; CHECK-LABEL: @padded(
; CHECK-NEXT: store i8 1, ptr %p, align 8
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds i8, ptr %p, i64 8
; CHECK-NEXT: store i64 2, ptr [[AT]], align 8
; CHECK-NEXT: ret
define void @padded(ptr %p) {
  store { i8, i64 } { i8 1, i64 2 }, ptr %p
  ret void
}

; Nothing past the five bytes is touched.
; CHECK-LABEL: @odd_width(
; CHECK-NEXT: store i32 33752069, ptr %p, align 8
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds i8, ptr %p, i64 4
; CHECK-NEXT: store i8 1, ptr [[AT]], align 4
; CHECK-NEXT: ret
define void @odd_width(ptr %p) {
  store i33 u0x102030405, ptr %p, align 8
  ret void
}

; CHECK-LABEL: @bits(
; CHECK-NEXT: [[BYTE:%.*]] = load i8, ptr %p
; CHECK-NEXT: [[FOUR:%.*]] = trunc i8 [[BYTE]] to i4
; CHECK-NEXT: %v = bitcast i4 [[FOUR]] to <4 x i1>
define <4 x i1> @bits(ptr %p) {
  %v = load <4 x i1>, ptr %p
  ret <4 x i1> %v
}

; Both objects, and the stride of the loop, prove more than the access claims.
; CHECK-LABEL: @proven(
; CHECK: store i32 1, ptr addrspace(1) %p, align 8
define void @proven(ptr addrspace(1) align 16 %a, ptr addrspace(1) align 8 %b, i1 %c) {
entry:
  %start = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  store i32 1, ptr addrspace(1) %p, align 1
  %next = getelementptr i8, ptr addrspace(1) %p, i64 48
  br label %loop
}
