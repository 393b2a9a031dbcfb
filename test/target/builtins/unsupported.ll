; RUN: not kernelcc-opt -target gen12 -emit=visa -passes=lower-builtins %s -S -o %t 2>&1 | FileCheck %s
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) !dbg !3 {
; CHECK: k.cl:2:3: error: pipes are not supported
  call i32 @__read_pipe_2(ptr addrspace(1) %p), !dbg !DILocation(line: 2, column: 3, scope: !3)
; CHECK: k.cl:3:3: error: device-side enqueue is not supported
  call i32 @__enqueue_kernel_basic(), !dbg !DILocation(line: 3, column: 3, scope: !3)
; CHECK: k.cl:4:3: error: 'frobnicate' is not defined
  call void @_Z10frobnicatei(i32 0), !dbg !DILocation(line: 4, column: 3, scope: !3)
; CHECK: k.cl:5:3: error: 'sin' is not defined, and no supported built-in function has this name and these argument types
  call i32 @_Z3sini(i32 0), !dbg !DILocation(line: 5, column: 3, scope: !3)
; CHECK: k.cl:6:3: error: 'convert_int_up' is not defined
  call i32 @_Z14convert_int_upf(float 0.0), !dbg !DILocation(line: 6, column: 3, scope: !3)
  ret void
}

declare i32 @__read_pipe_2(ptr addrspace(1))
declare i32 @__enqueue_kernel_basic()
declare void @_Z10frobnicatei(i32)
declare i32 @_Z3sini(i32)
declare i32 @_Z14convert_int_upf(float)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1)
!1 = !DIFile(filename: "k.cl", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, unit: !0, spFlags: DISPFlagDefinition)
