; RUN: kernelcc-opt -target gen12 -passes='hoist-invariants<spare-registers=24>' %s -S | FileCheck %s
; RUN: kernelcc-opt -target gen12 -passes='hoist-invariants<spare-registers=24>' -Rpass=. -Rpass-missed=. %s -disable-output 2>&1 | FileCheck %s --check-prefix=REMARK

target triple = "spir64"

; What may trap, is a flag, or runs only sometimes stays.
; REMARK: hoisted 2 instruction(s)
; CHECK-LABEL: @kinds(
; CHECK: %a = shl
; CHECK-NEXT: %b = add
; CHECK: loop:
; CHECK-NEXT: %q = udiv
; CHECK-NEXT: %both = and
; CHECK: sometimes:
; CHECK-NEXT: %rare = mul
define spir_kernel void @kinds(ptr %p, i1 %c, i1 %d) {
entry:
  %x = load volatile i32, ptr %p
  br label %loop
loop:
  %a = shl i32 %x, 2
  %b = add i32 %a, 64
  %q = udiv i32 %b, %x
  %both = and i1 %c, %d
  store volatile i32 %q, ptr %p
  br i1 %both, label %sometimes, label %latch
sometimes:
  %rare = mul i32 %x, 3
  store volatile i32 %rare, ptr %p
  br label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; At SIMD32 each vector takes 32 registers, and there is room for one more.
; REMARK: 1 invariant(s) stay in the loop: no registers are spare at SIMD32
; CHECK-LABEL: @budget(
; CHECK: %first = add
; CHECK: loop:
; CHECK: %second = add
define spir_kernel void @budget(ptr %p, i1 %c) {
entry:
  %x = load volatile <8 x i32>, ptr %p
  br label %loop
loop:
  %first = add <8 x i32> %x, splat (i32 1)
  store volatile <8 x i32> %first, ptr %p
  %second = add <8 x i32> %x, splat (i32 2)
  store volatile <8 x i32> %second, ptr %p
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
