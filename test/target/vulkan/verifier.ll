; RUN: not kernelcc-opt -target vulkan-mobile -passes=verify-vulkan %s -S 2>&1 | FileCheck %s

; CHECK: target 'vulkan-mobile' has no 'double' arithmetic
define double @doubles(double %x) {
  ret double %x
}

; CHECK: has no type 'i64'
define i32 @wide(i32 %x) {
  %w = zext i32 %x to i64
  ret i32 %x
}

; CHECK: cannot express this 'frem' operation
define float @remainder(float %x) {
  %r = frem float %x, %x
  ret float %r
}

; CHECK: cannot access this memory as 'float'
define float @pun() {
  %a = alloca [4 x i32]
  %x = load float, ptr %a
  ret float %x
}

; CHECK: cannot run unstructured control flow
define void @branch(i1 %c) {
  br i1 %c, label %a, label %b
a:
  ret void
b:
  ret void
}
