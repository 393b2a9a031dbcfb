; RUN: kernelcc-opt -target gen12 -passes='remark-pressure<simd-width=16>' -Rpass-analysis=remark-pressure %s -S -o /dev/null 2>&1 | FileCheck %s
; RUN: kernelcc-opt -target xe-hpc -passes='remark-pressure<simd-width=32>' -Rpass-analysis=remark-pressure %s -S -o /dev/null 2>&1 | FileCheck %s --check-prefix=WIDE

target triple = "spir64"
declare i32 @kcc.global_id.i32_i32(i32) nounwind willreturn memory(none)

; A uniform value counts once, a divergent one for each lane, and flags apart.
; CHECK: kinds needs 5 registers at SIMD16 (20 uniform bytes, 8 bytes a lane, 1 flags) for out n wide id odd twice{{( \[|$)}}
; WIDE: kinds needs 5 registers at SIMD32
define spir_kernel void @kinds(ptr addrspace(1) %out, i32 %n, i64 %wide) {
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %odd = trunc i32 %id to i1
  %twice = shl i32 %id, 1
  %pick = select i1 %odd, i32 %twice, i32 %n
  %sum = add i32 %pick, %id
  store i32 %sum, ptr addrspace(1) %out
  store i64 %wide, ptr addrspace(1) %out
  ret void
}

; What a loop uses is alive all through it; a phi's input only up to its edge.
; CHECK: loop needs 11 registers at SIMD16 (16 uniform bytes, 20 bytes a lane, 0 flags) for out n id i big{{( \[|$)}}
define spir_kernel void @loop(ptr addrspace(1) %out, i32 %n, i32 %first) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  br label %head
head:
  %i = phi i32 [ %first, %entry ], [ %next, %latch ]
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  br label %latch
latch:
  %big = load <4 x i32>, ptr addrspace(1) %at
  store <4 x i32> %big, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %head, label %exit
exit:
  ret void
}

; The arms of a branch don't add up.
; CHECK: arms needs 9 registers at SIMD16 (8 uniform bytes, 16 bytes a lane, 0 flags) for out {{left|right}}{{( \[|$)}}
define spir_kernel void @arms(ptr addrspace(1) %out, i1 %c) {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  br i1 %c, label %a, label %b
a:
  %left = insertelement <4 x i32> zeroinitializer, i32 %id, i32 0
  store <4 x i32> %left, ptr addrspace(1) %out
  ret void
b:
  %right = insertelement <4 x i32> zeroinitializer, i32 %id, i32 1
  store <4 x i32> %right, ptr addrspace(1) %out
  ret void
}

define internal spir_func i32 @inner(i32 %x) {
  %spread = insertelement <8 x i32> zeroinitializer, i32 %x, i32 0
  %one = extractelement <8 x i32> %spread, i32 0
  ret i32 %one
}

define internal spir_func i32 @outer(i32 %kept) {
  %r = call spir_func i32 @inner(i32 %kept)
  %s = add i32 %r, %kept
  ret i32 %s
}

; A callee has what its callers leave.
; CHECK: calls needs 21 registers at SIMD16 (8 uniform bytes, 40 bytes a lane, 0 flags) for spread kept out id{{( \[|$)}}
define spir_kernel void @calls(ptr addrspace(1) %out) {
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %r = call spir_func i32 @outer(i32 %id)
  %s = add i32 %r, %id
  store i32 %s, ptr addrspace(1) %out
  ret void
}
