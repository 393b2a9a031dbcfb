// lavapipe skips code that is nested more than 80 deep, and itself nests what
// follows an early exit. Each kernel has 128 exits in a row.
// RUN: %kernelcc %s -target vulkan -o %t.spv
// RUN: for k in returns continues breaks choices cases; do \
// RUN:   kernelcc-run %t.spv $k --global 2 'int[]:3,120' 'int[2]' | FileCheck %s || exit 1; done
// CHECK: out: 3 120

#define X4(F, n) F(n) F(n + 1) F(n + 2) F(n + 3)
#define X16(F, n) X4(F, n) X4(F, n + 4) X4(F, n + 8) X4(F, n + 12)
#define X64(F, n) X16(F, n) X16(F, n + 16) X16(F, n + 32) X16(F, n + 48)
#define X128(F) X64(F, 0) X64(F, 64)
#define KERNEL(name, body)                                                     \
  kernel void name(global const int *in, global volatile int *out) {           \
    int x = in[get_global_id(0)];                                              \
    out += get_global_id(0);                                                   \
    body                                                                       \
  }

#define RETURN(n) *out = n; if (x == n) return;
KERNEL(returns, X128(RETURN))

#define CONTINUE(n) *out = n; if (x == n) continue;
KERNEL(continues, for (int i = 0; i < in[0]; i++) { X128(CONTINUE) })

#define BREAK(n) *out = n; if (x == n) break;
KERNEL(breaks, for (int i = 0; i < in[0]; i++) { X128(BREAK) })

#define CHOICE(n) if (x == *out + n) *out = n; else
KERNEL(choices, X128(CHOICE);)

#define CASE(n) case n: *out = n; if (x == n) break; else x++;
KERNEL(cases, switch (x - in[0] + 3) { X128(CASE) })
