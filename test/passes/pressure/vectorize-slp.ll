; DEFINE: %{simd} = alu-bytes=16;lane-move-cost=1;min-align=4;max-distance=3;depth=6
; RUN: kernelcc-opt -target gen12 -passes='vectorize-slp<%{simd}>' %s -S | FileCheck %s
; RUN: kernelcc-opt -target gen12 -passes='vectorize-slp<%{simd}>' -Rpass=vectorize-slp -Rpass-missed=vectorize-slp %s -S -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
; RUN: kernelcc-opt -target gen12 -passes='vectorize-slp<alu-bytes=4;lane-move-cost=0>' %s -S | FileCheck %s --check-prefix=SIMT
; RUN: kernelcc-opt -target gen12 -passes='vectorize-slp<threshold=1000>' %s -S | FileCheck %s --check-prefix=NEVER

; NEVER-NOT: <{{[0-9]+}} x

target triple = "spir64"
declare void @kcc.barrier.void_i32(i32) convergent nounwind willreturn

; Only the flags that all lanes have are kept. Where a vector operation is no
; cheaper than its lanes, only the accesses are merged.
; REMARK: merged 2 stores in a tree of 4 bundle(s)
; CHECK-LABEL: @tree(
; CHECK-NEXT: [[IN:%.*]] = load <2 x i16>, ptr addrspace(1) %in, align 4
; CHECK-NEXT: [[WIDE:%.*]] = sext <2 x i16> [[IN]] to <2 x i32>
; CHECK-NEXT: [[SUM:%.*]] = add nsw <2 x i32> [[WIDE]], <i32 1, i32 2>
; CHECK-NEXT: store <2 x i32> [[SUM]], ptr addrspace(1) %out, align 4
; CHECK-NEXT: ret void
; SIMT-LABEL: @tree(
; SIMT: load <2 x i16>
; SIMT-COUNT-2: add {{.*}}nsw i32
; SIMT: store <2 x i32>
define spir_kernel void @tree(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
  %a = load i16, ptr addrspace(1) %in, align 4
  %wa = sext i16 %a to i32
  %x = add nuw nsw i32 %wa, 1
  store i32 %x, ptr addrspace(1) %out
  %in1 = getelementptr i16, ptr addrspace(1) %in, i64 1
  %b = load i16, ptr addrspace(1) %in1
  %wb = sext i16 %b to i32
  %y = add nsw i32 %wb, 2
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %y, ptr addrspace(1) %out1
  ret void
}

; o[0] = a * a; o[1] = b * c
; CHECK-LABEL: @square(
; CHECK: [[AB:%.*]] = load <2 x float>
; CHECK: %a = extractelement <2 x float> [[AB]], i32 0
; CHECK: [[A:%.*]] = insertelement <2 x float> poison, float %a, i32 0
; CHECK: [[AC:%.*]] = insertelement <2 x float> [[A]], float %c, i32 1
; CHECK: fmul nnan <2 x float> [[AB]], [[AC]]
define spir_kernel void @square(ptr addrspace(1) %out, ptr addrspace(1) %in, float %c) {
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %a = load float, ptr addrspace(1) %in
  %b = load float, ptr addrspace(1) %in1
  %x = fmul fast float %a, %a
  %y = fmul nnan float %b, %c
  store float %x, ptr addrspace(1) %out
  store float %y, ptr addrspace(1) %out1
  ret void
}

; CHECK-LABEL: @mixed_casts(
; CHECK: sitofp i16
; CHECK: sitofp i32
; CHECK: store <2 x float>
define spir_kernel void @mixed_casts(ptr addrspace(1) %out, i16 %a, i32 %b) {
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %x = sitofp i16 %a to float
  %y = sitofp i32 %b to float
  store float %x, ptr addrspace(1) %out
  store float %y, ptr addrspace(1) %out1
  ret void
}

; Members of one size but not one type, in any order.
; CHECK-LABEL: @record(
; CHECK: [[LOW:%.*]] = getelementptr i8, ptr addrspace(1) %in2, i64 -8
; CHECK: load <3 x i32>, ptr addrspace(1) [[LOW]], align 4
; CHECK: %f = bitcast i32 {{.*}} to float
define spir_func float @record(ptr addrspace(1) %in) {
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %b = load i32, ptr addrspace(1) %in2
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %f = load float, ptr addrspace(1) %in1
  %a = load i32, ptr addrspace(1) %in
  %c = icmp ult i32 %a, %b
  %r = select i1 %c, float %f, float 0.0
  ret float %r
}

; A lane is needed before the last one exists.
; CHECK-LABEL: @early_use(
; CHECK: %x = mul i32
; CHECK: store i32 %x, ptr addrspace(3)
; CHECK: %y = mul i32
; CHECK: store <2 x i32>
define spir_kernel void @early_use(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(3) %l) {
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %a = load i32, ptr addrspace(1) %in
  %b = load i32, ptr addrspace(1) %in1
  %x = mul i32 %a, 3
  store i32 %x, ptr addrspace(3) %l
  %y = mul i32 %b, 5
  store i32 %x, ptr addrspace(1) %out
  store i32 %y, ptr addrspace(1) %out1
  ret void
}

; CHECK-LABEL: @dependent_lanes(
; CHECK: %x = mul i32 %a, 3
; CHECK: %y = mul i32 %x, 3
; CHECK: store <2 x i32>
define spir_kernel void @dependent_lanes(ptr addrspace(1) %out, i32 %a) {
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %x = mul i32 %a, 3
  %y = mul i32 %x, 3
  store i32 %x, ptr addrspace(1) %out
  store i32 %y, ptr addrspace(1) %out1
  ret void
}

; REMARK: not merged with its neighbour: what lies between may touch the same memory
; CHECK-LABEL: @may_alias(
; CHECK-NOT: <2 x
define spir_kernel void @may_alias(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %a = load i32, ptr addrspace(1) %in
  store i32 %a, ptr addrspace(1) %out
  %b = load i32, ptr addrspace(1) %in1
  store i32 %b, ptr addrspace(1) %out1
  ret void
}

; What lies beyond the limit of the search is not taken to be harmless.
; CHECK-LABEL: @distant_alias(
; CHECK-NOT: <2 x
define spir_kernel void @distant_alias(ptr addrspace(1) %out, ptr addrspace(1) %other, ptr addrspace(3) %l) {
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 1, ptr addrspace(1) %out
  store i32 0, ptr addrspace(3) %l
  store i32 0, ptr addrspace(3) %l
  store i32 0, ptr addrspace(3) %l
  store i32 0, ptr addrspace(3) %l
  store i32 2, ptr addrspace(1) %other
  store i32 0, ptr addrspace(3) %l
  store i32 0, ptr addrspace(3) %l
  store i32 0, ptr addrspace(3) %l
  store i32 0, ptr addrspace(3) %l
  store i32 3, ptr addrspace(1) %out1
  ret void
}

; CHECK-LABEL: @partial_overlap(
; CHECK-NOT: <2 x
define spir_kernel void @partial_overlap(ptr addrspace(1) %out) {
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %byte = getelementptr i8, ptr addrspace(1) %out, i64 3
  store i32 1, ptr addrspace(1) %out
  store i8 2, ptr addrspace(1) %byte
  store i32 3, ptr addrspace(1) %out1
  ret void
}

; REMARK: store not merged with its neighbour: they are not aligned well enough
; CHECK-LABEL: @special(
; CHECK-NOT: <2 x
define spir_kernel void @special(ptr addrspace(1) noalias %p) {
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  store volatile i32 1, ptr addrspace(1) %p
  store volatile i32 2, ptr addrspace(1) %p1
  store atomic i32 1, ptr addrspace(1) %p monotonic, align 4
  store atomic i32 2, ptr addrspace(1) %p1 monotonic, align 4
  store i32 1, ptr addrspace(1) %p
  call void @kcc.barrier.void_i32(i32 2)
  store i32 2, ptr addrspace(1) %p1
  call void @kcc.barrier.void_i32(i32 2)
  store i32 1, ptr addrspace(1) %p, align 1
  store i32 2, ptr addrspace(1) %p1, align 1
  ret void
}

; CHECK-LABEL: @spaces(
; CHECK: load <2 x i32>{{.*}}, ptr addrspace(2) %p2, align 4
; CHECK: load <2 x i32>{{.*}}, ptr addrspace(4) %p4, align 4
; CHECK: store <2 x i32>{{.*}}, ptr addrspace(1) %p1, align 4
; CHECK: store <2 x i32>{{.*}}, ptr addrspace(3) %p3, align 4
; CHECK: store <2 x i32>{{.*}}, ptr %p0, align 4
define spir_func void @spaces(ptr %p0, ptr addrspace(1) %p1, ptr addrspace(2) %p2, ptr addrspace(3) %p3, ptr addrspace(4) %p4) {
  %q2 = getelementptr i32, ptr addrspace(2) %p2, i64 1
  %a2 = load i32, ptr addrspace(2) %p2
  %b2 = load i32, ptr addrspace(2) %q2
  %q4 = getelementptr i32, ptr addrspace(4) %p4, i64 1
  %a4 = load i32, ptr addrspace(4) %p4
  %b4 = load i32, ptr addrspace(4) %q4
  %q1 = getelementptr i32, ptr addrspace(1) %p1, i64 1
  store i32 %a2, ptr addrspace(1) %p1
  store i32 %b4, ptr addrspace(1) %q1
  %q3 = getelementptr i32, ptr addrspace(3) %p3, i64 1
  store i32 %a2, ptr addrspace(3) %p3
  store i32 %b2, ptr addrspace(3) %q3
  %q0 = getelementptr i32, ptr %p0, i64 1
  store i32 %a4, ptr %p0
  store i32 %b2, ptr %q0
  ret void
}

; CHECK-LABEL: @signed_index(
; CHECK: store <2 x i32> <i32 1, i32 2>
define spir_kernel void @signed_index(ptr addrspace(1) %p, i32 %i) {
  %j = add nsw i32 %i, 1
  %wi = sext i32 %i to i64
  %wj = sext i32 %j to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %wi
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %wj
  store i32 1, ptr addrspace(1) %a
  store i32 2, ptr addrspace(1) %b
  ret void
}

; An unsigned index may wrap in a large buffer, but not in local memory.
; CHECK-LABEL: @wrapping_index(
; CHECK-NOT: <2 x
define spir_kernel void @wrapping_index(ptr addrspace(1) %p, i32 %i) {
  %j = add nsw i32 %i, 1
  %wi = zext i32 %i to i64
  %wj = zext i32 %j to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %wi
  %b = getelementptr i32, ptr addrspace(1) %p, i64 %wj
  store i32 1, ptr addrspace(1) %a
  store i32 2, ptr addrspace(1) %b
  ret void
}

; CHECK-LABEL: @local_index(
; CHECK: store <2 x i32>
define spir_kernel void @local_index(ptr addrspace(3) %p, i32 %i) {
  %j = add i32 %i, 1
  %wi = zext i32 %i to i64
  %wj = zext i32 %j to i64
  %a = getelementptr i32, ptr addrspace(3) %p, i64 %wi
  %b = getelementptr i32, ptr addrspace(3) %p, i64 %wj
  store i32 1, ptr addrspace(3) %a
  store i32 2, ptr addrspace(3) %b
  ret void
}

; CHECK-LABEL: @narrow_index(
; CHECK-NOT: <2 x
define spir_kernel void @narrow_index(ptr addrspace(3) %p, i8 %i) {
  %j = add i8 %i, 1
  %wi = zext i8 %i to i64
  %wj = zext i8 %j to i64
  %a = getelementptr i32, ptr addrspace(3) %p, i64 %wi
  %b = getelementptr i32, ptr addrspace(3) %p, i64 %wj
  store i32 1, ptr addrspace(3) %a
  store i32 2, ptr addrspace(3) %b
  ret void
}

; CHECK-LABEL: @invariant(
; CHECK-COUNT-2: insertelement
; CHECK: loop:
; CHECK-NOT: insertelement
; CHECK: fmul <2 x float>
define spir_kernel void @invariant(ptr addrspace(1) %p, float %s, float %t, i1 %c) {
entry:
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  br label %loop
loop:
  %a = load float, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %p1
  %x = fmul float %a, %s
  %y = fmul float %b, %t
  store float %x, ptr addrspace(1) %p
  store float %y, ptr addrspace(1) %p1
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

; A reduction's terms are packed, and are still added in their order.
; SIMT-LABEL: @dot(
; SIMT: load <2 x half>
; SIMT: fmul <2 x half>
; SIMT: %s0 = fadd half %start, %x
; SIMT-NEXT: %s1 = fadd half %s0, %y
define spir_func half @dot(ptr addrspace(1) %p, half %start) {
  %a = load half, ptr addrspace(1) %p, align 4
  %x = fmul half %a, %a
  %s0 = fadd half %start, %x
  %p1 = getelementptr half, ptr addrspace(1) %p, i64 1
  %b = load half, ptr addrspace(1) %p1
  %y = fmul half %b, %b
  %s1 = fadd half %s0, %y
  ret half %s1
}
