; RUN: kernelcc-opt -target vulkan1.2 -passes=lower-esimd,verify -S %s | FileCheck %s --implicit-check-not=__kcc_

; CHECK: @local.slm = internal addrspace(3) global [5 x i32] undef
; CHECK-LABEL: @local(
; CHECK: [[ACTIVE:%.*]] = icmp ne i16
; CHECK: br i1 [[ACTIVE]]
; CHECK: [[AT:%.*]] = getelementptr i8, ptr addrspace(3) @local.slm
; CHECK: store i32 7, ptr addrspace(3) [[AT]]
; CHECK: call {{.*}}@kcc.barrier{{.*}}(i32 3)
define spir_kernel void @local(<1 x i32> %offsets, <1 x i16> %mask) {
  call void @__kcc_slm_init(i32 18)
  call void @_Z13__kcc_scatterIiEvv(i32 0, <1 x i32> %offsets, <1 x i16> %mask, <1 x i32> <i32 7>)
  call void @__kcc_barrier()
  ret void
}

; CHECK-LABEL: @regions(
; CHECK: [[PART:%.*]] = shufflevector <4 x i32> %whole, {{.*}} <i32 1, i32 3>
; CHECK: [[SPREAD:%.*]] = shufflevector <2 x i32> [[PART]], {{.*}} <i32 0, i32 poison, i32 1, i32 poison>
; CHECK: shufflevector <4 x i32> %whole, <4 x i32> [[SPREAD]], <4 x i32> <i32 4, i32 1, i32 6, i32 3>
define <4 x i32> @regions(<4 x i32> %whole) {
  %part = call <2 x i32> @__kcc_read_region(<4 x i32> %whole, i32 1, i32 0, i32 2, i32 2)
  %new = call <4 x i32> @__kcc_write_region(<4 x i32> %whole, <2 x i32> %part, i32 0, i32 2, i32 1, i32 0)
  ret <4 x i32> %new
}

; CHECK-LABEL: @matrices(
; CHECK: phi <16 x float> [ %c,
; CHECK-COUNT-2: fmul <16 x float>
; CHECK-NOT: fmul
; CHECK: br i1 {{.*}} !llvm.loop
define <16 x float> @matrices(<16 x float> %c, <64 x i32> %b, <16 x i32> %a) {
  %sum = call <16 x float> @__kcc_dpas(<16 x float> %c, <64 x i32> %b, <16 x i32> %a, i32 2, i32 4, i32 4)
  ret <16 x float> %sum
}

declare void @__kcc_slm_init(i32)
declare void @__kcc_barrier()
declare void @_Z13__kcc_scatterIiEvv(i32, <1 x i32>, <1 x i16>, <1 x i32>)
declare <2 x i32> @__kcc_read_region(<4 x i32>, i32, i32, i32, i32)
declare <4 x i32> @__kcc_write_region(<4 x i32>, <2 x i32>, i32, i32, i32, i32)
declare <16 x float> @__kcc_dpas(<16 x float>, <64 x i32>, <16 x i32>, i32, i32, i32)
