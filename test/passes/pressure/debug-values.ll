; A debug value that is left above its instruction speaks of the operands.
; RUN: kernelcc-opt -target gen12 -passes=sink-code %s -S | FileCheck %s
; RUN: kernelcc-opt -target gen12 -passes='sink-into-loops<force=1>' %s -S | FileCheck %s

; CHECK: %id = call
; CHECK: #dbg_value(i32 %{{id|a}}, ![[#]], !DIExpression({{.*}}DW_OP_plus_uconst, 7, DW_OP_stack_value)
; CHECK: store i32 %id
; CHECK: %b = add
; CHECK: #dbg_value(i32 %b,

target triple = "spir64"
declare i32 @kcc.global_id.i32_i32(i32) nounwind willreturn memory(none)

define spir_kernel void @k(ptr addrspace(1) %p, i1 %c) !dbg !3 {
entry:
  %id = call i32 @kcc.global_id.i32_i32(i32 0)
  %a = mul i32 %id, 3
  %b = add i32 %a, 7
    #dbg_value(i32 %b, !4, !DIExpression(), !6)
  store i32 %id, ptr addrspace(1) %p
  br i1 %c, label %before, label %exit
before:
  br label %loop
loop:
  store volatile i32 %b, ptr addrspace(1) %p
    #dbg_value(i32 %b, !4, !DIExpression(), !6)
  store volatile i32 %id, ptr addrspace(1) %p
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "b", scope: !3, file: !1, line: 2, type: !5)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DISubroutineType(types: !{})
