; RUN: kernelcc-opt -target vulkan -passes=lower-arithmetic,verify %s -S | FileCheck %s

; CHECK-LABEL: @divide(
; CHECK: %[[S:.*]] = select i1 %{{.*}}, float 2.500000e-01, float 1.000000e+00
; CHECK-NEXT: %[[X:.*]] = fmul float %x, %[[S]]
; CHECK-NEXT: %[[Y:.*]] = fmul float %y, %[[S]]
; CHECK-NEXT: %[[Q:.*]] = fdiv float %[[X]], %[[Y]]
; CHECK-NEXT: %by3 = fdiv float %[[Q]], 3.0
; CHECK-NEXT: %fast = fdiv afn float %by3, %y
define float @divide(float %x, float %y) {
  %q = fdiv float %x, %y
  %by3 = fdiv float %q, 3.0
  %fast = fdiv afn float %by3, %y
  ret float %fast
}

; CHECK-LABEL: @remainder(
; CHECK-NEXT: sdiv i32 %x, %y
; CHECK-NEXT: mul i32
; CHECK-NEXT: sub i32 %x
define i32 @remainder(i32 %x, i32 %y) {
  %r = srem i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: @bools(
; CHECK: call i1 @kcc.is_nan.{{.*}}(float %x)
; CHECK: select i1 %{{.*}}, i32 -1, i32 0
define i32 @bools(float %x) {
  %c = fcmp uno float %x, 0.0
  %r = sext i1 %c to i32
  ret i32 %r
}
