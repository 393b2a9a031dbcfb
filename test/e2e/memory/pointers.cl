// Pointers that are chosen, compared, stored and converted, run on Vulkan.
// DEFINE: %{args} = 'int[2]' 'int[]:100..115' 'int[]:200..215' null int:1 int:2
// DEFINE: %{compile} = %kernelcc %s -cl-std=CL2.0 -o %t.spv
// DEFINE: %{run} = kernelcc-run %t.spv all %{args} | FileCheck %s
// RUN: %{compile} -target vulkan1.2 && %{run}
// RUN: %{compile} -target vulkan1.2 -O0 && %{run}
// RUN: %{compile} -target vulkan-mobile && %{run}
// RUN: printf 'extends: vulkan1.2\npointer-bits: 64\n' > %t.yaml
// RUN: %{compile} -target %t.yaml && %{run}

// CHECK: result: 0 52{{$}}

#include "Inputs/expect.h"

// a[n] is 100 + n, b[n] is 200 + n, `absent` is null, i is 1 and j is 2.
#define PARAMETERS                                                             \
  global int *result, global int *a, global int *b, global int *absent, int i, \
      int j
#define ARGUMENTS result, a, b, absent, i, j

typedef struct {
  char tag;
  int values[3];
} Record;

__attribute__((noinline)) int sum(const int *p, const int *end) {
  int total = 0;
  while (p < end)
    total += *p++;
  return total;
}

void choices(PARAMETERS, local int *tile) {
  int x[4] = {1, 2, 3, 4}, y[4] = {5, 6, 7, 8};
  EXPECT(*(i < j ? &a[i] + 1 : &a[j] + 2), 102);
  EXPECT(*(i > j ? &a[i] + 1 : &a[j] + 2), 104);
  EXPECT((i > j ? a : b)[j], 202);
  EXPECT((i < j ? x : y)[j], 3);

  tile[i] = 9;
  int *spaces[3] = {a, tile, y};
  EXPECT(spaces[i - 1][1] + spaces[i][1] + spaces[j][1], 101 + 9 + 6);
  EXPECT(to_local(spaces[i]), tile);
  EXPECT(to_global(spaces[i]), 0);
  EXPECT(to_private(spaces[j])[3], 8);
  EXPECT(sum(spaces[j], spaces[j] + 3), 18);

  Record records[2] = {{1, {2, 3, 4}}, {5, {6, 7, 8}}};
  EXPECT((i < j ? records[i].values : x)[j], 8);

  int *from = x, *to = y;
  for (int round = 0; round <= j; round++) {
    for (int n = 0; n < 4; n++)
      to[n] = from[3 - n] + 1;
    int *spare = from;
    from = to;
    to = spare;
  }
  EXPECT(from, y);
  EXPECT(y[0] * 10 + x[0], 73);

  int *unset;
  if (i < j)
    unset = b;
  EXPECT(unset[3], 203);
}

void comparisons(PARAMETERS) {
  int steps = 0;
  for (global int *p = a + j; p != a + 8; p += j)
    steps++;
  EXPECT(steps, 3);
  EXPECT((a + i) - (a + 3 * j), -5);
  EXPECT((global char *)(a + j) - ((global char *)a + i), 7);
  EXPECT(a + i == b + i, false);
  EXPECT(a + i < b != b < a + i, true);

  global int *p = i < j ? b + 3 : a;
  EXPECT(p - b, 3);
  EXPECT(p >= a && p < a + 16, false);
  EXPECT(p >= b && p < b + 16, true);

  EXPECT(absent == 0, true);
  EXPECT(a == 0, false);
  EXPECT((i < j ? absent : a) == 0, true);
  EXPECT((i > j ? 0 : a) == 0, false);
  EXPECT((uintptr_t)absent, 0);
}

typedef struct Node {
  struct Node *next;
  int value;
} Node;

constant char *constant words[] = {"zero", "one", "two"};
global int counter = 7;
global int *global where = &counter;

void stored(PARAMETERS) {
  Node nodes[3];
  for (int n = 0; n < 3; n++)
    nodes[n] = (Node){n == j ? 0 : &nodes[n + i], n + 1};
  int digits = 0;
  for (Node *node = nodes; node; node = node->next)
    digits = digits * 10 + node->value;
  EXPECT(digits, 123);

  global int *cursors[3] = {a - 1, b + 16, absent};
  EXPECT(cursors[i - 1][1], 100);
  EXPECT(cursors[i][-1], 215);
  EXPECT(cursors[j] == 0, true);

  EXPECT(words[j][i], 'w');
  EXPECT(*where, 7);
  *(global int *volatile global *)&where = b + j;
  EXPECT(**(global int *volatile global *)&where, 202);
}

void integers(PARAMETERS) {
  uintptr_t address = (uintptr_t)(a + i);
  EXPECT(address % 16, 4);
  EXPECT(*(global int *)((address + 15) & ~(uintptr_t)15), 104);
  EXPECT(*(global int *)(address + ((uintptr_t)b - (uintptr_t)a)), 201);
  EXPECT(*(global int *)((address | i) & ~(uintptr_t)j & ~(uintptr_t)i), 101);

  volatile uintptr_t foreign = 0xfedcba98u * i;
  global int *volatile kept = (global int *)foreign;
  EXPECT((uintptr_t)kept, 0xfedcba98u);
  EXPECT((uintptr_t) & ((Record *)0)->values[j], 12);

  char bytes[64];
  private int4 *aligned = (private int4 *)(((uintptr_t)bytes + 16 + i) & -16);
  *aligned = (int4)(1, 2, 3, 4);
  EXPECT(bytes[(char *)aligned - bytes + 4 * j], 3);
}

void operations(PARAMETERS, local int *tile) {
  int own[6] = {1, 2, 3, 4, 5, 6};
  tile[0] = 10;
  int *targets[3] = {b + 15, tile, own};
  for (int n = 0; n <= j; n++)
    atomic_fetch_add((atomic_int *)targets[n], 5);
  EXPECT(b[15] + tile[0] + own[0], 220 + 15 + 6);

  float whole = 0, other = 0;
  EXPECT(fract(2.5f * i, i < j ? &whole : &other), 0.5f);
  EXPECT(whole, 2);
  EXPECT(vload3(i, i < j ? a : b).z, 105);

  __builtin_memcpy(targets[j], i < j ? a : b, 12);
  EXPECT(own[j] + own[j + 1], 106);
  __builtin_memmove(own + i, own, 8 * j);
  EXPECT(own[2 * j], 4);
  EXPECT(own[j], 101);
  __builtin_memmove(a + 8, a + 8 + i, 4 * j);
  EXPECT(a[8] + a[9], 219);
  __builtin_memmove(targets[j] + 1, targets[2 * i], 4 * j);
  EXPECT(own[j], 100);
  __builtin_memset((global char *)(a + 12) + i, 0x12, j);
  EXPECT(a[12], 0x121200 + 112);
  __builtin_memset(a, 0, i - 1);
  EXPECT(a[0], 100);

  int large[100] = {0};
  large[50 * j - 1] = 1;
  EXPECT(large[99 * i] + large[98 * i], 1);
}

kernel void all(PARAMETERS) {
  local int tile[4];
  choices(ARGUMENTS, tile);
  comparisons(ARGUMENTS);
  stored(ARGUMENTS);
  integers(ARGUMENTS);
  operations(ARGUMENTS, tile);
}
