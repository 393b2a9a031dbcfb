// The command lines are clvk's on lavapipe.
// DEFINE: %{common} = --verify-each -cl-single-precision-constant -cl-kernel-arg-info \
// DEFINE:   -rounding-mode-rte=16,32 -fp64=0 -rewrite-packed-structs -std430-ubo-layout \
// DEFINE:   -decorate-nonuniform -hack-convert-to-float -arch=spir -cl-arm-integer-dot-product \
// DEFINE:   --use-native-builtins=ceil,fabs, -spv-version=1.6 -max-pushconstant-size=256 \
// DEFINE:   -max-ubo-size=65536 -global-offset -long-vector -module-constants-in-storage-buffer \
// DEFINE:   -cl-arm-non-uniform-work-group-size -enable-printf -printf-buffer-size=4096
// DEFINE: %{run} = kernelcc-run %t.spv dots --global 6 --local 4 'int[6]' 'char4[]:1,2,3,-4' | FileCheck %s
// CHECK: out: 34 34 34 34 32 32

// RUN: kernelcc-clspv %s -DSIZE=4 %{common} -o %t.spv 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: spirv-val --target-env vulkan1.3 %t.spv && %{run}
// WARNING: warning: the driver workaround '-hack-convert-to-float' is not applied

// Compile, link to a library, and link that.
// RUN: kernelcc-clspv %s -D SIZE=4 %{common} --output-format=bc -o %t.bc
// RUN: kernelcc-clspv %t.bc %{common} -x ir --output-format=bc -o %t.library.bc
// RUN: head -c 2 %t.library.bc | grep BC
// RUN: kernelcc-clspv %t.library.bc %{common} -x ir -o %t.spv && %{run}

// A poorer device, and OpenCL C 3.0.
// RUN: kernelcc-clspv %s -DSIZE=4 -cl-std=CL3.0 -inline-entry-points %{common} -spv-version=1.3 \
// RUN:   -images=0 -fp16=0 -int8=0 -no-16bit-storage=ssbo -enable-feature-macros=__opencl_c_int64 -o %t.spv
// RUN: spirv-val --target-env vulkan1.1 %t.spv && %{run}
// RUN: spirv-dis %t.spv | not grep 'Capability Int8'

// RUN: kernelcc-clspv %s -DSIZE=4 %{common} -denorm-preserve=16 -denorm-flush-to-zero=32 -o %t.spv
// RUN: spirv-val --target-env vulkan1.3 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=MODES
// MODES:      RoundingModeRTE 16
// MODES-NEXT: DenormPreserve 16
// MODES-NEXT: RoundingModeRTE 32
// MODES-NEXT: DenormFlushToZero 32

// RUN: kernelcc-clspv %{common} -images=0 -no-8bit-storage=ubo -no-16bit-storage=ssbo --print-target \
// RUN:   | FileCheck %s --check-prefix=TARGET --implicit-check-not=fp64 --implicit-check-not=_image
// TARGET:      storage-widths: [8, 32, 64]
// TARGET-NEXT: push-constant-bytes: 256
// TARGET-NEXT: printf-buffer-bytes: 4096

// RUN: not kernelcc-clspv %s -arch=spir64 -physical-storage-buffers -spv-version=1.0 -opaque-pointers \
// RUN:   -fp16=maybe -enable-feature-macros=__opencl_c_pipes 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED:      error: '-arch=spir64': only 32-bit logical addressing
// REFUSED-NEXT: error: '-physical-storage-buffers': only
// REFUSED-NEXT: error: '-spv-version=1.0': the versions are 1.3 to 1.6
// REFUSED-NEXT: error: '-opaque-pointers': kernelcc-clspv has no such option
// REFUSED-NEXT: error: '-fp16=maybe': the value must be 0 or 1
// REFUSED-NEXT: error: {{.*}}'__opencl_c_pipes' is not available
// RUN: not kernelcc-clspv %s -cl-nonsense 2>&1 | grep "unknown option '-cl-nonsense'"

#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int8 : enable

// The last work-group is short, though this is OpenCL C 1.2.
__attribute__((reqd_work_group_size(SIZE, 1, 1)))
kernel void dots(global int *out, global char4 *in) {
  out[get_global_id(0)] = arm_dot_acc(*in, *in, (int)get_local_size(0));
}
