; RUN: kernelcc-opt -target vulkan -passes=structure-control-flow,verify %s -S | FileCheck %s
; RUN: kernelcc-opt -target vulkan -passes='structure-control-flow<max-depth=1>,verify' %s -S | FileCheck %s --check-prefix=FLAT

declare void @work(i32)
declare void @meet() convergent

; A jump out of two loops leaves one at a time.
; CHECK-LABEL: @two_levels(
; CHECK: %label = phi i32
; CHECK: icmp eq i32 %label,
; CHECK: call void @work(i32 1)
; CHECK-NOT: call void @work(i32 1)
; CHECK: ret i32
define i32 @two_levels(i1 %a, i1 %b, i32 %x) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %a, label %end, label %latch
latch:
  br i1 %b, label %inner, label %after
after:
  call void @work(i32 1)
  br label %outer
end:
  ret i32 %x
}

; Work-items that skip %rest wait for the others rather than continue.
; CHECK-LABEL: @converge(
; CHECK: %label = phi i32
; CHECK: call void @work(i32 2)
; CHECK: call void @meet()
; CHECK: !kcc.continue
define void @converge(i1 %a, i1 %b, i1 %more) {
entry:
  br label %loop
loop:
  br i1 %a, label %inner, label %rest
inner:
  br i1 %b, label %latch, label %rest
rest:
  call void @work(i32 2)
  br label %latch
latch:
  call void @meet()
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @nest(
; CHECK-NOT: %label
; CHECK: ret i32
; FLAT-LABEL: @nest(
; FLAT: icmp eq i32 %label
; FLAT: ret i32
define i32 @nest(i1 %a, i1 %b) {
  br i1 %a, label %first, label %end
first:
  br i1 %b, label %second, label %end
second:
  call void @work(i32 3)
  br label %end
end:
  ret i32 0
}
