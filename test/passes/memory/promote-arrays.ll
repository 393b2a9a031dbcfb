; Each shape of access is promoted, and the result computes what memory would.
; RUN: kernelcc-opt -target gen12 -passes=promote-arrays %s -S -o %t.ll
; RUN: FileCheck %s --implicit-check-not=alloca < %t.ll
; RUN: %kernelcc -target gen12 -O0 %t.ll -o %t.spv
; RUN: kernelcc-run %t.spv all 'int[24]' 'int[]:100..131' int:1 int:2 \
; RUN:   | FileCheck %s --check-prefix=RESULT

; RESULT: 104 106 102 107 103 7 9 105 108 -1 111 100 50 102 52 109 117 2 6 202 16843009 101 120 -3{{$}}

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Every function gets in[n] = 100 + n, i = 1 and j = 2.

; CHECK-LABEL: define {{.*}} @far_phi(
; CHECK: %p.offset = phi i32
; CHECK: [[INDEX:%.*]] = add i32 %p.offset, %j
; CHECK: extractelement <8 x i32> {{%.*}}, i32 [[INDEX]]
define spir_func i32 @far_phi(ptr addrspace(1) %in, i32 %i, i32 %j) {
entry:
  %a = alloca [8 x i32]
  %x = getelementptr i32, ptr %a, i32 %i
  %y = getelementptr i32, ptr %a, i32 %j
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %a, ptr addrspace(1) align 4 %in, i64 32, i1 false)
  br label %choose
choose:
  %c = icmp ult i32 %i, %j
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %p = phi ptr [ %x, %choose ], [ %y, %other ]
  %q = getelementptr i32, ptr %p, i32 %j
  %v = load i32, ptr %q
  ret i32 %v
}

