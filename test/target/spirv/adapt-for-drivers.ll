; RUN: kernelcc-opt -passes=adapt-for-drivers,verify-kernel-spirv -S %s | FileCheck %s
; RUN: not kernelcc-opt -passes=verify-kernel-spirv -disable-output %s 2>&1 | FileCheck %s --check-prefix=BEFORE
; RUN: %kernelcc %s -O0 -target gen12 -o - | spirv-val
target triple = "spir64"

; BEFORE: error: Kernel SPIR-V can't express a comparison of pointers
; CHECK-LABEL: @selects
; CHECK:     icmp eq i64
; CHECK:     select <2 x i1>
; CHECK-NOT: freeze
define spir_kernel void @selects(ptr addrspace(1) %p, ptr addrspace(1) %q, <2 x float> %v) {
  %same = icmp eq ptr addrspace(1) %p, %q
  %chosen = select i1 %same, <2 x float> %v, <2 x float> zeroinitializer
  %frozen = freeze <2 x float> %chosen
  store <2 x float> %frozen, ptr addrspace(1) %p
  ret void
}

; BEFORE: error: Kernel SPIR-V can't express a phi with a repeated predecessor
; CHECK-LABEL: @repeated
; CHECK: i32 1, label %[[STOP:.*]]
; CHECK: i32 2, label %[[STOP]]
; CHECK: phi i32 [ 9, %other ], [ 7, %[[STOP]] ]
define spir_kernel void @repeated(ptr addrspace(1) %p, i32 %n) {
entry:
  switch i32 %n, label %other [ i32 1, label %done
                                i32 2, label %done ]
done:
  %v = phi i32 [ 7, %entry ], [ 7, %entry ], [ 9, %other ]
  store i32 %v, ptr addrspace(1) %p
  ret void
other:
  br label %done
}

; BEFORE: error: Kernel SPIR-V can't express the type i24
; CHECK-LABEL: @variables
; CHECK: alloca [4 x i8]
; CHECK: getelementptr inbounds [8 x i32], ptr %array, i64 0, i64 3
define spir_kernel void @variables() {
  %odd = alloca i24
  %array = alloca [8 x i32]
  %third = getelementptr inbounds i8, ptr %array, i64 12
  store i32 1, ptr %third
  ret void
}
