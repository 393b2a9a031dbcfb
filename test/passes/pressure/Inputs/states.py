"""Prints a kernel with an irreducible ring of N states."""

import sys

count = int(sys.argv[1])
print(f"""define spir_kernel void @k(ptr addrspace(1) %out, i1 %c) {{
entry:
  br i1 %c, label %s0, label %s1
s0:
  %count = phi <4 x i32> [ zeroinitializer, %entry ], [ splat (i32 1), %s{count - 1} ]
  store <4 x i32> %count, ptr addrspace(1) %out
  br label %s1""")
for state in range(1, count):
    print(f"s{state}:\n  br i1 %c, label %s{(state + 1) % count}, label %exit")
print("exit:\n  ret void\n}")
