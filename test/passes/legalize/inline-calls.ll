; RUN: kernelcc-opt -passes=inline-calls -S %s | FileCheck %s --check-prefix=USUAL
; RUN: kernelcc-opt -passes='inline-calls<all>' -S %s | grep define | count 1
; RUN: kernelcc-opt -passes='inline-calls<max-growth=0>' -S %s | FileCheck %s --check-prefix=SMALL
; RUN: kernelcc-opt -passes='inline-calls<keep-only-pure;minimal>' -S %s | FileCheck %s --check-prefix=PURE

; USUAL-NOT: @square
; SMALL: define internal i32 @square
; PURE: define internal i32 @square
define internal i32 @square(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

; USUAL: define internal void @put
; SMALL: define internal void @put
; PURE-NOT: @put
define internal void @put(ptr addrspace(1) %p, i32 %x) noinline {
  store i32 %x, ptr addrspace(1) %p
  ret void
}

; USUAL-NOT: @fourth
; SMALL-NOT: @fourth
; PURE: define internal i32 @fourth
define internal i32 @fourth(i32 %x) {
  %y = call i32 @square(i32 %x)
  %z = call i32 @square(i32 %y)
  ret i32 %z
}

define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {
  %y = call i32 @fourth(i32 %x)
  call void @put(ptr addrspace(1) %p, i32 %y)
  ret void
}
