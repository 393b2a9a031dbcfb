// RUN: %kernelcc %s -target vulkan1.1 -o %t.a.spv
// RUN: %kernelcc %s -target vulkan-mobile -O0 -o %t.b.spv
// RUN: kernelcc-run %t.a.spv print int:1 'int[1]:9' | FileCheck %s
// RUN: kernelcc-run %t.b.spv print int:1 'int[1]:9' | FileCheck %s
// RUN: kernelcc-run %t.a.spv alone int:4 | FileCheck %s --check-prefix=ALONE
// RUN: spirv-dis %t.a.spv | FileCheck %s --check-prefix=TYPES
// TYPES-NOT: Float64

// RUN: echo '{extends: vulkan, vulkan: {printf-buffer-bytes: 64}}' > %t.yaml
// RUN: %kernelcc %s -target %t.yaml -o %t.c.spv
// RUN: kernelcc-run %t.c.spv flood 'int[7]' | FileCheck %s --check-prefix=FULL

kernel void print(int n, global int *status) {
  // CHECK: -7 100% 2.50 x -5000000000
  printf("%d 100%% %.2f %c %ld\n", -7 * n, 2.5f * n, 'x', -5000000000 * n);
  // CHECK-NEXT: 1,2,3 4.0,5.0 end
  printf("%v3hhd %.1v2hlf %s\n", (char3)(n, 2, 3), (float2)(4, 5), "end");
  // CHECK-NEXT: yes
  *status = printf("%s\n", n ? "yes" : "no");
  // CHECK-NEXT: status: 0
}

// ALONE: only 4
kernel void alone(int n) { printf("only %d\n", n); }

// FULL: 4 4
// FULL-NEXT: status: 0 0 0 0 0 -1 -1
kernel void flood(global int *status) {
  for (int i = 0; i < 7; i++)
    status[i] = printf("%d %d\n", i, i);
}
