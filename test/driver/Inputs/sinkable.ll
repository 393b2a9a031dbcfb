target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n, i1 %wanted) {
entry:
  %square = mul i32 %n, %n
  br i1 %wanted, label %write, label %done
write:
  store i32 %square, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
