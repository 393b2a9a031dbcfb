// RUN: %kernelcc %s -target gen12 --emit=visa -o - | FileCheck %s --check-prefix=BOUND
// RUN: %kernelcc %s -target gen12 --emit=visa --large-buffers -o - | FileCheck %s --check-prefix=FLAT
// RUN: %kernelcc %s -target xe-hpg --emit=visa -o - | FileCheck %s --check-prefix=HPG
// RUN: %kernelcc %s -target xe-hpc --emit=visa -o - | FileCheck %s --check-prefix=HPC

// BOUND-NOT: svm_
// BOUND-DAG: gather_scaled.4 (M1_NM, 2)
// BOUND-DAG: gather4_scaled.RG (M5, 16)
// BOUND:     scatter4_scaled.R (M1, 16) %slm
// BOUND:     fence_local.E
// BOUND-NEXT: barrier

// FLAT-NOT:  movs
// FLAT:      svm_gather4scaled.RG (M5, 16)
// FLAT:      svm_scatter.1.1 (M1, 16)

// HPG-DAG:   lsc_load.ugm (M1_NM, 1) {{.*}}:d32x2t bti(
// HPG-DAG:   lsc_load.ugm (M5, 16) {{.*}}:d32x2 bti({{.*}}]:a32
// HPG:       lsc_fence.slm.none.group

// HPC:       lsc_load.ugm (M1, 32) {{.*}}:d32x2 flat[{{.*}}]:a64
// HPC:       lsc_store.slm (M1, 32) flat[{{.*}}]:a32
// HPC:       lsc_store.ugm (M1, 32) {{.*}}:d8c32
kernel void k(global const int *in, constant int *table, global char *out) {
  local int shared[64];
  uint id = get_local_id(0);
  shared[id] = in[2 * id] * table[0] + in[2 * id + 1] * table[1];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = shared[id ^ 1];
}

// BOUND-LABEL: .kernel "count"
// BOUND:       cbit (M1_NM, 1)
// BOUND:       dword_atomic.add (M1_NM, 1)
kernel void count(global int *total) { atomic_inc(total); }

// BOUND-LABEL: .kernel "weights"
// BOUND:       oword_ld_unaligned (4)
// HPC-LABEL:   .kernel "weights"
// HPC:         lsc_load.ugm (M1_NM, 1) {{.*}}:d32x16t
kernel void weights(global float16 *p, constant float16 *w) { p[get_local_id(0)] *= w[1]; }
