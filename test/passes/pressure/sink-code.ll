; RUN: kernelcc-opt -target gen12 -passes='sink-code<max-growth=2>' %s -S | FileCheck %s
; RUN: kernelcc-opt -target gen12 -passes='sink-code<max-growth=2>' -Rpass=sink-code -Rpass-missed=sink-code %s -S -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK

; REMARK: sank 2 instruction(s) toward their uses
; REMARK: load not sunk: its memory may be written before its use
; REMARK: not sunk: the operands would keep 7 more register(s) alive

target triple = "spir64"
declare i32 @kcc.global_id.i32_i32(i32) nounwind willreturn memory(none)
declare i32 @kcc.shuffle.i32_i32_i32(i32, i32) convergent nounwind willreturn memory(none)
declare void @kcc.barrier.void_i32(i32) convergent nounwind willreturn

; CHECK-LABEL: @chain(
; CHECK-NEXT: entry:
; CHECK-NEXT: br i1
; CHECK: both:
; CHECK-NEXT: %a = mul
; CHECK-NEXT: %b = udiv
; CHECK-NEXT: br i1
define spir_kernel void @chain(ptr addrspace(1) %p, i32 %x, i1 %c, i1 %d) {
entry:
  %a = mul i32 %x, 3
  %b = udiv i32 %a, %x
  br i1 %c, label %both, label %exit
both:
  br i1 %d, label %left, label %right
left:
  store i32 %b, ptr addrspace(1) %p
  br label %exit
right:
  store volatile i32 %b, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; A phi uses its input on the edge. What runs as often below stays, unless its
; range is costly.
; CHECK-LABEL: @join(
; CHECK-NEXT: entry:
; CHECK-NEXT: %same = add
; CHECK-NEXT: br i1
; CHECK: arm:
; CHECK-NEXT: %edge = xor
; CHECK: store i32 %v
; CHECK-NEXT: %wide = zext
; CHECK-NEXT: store i64 %wide
; CHECK-NEXT: %flag = icmp
; CHECK-NEXT: %pick = select
define spir_kernel void @join(ptr addrspace(1) %p, i32 %x, i1 %c) {
entry:
  %same = add i32 %x, 1
  %edge = xor i32 %x, 5
  %flag = icmp ult i32 %x, 9
  %wide = zext i32 %x to i64
  br i1 %c, label %arm, label %exit
arm:
  br label %exit
exit:
  %v = phi i32 [ %edge, %arm ], [ 0, %entry ]
  store i32 %v, ptr addrspace(1) %p
  store i64 %wide, ptr addrspace(1) %p
  %pick = select i1 %flag, i32 %same, i32 0
  store i32 %pick, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @not_into_cycles(
; CHECK: before:
; CHECK-NEXT: %a = mul
; CHECK: tangle:
; CHECK-NEXT: %b = mul
define spir_kernel void @not_into_cycles(ptr addrspace(1) %p, i32 %x, i1 %c, i1 %d) {
entry:
  %a = mul i32 %x, 3
  %b = mul i32 %x, 5
  br i1 %c, label %before, label %tangle
before:
  br label %loop
loop:
  store i32 %a, ptr addrspace(1) %p
  br i1 %d, label %loop, label %exit
tangle:
  br i1 %d, label %one, label %two
one:
  store i32 %b, ptr addrspace(1) %p
  br label %two
two:
  br i1 %c, label %one, label %exit
exit:
  ret void
}

; CHECK-LABEL: @out_of_loop(
; CHECK: loop:
; CHECK: %count = shl
; CHECK: exit:
; CHECK-NEXT: %last = mul
define spir_kernel void @out_of_loop(ptr addrspace(1) %p) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %id, %entry ], [ %half, %loop ]
  %next = add i32 %i, 1
  %count = shl i32 %i, 2
  %half = lshr i32 %x, 1
  %last = mul i32 %x, 7
  %more = icmp ugt i32 %half, 3
  br i1 %more, label %loop, label %exit
exit:
  %sum = add i32 %last, %count
  store i32 %sum, ptr addrspace(1) %p
  ret void
}

; The store is on one path only, and in neither block of the load.
; CHECK-LABEL: @loads(
; CHECK-NEXT: entry:
; CHECK-NEXT: %written = load
; CHECK-NEXT: br i1
; CHECK: use:
; CHECK-NEXT: %apart = load
define spir_kernel void @loads(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(3) %l, i1 %c, i1 %d) {
entry:
  %written = load i32, ptr addrspace(1) %q
  %apart = load i32, ptr addrspace(3) %l
  br i1 %c, label %write, label %middle
write:
  store i32 0, ptr addrspace(1) %p
  br label %middle
middle:
  br i1 %d, label %use, label %exit
use:
  %sum = add i32 %written, %apart
  store i32 %sum, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @pinned(
; CHECK-NEXT: entry:
; CHECK-NEXT: %shared = load
; CHECK-NEXT: call void @kcc.barrier
; CHECK-NEXT: %volatile = load
; CHECK-NEXT: %atomic = load
; CHECK-NEXT: %lanes = call
; CHECK-NEXT: br i1
define spir_kernel void @pinned(ptr addrspace(1) noalias %p, ptr addrspace(3) noalias %l, i32 %x, i1 %c) {
entry:
  %shared = load i32, ptr addrspace(3) %l
  call void @kcc.barrier.void_i32(i32 1)
  %volatile = load volatile i32, ptr addrspace(1) %p
  %atomic = load atomic i32, ptr addrspace(1) %p unordered, align 4
  %lanes = call i32 @kcc.shuffle.i32_i32_i32(i32 %x, i32 1)
  br i1 %c, label %use, label %exit
use:
  %a = add i32 %shared, %volatile
  %b = add i32 %atomic, %lanes
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @undone(
; CHECK: %lane = extractelement
; CHECK-NEXT: %more = add
; CHECK-NEXT: br i1
define spir_kernel void @undone(ptr addrspace(1) %p, i1 %c) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %at = getelementptr <8 x i32>, ptr addrspace(1) %p, i32 %id
  %all = load volatile <8 x i32>, ptr addrspace(1) %at
  %lane = extractelement <8 x i32> %all, i32 2
  %more = add i32 %lane, 1
  br i1 %c, label %use, label %exit
use:
  store i32 %more, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}
