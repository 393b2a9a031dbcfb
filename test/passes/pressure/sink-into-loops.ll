; What may enter a loop, and what is worth it. Forcing leaves pressure out of it.
; RUN: kernelcc-opt -target gen12 -passes='sink-into-loops<force=1;max-work=16;read-distance=2>' %s -S | FileCheck %s
; RUN: kernelcc-opt -target gen12 -passes='sink-into-loops<force=1;max-work=8>' %s -S | FileCheck %s --check-prefix=LAZY

target triple = "spir64"
declare i32 @kcc.global_id.i32_i32(i32) nounwind willreturn memory(none)
declare i32 @kcc.shuffle.i32_i32_i32(i32, i32) convergent nounwind willreturn memory(none)
declare void @kcc.barrier.void_i32(i32) convergent nounwind willreturn

; Three values for one shared operand gain; one value for two operands loses.
; CHECK-LABEL: @groups(
; CHECK: %alone = add
; CHECK: loop:
; CHECK-NEXT: %a = add
; CHECK-NEXT: store volatile i32 %a
; CHECK-NEXT: %b = xor
; CHECK-NEXT: store volatile i32 %b
; CHECK-NEXT: store volatile i32 %alone
; CHECK: sometimes:
; CHECK-NEXT: %d = udiv
define spir_kernel void @groups(ptr %in, ptr addrspace(3) %l, i1 %c) {
entry:
  %x = load volatile i32, ptr %in
  %y = load volatile i32, ptr %in
  %z = load volatile i32, ptr %in
  %a = add i32 %x, 1
  %b = xor i32 %x, 2
  %d = udiv i32 77, %x
  %alone = add i32 %y, %z
  br label %loop
loop:
  store volatile i32 %a, ptr addrspace(3) %l
  store volatile i32 %b, ptr addrspace(3) %l
  store volatile i32 %alone, ptr addrspace(3) %l
  br i1 %c, label %sometimes, label %latch
sometimes:
  store volatile i32 %d, ptr addrspace(3) %l
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @must_stay(
; CHECK: %after = add
; CHECK-NEXT: %start = add
; CHECK-NEXT: %lanes = call
; CHECK-NEXT: %frozen = freeze
; CHECK-NEXT: br label %loop
define spir_kernel void @must_stay(ptr %in, ptr addrspace(3) %l, i1 %c) {
entry:
  %x = load volatile i32, ptr %in
  %after = add i32 %x, 1
  %start = add i32 %x, 2
  %lanes = call i32 @kcc.shuffle.i32_i32_i32(i32 %x, i32 0)
  %frozen = freeze i32 %x
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %x, %loop ]
  store volatile i32 %i, ptr addrspace(3) %l
  store volatile i32 %after, ptr addrspace(3) %l
  store volatile i32 %lanes, ptr addrspace(3) %l
  store volatile i32 %frozen, ptr addrspace(3) %l
  br i1 %c, label %loop, label %exit
exit:
  store i32 %after, ptr %in
  ret void
}

; A load goes some way before its use, but not above a store.
; CHECK-LABEL: @loads(
; CHECK: %early = load
; CHECK: %written = load
; CHECK: loop:
; CHECK-NEXT: %s1 = add
; CHECK-NEXT: %far = load
; CHECK-NEXT: %s2 = add
; CHECK-NEXT: %s3 = add
; CHECK-NEXT: %s4 = add i32 %s3, %far
; CHECK-NEXT: store
; CHECK-NEXT: %near = load
; CHECK-NEXT: %s5 = add
define spir_kernel void @loads(ptr addrspace(1) %g, ptr addrspace(3) %l, i1 %c) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %row = getelementptr i32, ptr addrspace(1) %g, i32 %id
  %mine = getelementptr i32, ptr addrspace(3) %l, i32 %id
  %early = load i32, ptr addrspace(1) %row
  store i32 0, ptr addrspace(1) %g
  %far = load i32, ptr addrspace(1) %row
  %near = load i32, ptr addrspace(1) %row
  %written = load i32, ptr addrspace(3) %mine
  br label %loop
loop:
  %s1 = add i32 %early, %written
  %s2 = add i32 %s1, 1
  %s3 = add i32 %s2, 1
  %s4 = add i32 %s3, %far
  store i32 %s4, ptr addrspace(3) %l
  %s5 = add i32 %s4, %near
  store i32 %s5, ptr addrspace(3) %mine
  br i1 %c, label %loop, label %exit
exit:
  store i32 0, ptr addrspace(1) %row
  ret void
}

; CHECK-LABEL: @barrier(
; CHECK: %v = load
; CHECK: loop:
define spir_kernel void @barrier(ptr addrspace(1) noalias %g, ptr addrspace(3) %l, i1 %c) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %row = getelementptr i32, ptr addrspace(1) %g, i32 %id
  %v = load <4 x i32>, ptr addrspace(1) %row
  br label %loop
loop:
  store <4 x i32> %v, ptr addrspace(3) %l
  call void @kcc.barrier.void_i32(i32 2)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @many_pieces(
; CHECK-NOT: extractelement
; CHECK: loop:
; CHECK-COUNT-18: extractelement
define spir_kernel void @many_pieces(ptr %in, ptr addrspace(3) %l, i1 %c) {
entry:
  %whole = load volatile <20 x i32>, ptr %in
  %e0 = extractelement <20 x i32> %whole, i32 0
  %e1 = extractelement <20 x i32> %whole, i32 1
  %e2 = extractelement <20 x i32> %whole, i32 2
  %e3 = extractelement <20 x i32> %whole, i32 3
  %e4 = extractelement <20 x i32> %whole, i32 4
  %e5 = extractelement <20 x i32> %whole, i32 5
  %e6 = extractelement <20 x i32> %whole, i32 6
  %e7 = extractelement <20 x i32> %whole, i32 7
  %e8 = extractelement <20 x i32> %whole, i32 8
  %e9 = extractelement <20 x i32> %whole, i32 9
  %e10 = extractelement <20 x i32> %whole, i32 10
  %e11 = extractelement <20 x i32> %whole, i32 11
  %e12 = extractelement <20 x i32> %whole, i32 12
  %e13 = extractelement <20 x i32> %whole, i32 13
  %e14 = extractelement <20 x i32> %whole, i32 14
  %e15 = extractelement <20 x i32> %whole, i32 15
  %e16 = extractelement <20 x i32> %whole, i32 16
  %e17 = extractelement <20 x i32> %whole, i32 17
  br label %loop
loop:
  store volatile i32 %e0, ptr addrspace(3) %l
  store volatile i32 %e1, ptr addrspace(3) %l
  store volatile i32 %e2, ptr addrspace(3) %l
  store volatile i32 %e3, ptr addrspace(3) %l
  store volatile i32 %e4, ptr addrspace(3) %l
  store volatile i32 %e5, ptr addrspace(3) %l
  store volatile i32 %e6, ptr addrspace(3) %l
  store volatile i32 %e7, ptr addrspace(3) %l
  store volatile i32 %e8, ptr addrspace(3) %l
  store volatile i32 %e9, ptr addrspace(3) %l
  store volatile i32 %e10, ptr addrspace(3) %l
  store volatile i32 %e11, ptr addrspace(3) %l
  store volatile i32 %e12, ptr addrspace(3) %l
  store volatile i32 %e13, ptr addrspace(3) %l
  store volatile i32 %e14, ptr addrspace(3) %l
  store volatile i32 %e15, ptr addrspace(3) %l
  store volatile i32 %e16, ptr addrspace(3) %l
  store volatile i32 %e17, ptr addrspace(3) %l
  br i1 %c, label %loop, label %exit
exit:
  store <20 x i32> %whole, ptr %in
  ret void
}

; CHECK-LABEL: @whole_shuffle(
; CHECK: loop:
; CHECK-COUNT-2: insertelement
; CHECK-NEXT: store volatile <2 x i32> %swapped
define spir_kernel void @whole_shuffle(ptr %in, ptr addrspace(3) %l, i1 %c) {
entry:
  %pair = load volatile <2 x i32>, ptr %in
  %x = extractelement <2 x i32> %pair, i32 0
  %y = extractelement <2 x i32> %pair, i32 1
  %half = insertelement <2 x i32> poison, i32 %y, i32 0
  %swapped = insertelement <2 x i32> %half, i32 %x, i32 1
  br label %loop
loop:
  store volatile <2 x i32> %swapped, ptr addrspace(3) %l
  store volatile <2 x i32> %pair, ptr addrspace(3) %l
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; Sinking one lane would keep all sixteen alive. A run-time lane is worth it
; when the vector is alive anyway.
; CHECK-LABEL: @lanes(
; CHECK: %one = extractelement
; CHECK-NEXT: %any = extractelement
; CHECK: loop:
; CHECK: %free = extractelement <16 x i32> %kept, i32 %n
define spir_kernel void @lanes(ptr %in, ptr addrspace(3) %l, i32 %n, i1 %c) {
entry:
  %wide = load volatile <16 x i32>, ptr %in
  %kept = load volatile <16 x i32>, ptr %in
  %one = extractelement <16 x i32> %wide, i32 3
  %any = extractelement <16 x i32> %wide, i32 %n
  %free = extractelement <16 x i32> %kept, i32 %n
  br label %loop
loop:
  store volatile i32 %one, ptr addrspace(3) %l
  store volatile i32 %any, ptr addrspace(3) %l
  store volatile i32 %free, ptr addrspace(3) %l
  br i1 %c, label %loop, label %exit
exit:
  store <16 x i32> %kept, ptr %in
  ret void
}

; Only the last link frees anything, so the chain goes whole or not at all.
; CHECK-LABEL: @long_chain(
; CHECK: loop:
; CHECK-NEXT: %c1 = xor
; CHECK: %c12 = mul
; LAZY-LABEL: @long_chain(
; LAZY: %c12 = mul
; LAZY: loop:
define spir_kernel void @long_chain(ptr %in, ptr addrspace(3) %l, i1 %c) {
entry:
  %c0 = load volatile i32, ptr %in
  %c1 = xor i32 %c0, 3
  %c2 = mul i32 %c1, 5
  %c3 = xor i32 %c2, 7
  %c4 = mul i32 %c3, 9
  %c5 = xor i32 %c4, 11
  %c6 = mul i32 %c5, 13
  %c7 = xor i32 %c6, 15
  %c8 = mul i32 %c7, 17
  %c9 = xor i32 %c8, 19
  %c10 = mul i32 %c9, 21
  %c11 = xor i32 %c10, 23
  %c12 = mul i32 %c11, 25
  br label %loop
loop:
  store volatile i32 %c12, ptr addrspace(3) %l
  store volatile i32 %c0, ptr addrspace(3) %l
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; Uniform values are small, and only go in numbers.
; CHECK-LABEL: @uniform(
; CHECK: %few = mul
; CHECK: loop:
; CHECK-COUNT-4: = getelementptr
define spir_kernel void @uniform(ptr addrspace(1) %p, i32 %n, i1 %c) {
entry:
  %few = mul i32 %n, 3
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  %p2 = getelementptr i32, ptr addrspace(1) %p, i64 2
  %p3 = getelementptr i32, ptr addrspace(1) %p, i64 3
  %p4 = getelementptr i32, ptr addrspace(1) %p, i64 4
  br label %loop
loop:
  store volatile i32 %few, ptr addrspace(1) %p1
  store volatile i32 %n, ptr addrspace(1) %p2
  store volatile i32 %n, ptr addrspace(1) %p3
  store volatile i32 %n, ptr addrspace(1) %p4
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
