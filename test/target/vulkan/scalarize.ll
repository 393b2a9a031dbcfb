; RUN: kernelcc-opt -target vulkan -passes=scalarize,verify %s -S | FileCheck %s

; CHECK-LABEL: @accesses_stay(
; CHECK: load <2 x float>
; CHECK-COUNT-2: fmul nnan float
; CHECK: store <2 x float>
define void @accesses_stay(ptr addrspace(1) %p) {
  %x = load <2 x float>, ptr addrspace(1) %p
  %y = fmul nnan <2 x float> %x, %x
  store <2 x float> %y, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @packed_bools(
; CHECK-NOT: x i1>
; CHECK: ret i8
define i8 @packed_bools(<8 x i32> %x) {
  %c = icmp slt <8 x i32> %x, zeroinitializer
  %bits = bitcast <8 x i1> %c to i8
  ret i8 %bits
}

; CHECK-LABEL: @aggregate(
; CHECK-NEXT: %[[R:.*]] = select i1 %c, i32 %x, i32 7
; CHECK-NEXT: ret i32 %[[R]]
define i32 @aggregate(i1 %c, i32 %x) {
  %a = insertvalue {float, [2 x i32]} poison, i32 %x, 1, 1
  %s = select i1 %c, {float, [2 x i32]} %a, {float, [2 x i32]} {float 1.0, [2 x i32] [i32 6, i32 7]}
  %r = extractvalue {float, [2 x i32]} %s, 1, 1
  ret i32 %r
}
