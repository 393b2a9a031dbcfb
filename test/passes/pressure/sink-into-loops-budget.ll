; When sinking starts, stops and is rolled back. At SIMD8 a <32 x i32> takes 32
; registers, and each loop below has five alive.
; DEFINE: %{figures} = min-instructions=0;reserved=0;margin=10;give-up=15;cover-percent=20;simd-width=8
; DEFINE: %{opt} = kernelcc-opt %s -S -Rpass=sink-into-loops -Rpass-missed=sink-into-loops -Rpass-analysis=sink-into-loops
; RUN: %{opt} -target gen12 -passes='sink-into-loops<%{figures};start=0>' -o %t.ll 2>&1 | FileCheck %s --check-prefix=REMARK
; RUN: FileCheck %s < %t.ll
; RUN: %{opt} -target xe-hpg -passes='sink-into-loops<%{figures};start=0>' -o %t.ll 2>&1 | FileCheck %s --check-prefix=LARGER
; RUN: FileCheck %s --check-prefix=LARGER-IR < %t.ll
; RUN: %{opt} -target gen12 -passes='sink-into-loops<%{figures};start=70>' 2>&1 | FileCheck %s --check-prefix=IDLE
; RUN: %{opt} -target gen12 -passes='sink-into-loops<%{figures};start=0;disable=1>' 2>&1 | FileCheck %s --check-prefix=IDLE
; RUN: %{opt} -target gen12 -passes='sink-into-loops<start=0;min-instructions=100>' 2>&1 | FileCheck %s --check-prefix=IDLE

; IDLE-NOT: remark
; IDLE: define

target triple = "spir64"

; It stops once it is under the budget, with one candidate left.
; REMARK: sank 3 instruction(s): the loop needs 97 registers instead of 161 at SIMD8
; CHECK-LABEL: @enough(
; CHECK: %d = add
; CHECK-NEXT: br label %loop
define spir_kernel void @enough(ptr %in, i1 %c) {
entry:
  %x = load volatile <32 x i32>, ptr %in
  %a = add <32 x i32> %x, splat (i32 1)
  %b = add <32 x i32> %x, splat (i32 2)
  %e = add <32 x i32> %x, splat (i32 3)
  %d = add <32 x i32> %x, splat (i32 4)
  br label %loop
loop:
  store volatile <32 x i32> %a, ptr %in
  store volatile <32 x i32> %b, ptr %in
  store volatile <32 x i32> %e, ptr %in
  store volatile <32 x i32> %d, ptr %in
  store volatile <32 x i32> %x, ptr %in
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; REMARK: nothing sunk: the loop needs 162 registers of 128, and recomputing values would free only 1
; CHECK-LABEL: @little(
; CHECK: %lane = extractelement
; CHECK: loop:
define spir_kernel void @little(ptr %in, i1 %c) {
entry:
  %x = load volatile <160 x i32>, ptr %in
  %lane = extractelement <160 x i32> %x, i32 0
  br label %loop
loop:
  store volatile i32 %lane, ptr %in
  store volatile <160 x i32> %x, ptr %in
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; The load would be alive at once with all that it replaces.
; REMARK: loads: moving 2 instruction(s) takes the peak from [[#]] to [[#]] bytes; rolled back
; CHECK-LABEL: @rises(
; CHECK: %part = shufflevector
; CHECK: loop:
define spir_kernel void @rises(ptr %in, ptr addrspace(2) %table, ptr addrspace(3) %l, i1 %c) {
entry:
  %x = load volatile <128 x i32>, ptr %in
  %i = load volatile i32, ptr %in
  %row = getelementptr i32, ptr addrspace(2) %table, i32 %i
  %wide = load <64 x i32>, ptr addrspace(2) %row
  %part = shufflevector <64 x i32> %wide, <64 x i32> poison, <16 x i32> zeroinitializer
  br label %loop
loop:
  store <16 x i32> %part, ptr addrspace(3) %l
  store <128 x i32> %x, ptr addrspace(3) %l
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; Still far over: worth keeping only where there is no larger mode.
; REMARK: the loop needs 161 registers instead of 193
; LARGER: rolled back: the loop would still need 161 registers of 128, and there is a larger mode
; LARGER-IR-LABEL: @far_over(
; LARGER-IR: %b = add
; LARGER-IR: loop:
define spir_kernel void @far_over(ptr %in, i1 %c) {
entry:
  %rest = load volatile <96 x i32>, ptr %in
  %x = load volatile <32 x i32>, ptr %in
  %a = add <32 x i32> %x, splat (i32 1)
  %b = add <32 x i32> %x, splat (i32 2)
  br label %loop
loop:
  store volatile <32 x i32> %a, ptr %in
  store volatile <32 x i32> %b, ptr %in
  store volatile <32 x i32> %x, ptr %in
  store volatile <96 x i32> %rest, ptr %in
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; This loop fits by itself, but not beside what its caller keeps, at the width
; that the kernel requires.
; CHECK-LABEL: @callee(
; CHECK: loop:
; CHECK-NEXT: %a = add
define internal spir_func void @callee(ptr %in, i1 %c) {
entry:
  %x = load volatile <8 x i32>, ptr %in
  %a = add <8 x i32> %x, splat (i32 1)
  %b = add <8 x i32> %x, splat (i32 2)
  br label %loop
loop:
  store volatile <8 x i32> %a, ptr %in
  store volatile <8 x i32> %b, ptr %in
  store volatile <8 x i32> %x, ptr %in
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define spir_kernel void @caller(ptr %in, i1 %c) !intel_reqd_sub_group_size !{i32 16} {
  %kept = load volatile <44 x i32>, ptr %in
  call spir_func void @callee(ptr %in, i1 %c)
  store <44 x i32> %kept, ptr %in
  ret void
}

; The peak is in the inner loop. What only the outer one uses is enough.
; CHECK-LABEL: @nest(
; CHECK: %hot = add
; CHECK: outer:
; CHECK-NEXT: %cold = add
define spir_kernel void @nest(ptr %in, i1 %c) {
entry:
  %x = load volatile <32 x i32>, ptr %in
  %hot = add <32 x i32> %x, splat (i32 1)
  %cold = add <32 x i32> %x, splat (i32 2)
  br label %outer
outer:
  store volatile <32 x i32> %cold, ptr %in
  br label %inner
inner:
  %more = load volatile <48 x i32>, ptr %in
  store volatile <32 x i32> %hot, ptr %in
  store volatile <32 x i32> %x, ptr %in
  store volatile <48 x i32> %more, ptr %in
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %exit
exit:
  ret void
}
