; RUN: kernelcc-opt -target vulkan -passes=structure-control-flow,verify %s -S | FileCheck %s --implicit-check-not='%label' --implicit-check-not=alloca

; What a structured language can say needs no label.

declare void @work(i32)

; CHECK-LABEL: @diamond(
; CHECK: br i1 %c, {{.*}} !kcc.header ![[IF:[0-9]+]]
; CHECK: phi i32
; CHECK-NEXT: ret i32 %{{.*}}, !kcc.merge ![[IF]]
define i32 @diamond(i1 %c) {
  br i1 %c, label %then, label %else
then:
  br label %end
else:
  br label %end
end:
  %r = phi i32 [1, %then], [2, %else]
  ret i32 %r
}

; CHECK-LABEL: @break_and_continue(
; CHECK: %i = phi i32
; CHECK-NEXT: br label %{{.*}}, !kcc.header ![[LOOP:[0-9]+]]
; CHECK: call void @work(i32 1)
; CHECK: %next = add i32 %i, 1
; CHECK: br i1 %more, {{.*}} !kcc.continue ![[LOOP]]
; CHECK: ret i32 %{{.*}}, !kcc.merge ![[LOOP]]
define i32 @break_and_continue(i1 %a, i1 %b, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  br i1 %a, label %leave, label %outer
leave:
  call void @work(i32 1)
  br label %end
outer:
  br i1 %b, label %inner, label %rest
inner:
  br i1 %c, label %latch, label %rest
rest:
  call void @work(i32 2)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %end
end:
  %r = phi i32 [%i, %leave], [-1, %latch]
  ret i32 %r
}

; CHECK-LABEL: @early_return(
; CHECK-COUNT-2: ret void
define void @early_return(i1 %a, i1 %b) {
  br i1 %a, label %inner, label %rest
inner:
  br i1 %b, label %end, label %rest
rest:
  call void @work(i32 1)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @switch_break(
; CHECK: switch i32 %x
; CHECK-NOT: unreachable
; CHECK: call void @work(i32 3)
define void @switch_break(i32 %x, i1 %a, i1 %b) {
  switch i32 %x, label %never [i32 1, label %one
                               i32 2, label %end
                               i32 3, label %three]
three:
  br label %end
never:
  unreachable
one:
  br i1 %a, label %inner, label %rest
inner:
  br i1 %b, label %end, label %rest
rest:
  call void @work(i32 2)
  br label %end
end:
  call void @work(i32 3)
  ret void
}
