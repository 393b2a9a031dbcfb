; Kernels from Intel's vector compiler have one work-item to a thread, and their
; zebins name the core but not the product.

; RUN: llvm-as-19 %s -o %t.bc
; RUN: llvm-spirv-19 %t.bc --spirv-ext=+SPV_INTEL_vector_compute -o %t.spv

; DEFINE: %{run} = ocloc compile -q -spirv_input -file %t.spv -device $device -options -vc-codegen \
; DEFINE:   --format zebin -internal_options -emit-zebin-visa-sections -output %t -output_no_suffix \
; DEFINE:   && kernelcc-run %t scale --global 4 --local 2 'float[32]:0..' float:2 | FileCheck %s
; RUN: device=tgllp; %{run}
; RUN: device=acm-g10; %{run}
; RUN: device=pvc; %{run}

; CHECK: 0 1 4 6 8 10 12 14 16 18 {{.*}} 56 58 60 62{{$}}

target triple = "spir64"

declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32)

define spir_kernel void @scale(ptr addrspace(1) %data, float %factor) "VCFunction" {
  %id = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  %at = getelementptr <8 x float>, ptr addrspace(1) %data, i64 %id
  %old = load <8 x float>, ptr addrspace(1) %at, align 32
  %first = insertelement <8 x float> poison, float %factor, i32 0
  %factors = shufflevector <8 x float> %first, <8 x float> poison, <8 x i32> zeroinitializer
  %small = fcmp olt <8 x float> %old, %factors
  %scaled = fmul <8 x float> %old, %factors
  %new = select <8 x i1> %small, <8 x float> %old, <8 x float> %scaled
  store <8 x float> %new, ptr addrspace(1) %at, align 32
  ret void
}
