// RUN: not %kernelcc %s -target vulkan -DTEXT -o %t.spv 2>&1 | FileCheck %s --check-prefix=TEXT
// RUN: not %kernelcc %s -target vulkan -DFEW -w -o %t.spv 2>&1 | FileCheck %s --check-prefix=FEW
// RUN: not %kernelcc %s -target vulkan-mobile -DDOUBLE -o %t.spv 2>&1 | FileCheck %s --check-prefix=DOUBLE
// RUN: not %kernelcc %s -target vulkan -cl-std=CL2.0 -DPIPE -o %t.spv 2>&1 | FileCheck %s --check-prefix=PIPE
// RUN: %kernelcc %s -target vulkan -DSETS -o %t.spv 2>&1 | FileCheck %s --check-prefix=SETS

#if defined(TEXT)
// TEXT: errors.cl:[[@LINE+1]]:{{[0-9]+}}: error: printf can only print strings that are literals
kernel void k(constant char *text) { printf("%s", text); }
#elif defined(FEW)
// FEW: errors.cl:[[@LINE+1]]:{{[0-9]+}}: error: printf has fewer arguments than its format needs
kernel void k(int x) { printf("%d %d", x); }
#elif defined(DOUBLE)
// DOUBLE: errors.cl:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}double
kernel void k(global double *x) { *x += 1; }
#elif defined(PIPE)
// PIPE: errors.cl:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}pipe
kernel void k(read_only pipe int p, global int *x) { read_pipe(p, x); }
#else
// SETS: errors.cl:[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'hello' has no argument to bind, {{.*}} [-Wclvk-limit]
kernel void hello(void) { printf("hello"); }
kernel void k(global int *x) { *x = 1; }
#endif
