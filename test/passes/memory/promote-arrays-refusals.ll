; What can't go to registers is left as it is, and a remark says why.
; RUN: kernelcc-opt -target gen12 -passes=verify %s -S -o %t.before
; RUN: kernelcc-opt -target gen12 -passes=promote-arrays -Rpass-missed=promote-arrays %s -S \
; RUN:   -o %t.after 2>&1 | FileCheck %s
; RUN: diff %t.before %t.after

declare void @use(ptr)

define void @refusals(ptr %outside, ptr addrspace(1) %out, i1 %c, i64 %n) {
; CHECK: 'passed' stays in memory: its address escapes
  %passed = alloca [4 x i32]
; CHECK: 'stored' stays in memory: its address escapes
  %stored = alloca [4 x i32]
; CHECK: 'number' stays in memory: its address escapes
  %number = alloca [4 x i32]
; CHECK: 'volatile' stays in memory: an access to it is volatile or atomic
  %volatile = alloca [4 x i32]
; CHECK: 'atomic' stays in memory: an access to it is volatile or atomic
  %atomic = alloca [4 x i32]
; CHECK: 'mixed' stays in memory: a pointer to it may also point to other memory
  %mixed = alloca [4 x i32]
; CHECK: 'compared' stays in memory: it is compared with other memory
  %compared = alloca [4 x i32]
; CHECK: 'tied' with 'leaky' stays in memory: its address escapes
  %tied = alloca [4 x i32]
  %leaky = alloca [4 x i32]
; CHECK: 'sized' stays in memory: its size or lifetime isn't fixed
  %sized = alloca i32, i64 %n
; An integer that holds the distance to another array leads there.
; CHECK: 'from' stays in memory: its address escapes
; CHECK: 'to' stays in memory: its address escapes
  %from = alloca [4 x i32]
  %to = alloca [4 x i32]

  call void @use(ptr %passed)
  store ptr %stored, ptr addrspace(1) %out
  %address = ptrtoint ptr %number to i64
  store i64 %address, ptr addrspace(1) %out
  store volatile i32 1, ptr %volatile
  %old = atomicrmw add ptr %atomic, i32 1 monotonic
  %either = select i1 %c, ptr %mixed, ptr %outside
  store i32 1, ptr %either
  %same = icmp eq ptr %compared, %outside
  %both = select i1 %c, ptr %tied, ptr %leaky
  store i32 1, ptr %both
  call void @use(ptr %leaky)
  store i32 1, ptr %sized
  %start = ptrtoint ptr %from to i64
  %goal = ptrtoint ptr %to to i64
  %distance = sub i64 %goal, %start
  %sum = add i64 %start, %distance
  %there = inttoptr i64 %sum to ptr
  store i32 1, ptr %there
  ret void
}
