; RUN: kernelcc-opt -target vulkan -passes=lower-pointer-phis %s -S | FileCheck %s \
; RUN:   --implicit-check-not='{{(phi|load|store|icmp ..+) ptr}}' \
; RUN:   --implicit-check-not='{{ptrtoint|addrspacecast|call.*(llvm\.|space_of)}}'

target datalayout = "e-p:32:32-i64:64"

; CHECK: @names = {{.*}} [ptr addrspace(2) null, ptr addrspace(2) inttoptr (i32 [[#TEXT:]] to ptr addrspace(2)),
; CHECK-SAME: ptr addrspace(2) inttoptr (i32 [[#TEXT+2]] to ptr addrspace(2))]
@text = addrspace(2) constant [4 x i8] c"abcd"
@names = addrspace(2) constant [3 x ptr addrspace(2)] [ptr addrspace(2) null, ptr addrspace(2) @text, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @text, i32 2)]
@tile = addrspace(3) global [8 x i32] undef

; A walk counts elements, and one object needs neither a tag nor a branch.
; CHECK-LABEL: @walk(
; CHECK: %p.offset = phi i32 [ 0, %entry ], [ [[NEXT:%.*]], %loop ]
; CHECK: [[AT:%.*]] = getelementptr [4 x i8], ptr addrspace(1) %a, i32 %p.offset
; CHECK-NEXT: store float 1.0{{.*}}, ptr addrspace(1) [[AT]]
; CHECK: icmp slt i32 {{%.*}}, %n
; CHECK: [[NEXT]] = add i32 %p.offset, 1
define spir_kernel void @walk(ptr addrspace(1) %a, i32 %n) {
entry:
  %end = getelementptr float, ptr addrspace(1) %a, i32 %n
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %a, %entry ], [ %next, %loop ]
  store float 1.0, ptr addrspace(1) %p
  %next = getelementptr float, ptr addrspace(1) %p, i32 1
  %again = icmp ult ptr addrspace(1) %next, %end
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Swapped buffers are both at their start, so only tags go round the loop.
; CHECK-LABEL: @swap(
; CHECK-NOT: .offset
; CHECK: %p.object = phi i32
; CHECK-NOT: .offset
; CHECK: ret
define spir_kernel void @swap(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %a, %entry ], [ %q, %loop ]
  %q = phi ptr addrspace(1) [ %b, %entry ], [ %p, %loop ]
  store i32 1, ptr addrspace(1) %p
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @null_and_undef_arms(
; CHECK-NOT: br
; CHECK: store i32 1, ptr addrspace(1) %
; CHECK-NEXT: ret
define spir_kernel void @null_and_undef_arms(ptr addrspace(1) %a, i1 %c, i1 %d) {
  %second = getelementptr i32, ptr addrspace(1) %a, i32 1
  %p = select i1 %c, ptr addrspace(1) %second, ptr addrspace(1) null
  %q = select i1 %d, ptr addrspace(1) undef, ptr addrspace(1) %p
  store i32 1, ptr addrspace(1) %q
  ret void
}

; CHECK-LABEL: @two_spaces(
; CHECK: %p.object = select i1 %c, i32 [[#A:]], i32 [[#]]
; CHECK: [[IS_A:%.*]] = icmp eq i32 %p.object, [[#A]]
; CHECK: [[SPACE:%.*]] = select i1 [[IS_A]], i32 1, i32 3
; CHECK: atomicrmw add ptr addrspace(1) %a, i32 [[SPACE]]
; CHECK: atomicrmw add ptr addrspace(3) @tile, i32 [[SPACE]]
; CHECK: %old = phi i32
define spir_kernel void @two_spaces(ptr addrspace(1) %a, i1 %c) {
  %generic = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %generic, ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))
  %space = call i32 @kcc.space_of.i32_p4(ptr addrspace(4) %p)
  %old = atomicrmw add ptr addrspace(4) %p, i32 %space monotonic
  store i32 %old, ptr addrspace(1) %a
  ret void
}
declare i32 @kcc.space_of.i32_p4(ptr addrspace(4))

; CHECK-LABEL: @optional(
; CHECK: call i1 @kcc.is_null.i1_p1(ptr addrspace(1) %a)
; CHECK-NOT: is_null
; CHECK: ret
define spir_kernel void @optional(ptr addrspace(1) %a, ptr addrspace(1) %out) {
  %missing = icmp eq ptr addrspace(1) %a, null
  store i1 %missing, ptr addrspace(1) %out
  ret void
}

; A copy between two choices branches twice, not four times.
; CHECK-LABEL: @copy(
; CHECK: load <2 x i32>, ptr addrspace(1) %a, align 4
; CHECK: load <2 x i32>, ptr addrspace(1) %b, align 4
; CHECK: store <2 x i32> [[BOTH:%.*]], ptr addrspace(1) %x, align 4
; CHECK: store <2 x i32> [[BOTH]], ptr addrspace(1) %y, align 4
; CHECK-NOT: {{load|store}}
; CHECK: ret
define spir_kernel void @copy(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %x, ptr addrspace(1) %y, i1 %c, i1 %d) {
  %from = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  %to = select i1 %d, ptr addrspace(1) %x, ptr addrspace(1) %y
  call void @llvm.memcpy.p1.p1.i32(ptr addrspace(1) align 4 %to, ptr addrspace(1) align 4 %from, i32 8, i1 false)
  ret void
}

; CHECK-LABEL: @call(
; CHECK: call void @builtin(ptr addrspace(1) %a)
; CHECK: call void @builtin(ptr addrspace(1) %b)
define spir_kernel void @call(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
  %p = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
  call void @builtin(ptr addrspace(1) %p)
  ret void
}
declare void @builtin(ptr addrspace(1))

; Only the buffer whose address was stored can come back out of memory.
; CHECK-LABEL: @in_aggregate(
; CHECK: %pair = insertvalue { i32, i32 } zeroinitializer, i32
; CHECK: store { i32, i32 } %pair, ptr %slot
; CHECK: %again = load i32, ptr %slot
; CHECK-NOT: br
; CHECK: [[AT:%.*]] = getelementptr [1 x i8], ptr addrspace(1) %a, i32
; CHECK-NEXT: store i32 1, ptr addrspace(1) [[AT]]
define spir_kernel void @in_aggregate(ptr addrspace(1) %a, ptr addrspace(1) %other) {
  %slot = alloca { ptr addrspace(1), i32 }
  %pair = insertvalue { ptr addrspace(1), i32 } poison, ptr addrspace(1) %a, 0
  store { ptr addrspace(1), i32 } %pair, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  store i32 1, ptr addrspace(1) %again
  store i32 2, ptr addrspace(1) %other
  ret void
}

; CHECK-LABEL: @in_vector(
; CHECK: %p.offset = extractelement <2 x i32> %columns, i32 %i
; CHECK: getelementptr [4 x i8], ptr addrspace(1) %a, i32 %p.offset
define spir_kernel void @in_vector(ptr addrspace(1) %a, <2 x i32> %columns, i32 %i) {
  %both = getelementptr i32, ptr addrspace(1) %a, <2 x i32> %columns
  %p = extractelement <2 x ptr addrspace(1)> %both, i32 %i
  store i32 1, ptr addrspace(1) %p
  ret void
}

; A phi has one value for a block, however many edges come from it.
; CHECK-LABEL: @repeated_edge(
; CHECK: %p.offset = phi i32 [ [[SAME:%.*]], %entry ], [ [[SAME]], %entry ], [ 0, %other ]
define spir_kernel void @repeated_edge(ptr addrspace(1) %a, i32 %i) {
entry:
  %row = getelementptr [3 x i32], ptr addrspace(1) %a, i32 %i
  switch i32 %i, label %other [ i32 1, label %join
                                i32 2, label %join ]
other:
  br label %join
unreached:
  %self = getelementptr i32, ptr addrspace(1) %self, i32 1
  br label %join
join:
  %p = phi ptr addrspace(1) [ %row, %entry ], [ %row, %entry ], [ %a, %other ], [ %self, %unreached ]
  store i32 1, ptr addrspace(1) %p
  ret void
}
