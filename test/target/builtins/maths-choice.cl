// The target's figures and the user's options choose between instructions and routines.
// RUN: %kernelcc %s -target gen12 --emit=visa -o %t --print-after=lower-builtins 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=ACCURATE,INTEL
// RUN: %kernelcc %s -target vulkan-mobile -o %t --print-after=lower-builtins 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=ACCURATE,VULKAN --implicit-check-not=llvm.fma. \
// RUN:       --implicit-check-not=double --implicit-check-not=@__kcc_cos
// RUN: %kernelcc %s -target vulkan -cl-fast-relaxed-math -o %t --print-after=lower-builtins 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RELAXED --implicit-check-not=__kcc_

kernel void maths(global float *x, global float2 *v) {
  // INTEL: call float @kcc.hw.sqrt
  // VULKAN: call spir_func float @__kcc_sqrt_f32
  // RELAXED: call float @kcc.hw.sqrt
  x[0] = sqrt(x[0]);
  // INTEL: call float @llvm.fma.f32
  // VULKAN: call spir_func float @__kcc_fma_f32
  // RELAXED: call float @llvm.fmuladd.f32
  x[1] = fma(x[1], x[2], x[3]);
  // ACCURATE-COUNT-2: call spir_func float @__kcc_sin_f32
  // RELAXED-COUNT-2: call float @kcc.hw.sin
  v[2] = sin(v[2]);
  // ACCURATE: call float @kcc.hw.log2
  // RELAXED: call float @kcc.hw.log2
  x[4] = native_log(x[4]);
  // ACCURATE-NOT: pow
  x[5] = pow(x[5], 2.0f);
  // ACCURATE: ret void
}
// ACCURATE: define internal spir_func float @__kcc_sin_f32
// ACCURATE-NOT: !dbg
// ACCURATE: ret float