; CHECK-LABEL: define {{.*}} @carried(
; CHECK: %p.offset = phi i32
; CHECK: insertelement <8 x i32> {{%.*}}, i32 %n, i32 %p.offset
; CHECK: icmp ne i32
define spir_func i32 @carried(ptr addrspace(1) %in, i32 %i, i32 %j) {
entry:
  %a = alloca [6 x i32]
  %end = getelementptr i32, ptr %a, i32 6
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  %n = phi i32 [ 100, %entry ], [ %more, %loop ]
  store i32 %n, ptr %p
  %more = add i32 %n, 3
  %next = getelementptr i32, ptr %p, i32 1
  %again = icmp ne ptr %next, %end
  br i1 %again, label %loop, label %done
done:
  %q = getelementptr i32, ptr %a, i32 %j
  %v = load i32, ptr %q
  ret i32 %v
}

; CHECK-LABEL: define {{.*}} @bytes_behind_phi(
; CHECK: %p.offset = phi i32
define spir_func i32 @bytes_behind_phi(ptr addrspace(1) %in, i32 %i, i32 %j) {
entry:
  %a = alloca [4 x i32]
  %all = load <4 x i32>, ptr addrspace(1) %in
  %shifted = shl <4 x i32> %all, <i32 8, i32 8, i32 8, i32 8>
  store <4 x i32> %shifted, ptr %a, align 4
  %word = getelementptr i32, ptr %a, i32 %j
  %c = icmp ult i32 %i, %j
  br i1 %c, label %other, label %join
other:
  %odd = getelementptr i8, ptr %word, i32 %i
  br label %join
join:
  %p = phi ptr [ %a, %entry ], [ %odd, %other ]
  %byte = load i8, ptr %p
  %v = zext i8 %byte to i32
  ret i32 %v
}

; CHECK-LABEL: define {{.*}} @negative_short(
; CHECK: sext i16 %back to i32
define spir_func i32 @negative_short(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [8 x i32]
  %all = load [8 x i32], ptr addrspace(1) %in
  store [8 x i32] %all, ptr %a
  %end = getelementptr i32, ptr %a, i32 8
  %short = trunc i32 %i to i16
  %back = sub i16 0, %short
  %p = getelementptr i32, ptr %end, i16 %back
  %v = load i32, ptr %p
  ret i32 %v
}

; The i32 is at byte 16, after the padding inside the inner struct.
; CHECK-LABEL: define {{.*}} @nested(
define spir_func i32 @nested(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [2 x { { i8, i64 }, i32 }]
  %p = getelementptr { { i8, i64 }, i32 }, ptr %a, i32 %i
  store { { i8, i64 }, i32 } { { i8, i64 } { i8 3, i64 90 }, i32 10 }, ptr %p
  %byte = getelementptr i8, ptr %a, i32 24
  %long = getelementptr i8, ptr %a, i32 32
  %int = getelementptr i8, ptr %a, i32 40
  %x = load i8, ptr %byte
  %y = load i32, ptr %long
  %z = load i32, ptr %int
  %wide = zext i8 %x to i32
  %xy = add i32 %wide, %y
  %v = add i32 %xy, %z
  ret i32 %v
}

; CHECK-LABEL: define {{.*}} @packed(
define spir_func i32 @packed(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [3 x <{ i8, i32 }>]
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 15, i1 false)
  %p = getelementptr <{ i8, i32 }>, ptr %a, i32 %j, i32 1
  store i32 1792, ptr %p, align 1
  %q = getelementptr i8, ptr %a, i32 12
  %x = load i16, ptr %q
  %v = zext i16 %x to i32
  ret i32 %v
}

; CHECK-LABEL: define {{.*}} @two_arrays(
; CHECK: %p.offset = select i1 %c, i32 {{.*}}, i32 0
define spir_func i32 @two_arrays(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [2 x i32]
  %b = alloca [2 x i32]
  call void @llvm.lifetime.start.p0(i64 8, ptr %a)
  store <2 x i32> <i32 1, i32 2>, ptr %a, align 4
  call void @llvm.lifetime.start.p0(i64 8, ptr %b)
  store <2 x i32> <i32 3, i32 4>, ptr %b, align 4
  %c = icmp ult i32 %i, %j
  %p = select i1 %c, ptr %b, ptr %a
  %q = getelementptr i32, ptr %p, i32 %i
  store i32 7, ptr %q
  %a1 = getelementptr i32, ptr %a, i32 1
  %b1 = getelementptr i32, ptr %b, i32 1
  %x = load i32, ptr %a1
  %y = load i32, ptr %b1
  %v = add i32 %x, %y
  ret i32 %v
}

; CHECK-LABEL: define {{.*}} @of_pointers(
; CHECK: extractelement <2 x i64> {{%.*}}, i32 %i
; CHECK: inttoptr
define spir_func i32 @of_pointers(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [2 x ptr addrspace(1)]
  %five = getelementptr i32, ptr addrspace(1) %in, i32 5
  %a1 = getelementptr ptr addrspace(1), ptr %a, i32 1
  store ptr addrspace(1) %in, ptr %a
  store ptr addrspace(1) %five, ptr %a1
  %p = getelementptr ptr addrspace(1), ptr %a, i32 %i
  %q = load ptr addrspace(1), ptr %p
  %v = load i32, ptr addrspace(1) %q
  ret i32 %v
}

; a[row][columns]; the lane that is off has a wild column.
; CHECK-LABEL: define {{.*}} @gather(
; CHECK-NOT: llvm.masked
define spir_func <4 x i32> @gather(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [3 x [4 x i32]]
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %a, ptr addrspace(1) align 4 %in, i64 48, i1 false)
  %p = getelementptr [3 x [4 x i32]], ptr %a, i32 0, i32 %j, <4 x i32> <i32 0, i32 1000, i32 3, i32 -8>
  %v = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %p, i32 4, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, <4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>)
  ret <4 x i32> %v
}

; CHECK-LABEL: define {{.*}} @scatter_by_integers(
; CHECK-NOT: {{ptrtoint|inttoptr|llvm.masked}}
; CHECK: ret
define spir_func <3 x i32> @scatter_by_integers(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [4 x i32]
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %a, ptr addrspace(1) align 4 %in, i64 16, i1 false)
  %p = getelementptr i32, ptr %a, i32 %i
  %address = ptrtoint ptr %p to i64
  %one = insertelement <3 x i64> poison, i64 %address, i32 0
  %splat = shufflevector <3 x i64> %one, <3 x i64> poison, <3 x i32> zeroinitializer
  %sum = add <3 x i64> %splat, <i64 0, i64 4000, i64 8>
  %lanes = inttoptr <3 x i64> %sum to <3 x ptr>
  call void @llvm.masked.scatter.v3i32.v3p0(<3 x i32> <i32 50, i32 51, i32 52>, <3 x ptr> %lanes, i32 4, <3 x i1> <i1 1, i1 0, i1 1>)
  %v = load <3 x i32>, ptr %p, align 4
  ret <3 x i32> %v
}

; Kernel SPIR-V has no vector of 20 lanes.
; CHECK-LABEL: define {{.*}} @several_vectors(
; CHECK-DAG: extractelement <16 x i32> {{%.*}}, i32 %
; CHECK-DAG: extractelement <4 x i32> {{%.*}}, i32 %
; CHECK: select
define spir_func <2 x i32> @several_vectors(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [20 x i32]
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %a, ptr addrspace(1) align 4 %in, i64 80, i1 false)
  %p = getelementptr [8 x i32], ptr %a, i32 %i, i32 %i
  %q = getelementptr [8 x i32], ptr %a, i32 %j, i32 %i
  %x = load i32, ptr %p
  %y = load i32, ptr %q
  %half = insertelement <2 x i32> poison, i32 %x, i32 0
  %v = insertelement <2 x i32> %half, i32 %y, i32 1
  ret <2 x i32> %v
}

; The start of an array isn't null, and differences need no addresses.
; CHECK-LABEL: define {{.*}} @null_and_difference(
; CHECK-NOT: {{ptrtoint|icmp .. ptr}}
; CHECK: ret
define spir_func <2 x i32> @null_and_difference(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [4 x i16]
  %c = icmp ult i32 %i, %j
  %p = select i1 %c, ptr %a, ptr null
  %isnull = icmp eq ptr %p, null
  %x = select i1 %isnull, i32 1, i32 2
  %q = getelementptr [2 x i16], ptr %a, i32 %i, i32 %i
  %to = ptrtoint ptr %q to i32
  %from = ptrtoint ptr %a to i32
  %y = sub i32 %to, %from
  %half = insertelement <2 x i32> poison, i32 %x, i32 0
  %v = insertelement <2 x i32> %half, i32 %y, i32 1
  ret <2 x i32> %v
}

; CHECK-LABEL: define {{.*}} @wider_view(
define spir_func i32 @wider_view(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [4 x i32], align 8
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %a, ptr addrspace(1) align 4 %in, i64 16, i1 false)
  %p = getelementptr i64, ptr %a, i32 %i
  %long = load i64, ptr %p
  %low = trunc i64 %long to i32
  %first = load i32, ptr %a
  %v = add i32 %low, %first
  ret i32 %v
}

; A fill and an overlapping move, of lengths known only at run time.
; CHECK-LABEL: define {{.*}} @any_length(
; CHECK-NOT: llvm.mem
; CHECK: ret
define spir_func <2 x i32> @any_length(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [4 x i32]
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %a, ptr addrspace(1) align 4 %in, i64 16, i1 false)
  %two = shl i32 %j, 2
  %one = shl i32 %i, 2
  %a1 = getelementptr i32, ptr %a, i32 1
  call void @llvm.memmove.p0.p0.i32(ptr align 4 %a1, ptr align 4 %a, i32 %two, i1 false)
  call void @llvm.memset.p0.i32(ptr align 4 %a1, i8 1, i32 %one, i1 false)
  %v = load <2 x i32>, ptr %a1, align 4
  ret <2 x i32> %v
}

; CHECK-LABEL: define {{.*}} @regions(
; CHECK: shufflevector <8 x i32> {{.*}} <i32 0, i32 1, i32 2, i32 8, i32 9, i32 5, i32 6, i32 7>
; CHECK: shufflevector <8 x i32> {{.*}} <i32 2, i32 3>
define spir_func <2 x i32> @regions(ptr addrspace(1) %in, i32 %i, i32 %j) {
  %a = alloca [8 x i32]
  %from = getelementptr i32, ptr addrspace(1) %in, i32 18
  %all = load <8 x i32>, ptr addrspace(1) %from, align 4
  store <8 x i32> %all, ptr %a, align 4
  %a3 = getelementptr i32, ptr %a, i32 3
  store <2 x i32> <i32 -3, i32 -4>, ptr %a3, align 4
  %a2 = getelementptr i32, ptr %a, i32 2
  %v = load <2 x i32>, ptr %a2, align 4
  ret <2 x i32> %v
}

; CHECK-LABEL: define {{.*}} @all(
define spir_kernel void @all(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %i, i32 %j) {
  %far_phi = call spir_func i32 @far_phi(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %far_phi, ptr addrspace(1) %at0, align 4
  %carried = call spir_func i32 @carried(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %carried, ptr addrspace(1) %at1, align 4
  %bytes_behind_phi = call spir_func i32 @bytes_behind_phi(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %bytes_behind_phi, ptr addrspace(1) %at2, align 4
  %negative_short = call spir_func i32 @negative_short(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %negative_short, ptr addrspace(1) %at3, align 4
  %nested = call spir_func i32 @nested(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %nested, ptr addrspace(1) %at4, align 4
  %packed = call spir_func i32 @packed(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %packed, ptr addrspace(1) %at5, align 4
  %two_arrays = call spir_func i32 @two_arrays(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %two_arrays, ptr addrspace(1) %at6, align 4
  %of_pointers = call spir_func i32 @of_pointers(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at7 = getelementptr i32, ptr addrspace(1) %out, i32 7
  store i32 %of_pointers, ptr addrspace(1) %at7, align 4
  %gather = call spir_func <4 x i32> @gather(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  store <4 x i32> %gather, ptr addrspace(1) %at8, align 4
  %scatter_by_integers = call spir_func <3 x i32> @scatter_by_integers(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at12 = getelementptr i32, ptr addrspace(1) %out, i32 12
  store <3 x i32> %scatter_by_integers, ptr addrspace(1) %at12, align 4
  %several_vectors = call spir_func <2 x i32> @several_vectors(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at15 = getelementptr i32, ptr addrspace(1) %out, i32 15
  store <2 x i32> %several_vectors, ptr addrspace(1) %at15, align 4
  %null_and_difference = call spir_func <2 x i32> @null_and_difference(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at17 = getelementptr i32, ptr addrspace(1) %out, i32 17
  store <2 x i32> %null_and_difference, ptr addrspace(1) %at17, align 4
  %wider_view = call spir_func i32 @wider_view(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at19 = getelementptr i32, ptr addrspace(1) %out, i32 19
  store i32 %wider_view, ptr addrspace(1) %at19, align 4
  %any_length = call spir_func <2 x i32> @any_length(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at20 = getelementptr i32, ptr addrspace(1) %out, i32 20
  store <2 x i32> %any_length, ptr addrspace(1) %at20, align 4
  %regions = call spir_func <2 x i32> @regions(ptr addrspace(1) %in, i32 %i, i32 %j)
  %at22 = getelementptr i32, ptr addrspace(1) %out, i32 22
  store <2 x i32> %regions, ptr addrspace(1) %at22, align 4
  ret void
}
