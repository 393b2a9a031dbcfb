; RUN: kernelcc-opt -target gen12 -passes=prepare-combining %s -S | FileCheck %s

; CHECK-LABEL: @chain(
; CHECK-NEXT: entry:
; CHECK-NEXT: %stays = load
; CHECK-NEXT: br i1 %c
; CHECK: first:
; CHECK-NEXT: store
; CHECK-NEXT: br i1 %d
; CHECK: second:
; CHECK-NEXT: %one = mul
; CHECK-NEXT: %two = mul
; CHECK-NEXT: %three = mul
; CHECK-NEXT: store i32 %three
; CHECK-NEXT: br label %done
define void @chain(ptr addrspace(1) %p, i1 %c, i1 %d) {
entry:
  %stays = load i32, ptr addrspace(1) %p
  %one = mul i32 %stays, 3
  br i1 %c, label %first, label %done
first:
  store i32 0, ptr addrspace(1) %p
  %two = mul i32 %one, 5
  br i1 %d, label %second, label %done
second:
  %three = mul i32 %two, 7
  br label %straight
straight:
  store i32 %three, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: @offsets(
; CHECK: %fixed = getelementptr inbounds i8, ptr %a, i64 12
; CHECK: %moving = getelementptr inbounds [8 x i32], ptr %a, i64 0, i64 %i
define i32 @offsets(i64 %i) {
  %a = alloca [8 x i32]
  %fixed = getelementptr inbounds [8 x i32], ptr %a, i64 0, i64 3
  store i32 1, ptr %fixed
  %moving = getelementptr inbounds [8 x i32], ptr %a, i64 0, i64 %i
  %x = load i32, ptr %moving
  ret i32 %x
}
