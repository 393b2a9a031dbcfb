// Accesses whose type differs from their object's, run on Vulkan by eight
// work-items, in buffers, local variables and local arguments.
// DEFINE: %{compile} = %kernelcc %s -cl-std=CL2.0 -o %t.spv
// DEFINE: %{run} = kernelcc-run %t.spv all --global 8 --local 8 'int[2]' \
// DEFINE:   'int[64]' local:256 char:1/short:2/int:3/int:4 | FileCheck %s
// RUN: %{compile} -target vulkan1.2 && %{run}
// RUN: %{compile} -target vulkan1.1 -O0 && %{run}
// RUN: %{compile} -target vulkan-mobile && %{run}

// CHECK: result: 0 360{{$}}

#include "Inputs/expect.h"

#define SYNC work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ALIASED __attribute__((may_alias))

typedef struct { int first, second; } ALIASED Pair;
typedef struct { int x, y, z; } ALIASED Triple;
typedef struct { char a; short b; int c[2]; } Mixed;

#ifdef cl_khr_fp64
#define DOUBLE double
#define ONE 1.0
#else
#define DOUBLE ulong
#define ONE 0x3ff0000000000000
#endif

void views(global int *result, void *memory, int i) {
  char *chars = memory;
  int *ints = memory;
  int4 *int4s = memory;
  float *floats = memory;

  ((int2 *)chars)[i] = (int2)(i, 0x01020304);
  SYNC;
  EXPECT(chars[8 * (7 - i)] * 10 + chars[8 * i + 5], (7 - i) * 10 + 3);
  EXPECT(((char2 *)int4s)[8].x, 2);
  EXPECT(((Pair *)ints)->second, 0x01020304);
  SYNC;
  if (i != 5)
    ((char *)int4s)[i] = 0x10 + i;
  SYNC;
  EXPECT(int4s->x, 0x13121110);
  EXPECT(int4s->y, 0x17160314);
  SYNC;
  ((float8 *)memory)[i] = (float8)(0, 1, 2, 3, 4, 5, 6, 7);
  SYNC;
  EXPECT(((float4 *)memory)[2 * i + 1].y, 5);
  ((float4 *)memory)[2 * i + 1] = i;
  SYNC;
  EXPECT(((float8 *)memory)[7 - i].s7, 7 - i);
  EXPECT(((float8 *)memory)[7 - i].s3, 3);
  SYNC;
  ((DOUBLE *)floats)[i] = ONE;
  SYNC;
  EXPECT(floats[2 * (7 - i) + 1], 1.875f);
  SYNC;
  ((Triple *)ints)[i] = (Triple){i, 2 * i, 77};
  SYNC;
  EXPECT(ints[3 * (7 - i) + 1] + ints[3 * i + 2], 2 * (7 - i) + 77);
  SYNC;
  // The fourth byte of a char3 is undefined; the other three aren't.
  ((char3 *)ints)[i] = (char3)(1, 2, i);
  floats[8] = 0;
  SYNC;
  EXPECT(ints[i] & 0xffffff, 0x201 + (i << 16));

  int seen = 0;
  while (!atomic_compare_exchange_strong((atomic_int *)&floats[8], &seen,
                                         as_int(as_float(seen) + i)))
    ;
  SYNC;
  EXPECT(floats[8], 28);
  SYNC;
  atomic_store((atomic_float *)&floats[i], 1.5f);
  EXPECT(atomic_exchange((atomic_float *)&floats[i], 2.5f), 1.5f);
  EXPECT(atomic_load((atomic_float *)&floats[i]), 2.5f);
  SYNC;
}

kernel void all(global int *result, global int *buffer, local int4 *argument,
                Mixed value) {
  local float8 variable[8];
  int i = get_local_id(0);
  views(result, buffer, i);
  views(result, variable, i);
  views(result, argument, i);

  EXPECT(value.a * 10 + value.b, 12);
  EXPECT(value.c[i & 1], 3 + (i & 1));
  value.c[i & 1] = i;
  EXPECT(value.c[0], i & 1 ? 3 : i);
}
