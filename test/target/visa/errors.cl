// RUN: not %kernelcc %s -DSIZE -target xe-hpc --emit=visa -o %t 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not %kernelcc %s -DMATRIX -target xe-hpg --emit=visa -o %t 2>&1 | FileCheck %s --check-prefix=MATRIX
// RUN: not %kernelcc %s -DSCRATCH -target xe-hpc --emit=visa -o %t 2>&1 | FileCheck %s --check-prefix=SCRATCH
// RUN: not %kernelcc %s -DDOUBLE -target gen12 --emit=visa -o %t 2>&1 | FileCheck %s --check-prefix=DOUBLE

#if defined(SIZE)
// SIZE: errors.cl:[[@LINE+1]]:{{.*}}error: {{.*}}8
__attribute__((intel_reqd_sub_group_size(8))) kernel void k() {}
#elif defined(MATRIX)
kernel void k(global int *c, global int8 *b, short a) {
  // MATRIX: errors.cl:[[@LINE+1]]:{{.*}}error: xe-hpg has no matrix product for sub-groups of 16
  *c = intel_sub_group_i8_i8_matrix_mad_k32(a, *b, *c);
}
#elif defined(SCRATCH)
// SCRATCH: errors.cl:[[@LINE+1]]:{{.*}}error: kernel 'k' needs {{[0-9]+}} bytes of private
kernel void k(global int *p) {
  volatile int big[9000];
  *p = big[*p];
}
#elif defined(DOUBLE)
// DOUBLE: errors.cl:[[@LINE+1]]:{{.*}}error: {{.*}}double
kernel void k(global double *p) { *p *= 3; }
#else
kernel void k() {}
#endif

// A finalizer that is missing or fails leaves no output and no scratch folder.
// RUN: rm -rf %t %t.dir && mkdir %t.dir
// RUN: env KERNELCC_GENX_IR=%t.none not %kernelcc %s -target gen12 --emit=zebin -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING
// RUN: env TMPDIR=%t.dir KERNELCC_GENX_IR=/bin/false not %kernelcc %s -target gen12 --emit=zebin -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILS
// RUN: rmdir %t.dir && test ! -e %t
// MISSING: error: {{.*}}KERNELCC_GENX_IR
// FAILS:   error: GenX_IR failed on kernel 'k' with status 1
