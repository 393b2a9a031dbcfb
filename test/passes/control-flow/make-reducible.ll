; RUN: kernelcc-opt -target vulkan -passes=make-reducible,verify %s -S | FileCheck %s

; The two entries share the header's one phi for their values.
; CHECK-LABEL: @two_entries(
; CHECK: dispatch:
; CHECK-NEXT: %label = phi i32
; CHECK-NEXT: = phi i32
; CHECK-NEXT: switch i32 %label
define i32 @two_entries(i1 %c, i32 %n) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = phi i32 [0, %entry], [%y1, %b]
  %x1 = add i32 %x, 3
  br label %b
b:
  %y = phi i32 [1, %entry], [%x1, %a]
  %y1 = mul i32 %y, 5
  %more = icmp ult i32 %y1, %n
  br i1 %more, label %a, label %end
end:
  ret i32 %y1
}

; CHECK-LABEL: @natural(
; CHECK-NOT: dispatch
define void @natural(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}
