; RUN: kernelcc-opt -target xe-hpc -passes='sink-into-loops<min-instructions=0;read-distance=0>' %s -S | FileCheck %s
; RUN: kernelcc-opt -target xe-hpc -passes='sink-into-loops<force=1;read-distance=0>' %s -S | FileCheck %s --check-prefix=FORCED

target triple = "spir64"
declare i32 @kcc.global_id.i32_i32(i32) nounwind willreturn memory(none)
declare <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1), i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) convergent nounwind willreturn memory(read)
declare <8 x float> @kcc.dpas.v8f32(<8 x i32>, <8 x i32>, <8 x float>, i32, i32) convergent nounwind willreturn memory(none)

; Reads go to their uses with their addresses and shuffles, but not between two
; dpas that run as one.
; CHECK-LABEL: @gemm(
; CHECK: %k = phi
; CHECK-DAG: %a0 = call
; CHECK-DAG: %b0 = call
; CHECK-DAG: %b1 = call
; CHECK: %c0 = call
; CHECK-NEXT: %c1 = call
; CHECK-NEXT: %y = add
; CHECK-NEXT: %raw = call
; CHECK-NEXT: %a1 = shufflevector
; CHECK-NEXT: %b2 = call
; CHECK-NEXT: %b3 = call
; CHECK-NEXT: %d0 = call
; CHECK-NEXT: %d1 = call
define spir_kernel void @gemm(ptr addrspace(1) %m, ptr addrspace(3) %l, i32 %n) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %y = add i32 %k, 4
  %a0 = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 0, i32 %k, i32 32, i32 16, i32 8, i32 1, i32 0)
  %raw = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 0, i32 %y, i32 32, i32 16, i32 8, i32 1, i32 0)
  %a1 = shufflevector <8 x i32> %raw, <8 x i32> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %b0 = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 16, i32 %k, i32 32, i32 16, i32 8, i32 1, i32 0)
  %b1 = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 32, i32 %k, i32 32, i32 16, i32 8, i32 1, i32 0)
  %b2 = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 48, i32 %k, i32 32, i32 16, i32 8, i32 1, i32 0)
  %b3 = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 64, i32 %k, i32 32, i32 16, i32 8, i32 1, i32 0)
  %c0 = call <8 x float> @kcc.dpas.v8f32(<8 x i32> %a0, <8 x i32> %b0, <8 x float> zeroinitializer, i32 4, i32 4)
  %c1 = call <8 x float> @kcc.dpas.v8f32(<8 x i32> %a0, <8 x i32> %b1, <8 x float> zeroinitializer, i32 4, i32 4)
  %d0 = call <8 x float> @kcc.dpas.v8f32(<8 x i32> %a1, <8 x i32> %b2, <8 x float> %c0, i32 4, i32 4)
  %d1 = call <8 x float> @kcc.dpas.v8f32(<8 x i32> %a1, <8 x i32> %b3, <8 x float> %c1, i32 4, i32 4)
  store <8 x float> %d0, ptr addrspace(3) %l
  store <8 x float> %d1, ptr addrspace(3) %l
  %next = add i32 %k, 8
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Two reads on one address, one used conditionally.
; CHECK-LABEL: @conditional(
; CHECK: %y = shl
; CHECK-NEXT: %usual = call
; CHECK: sometimes:
; CHECK-NEXT: %rare = call
define spir_kernel void @conditional(ptr addrspace(1) noalias %m, ptr addrspace(3) %l, i32 %n) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %c = icmp eq i32 %n, 64
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %latch ]
  %y = shl i32 %k, 1
  %rare = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 16, i32 %y, i32 32, i32 16, i32 8, i32 1, i32 0)
  %usual = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 16, i32 %y, i32 32, i32 16, i32 8, i32 1, i32 0)
  store <8 x i32> %usual, ptr addrspace(3) %l
  br i1 %c, label %sometimes, label %latch
sometimes:
  store <8 x i32> %rare, ptr addrspace(3) %l
  br label %latch
latch:
  %next = add i32 %k, 8
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; All lanes must take part, so a read stays above a divergent branch.
; CHECK-LABEL: @divergent(
; CHECK: store <8 x i32> %usual
; CHECK-NEXT: %rare = call
; CHECK-NEXT: br i1 %c
define spir_kernel void @divergent(ptr addrspace(1) noalias %m, ptr addrspace(3) %l, i32 %n) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %c = icmp eq i32 %id, 64
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %latch ]
  %y = shl i32 %k, 1
  %rare = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 16, i32 %y, i32 32, i32 16, i32 8, i32 1, i32 0)
  %usual = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 16, i32 %y, i32 32, i32 16, i32 8, i32 1, i32 0)
  store <8 x i32> %usual, ptr addrspace(3) %l
  br i1 %c, label %sometimes, label %latch
sometimes:
  store <8 x i32> %rare, ptr addrspace(3) %l
  br label %latch
latch:
  %next = add i32 %k, 8
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @overwritten(
; CHECK: store <8 x i32> %first
; CHECK-NEXT: %second = call
; CHECK-NEXT: store i32 0
define spir_kernel void @overwritten(ptr addrspace(1) %m, ptr addrspace(3) %l, i32 %n) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %second = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 0, i32 %k, i32 32, i32 16, i32 8, i32 1, i32 0)
  %first = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 16, i32 %k, i32 32, i32 16, i32 8, i32 1, i32 0)
  store <8 x i32> %first, ptr addrspace(3) %l
  store i32 0, ptr addrspace(1) %m
  store <8 x i32> %second, ptr addrspace(3) %l
  %next = add i32 %k, 8
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; FORCED-LABEL: @hoisted(
; FORCED: loop:
; FORCED: %tile = call
define spir_kernel void @hoisted(ptr addrspace(1) %m, ptr addrspace(3) %l, i32 %n) {
entry:
  %tile = call <8 x i32> @kcc.block2d.read.v8i32_p1(ptr addrspace(1) %m, i32 256, i32 64, i32 256, i32 0, i32 0, i32 32, i32 16, i32 8, i32 1, i32 0)
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  store <8 x i32> %tile, ptr addrspace(3) %l
  %next = add i32 %k, 8
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
