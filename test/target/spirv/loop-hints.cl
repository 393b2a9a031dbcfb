// RUN: for flags in -O0 -O2 "-O0 -g" "-O2 -g"; do \
// RUN:   %kernelcc %s -target gen12 $flags -o %t.spv && spirv-val %t.spv && \
// RUN:   spirv-dis %t.spv | FileCheck %s || exit 1; done
// RUN: kernelcc-run %t.spv k 'int[]:2,1,0,0' int:3 | FileCheck %s --check-prefix=RESULT
// CHECK:     OpLoopMerge {{.*}} DontUnroll
// CHECK:     OpLoopMerge {{.*}}Unroll
// RESULT: p: 2 1 3 22
kernel void k(global int *p, int n) {
#pragma nounroll
  do {
    switch (n) {
    case 1: p[3] += 2; break;
    case 3: p[3] += 20; break;
    }
#pragma unroll
    for (int i = 0; i < p[0]; ++i) {
      if (i == p[1])
        continue;
      ++p[2];
    }
  } while (--n);
}
