// A host in C or C++ gets the module's bytes and the layout of the values.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{host} = -Wall -Wextra -Wpedantic -Werror -I. %S/Inputs/embed-host.c

// RUN: %kernelcc %s -target vulkan -o m.spv --embed=my-kernels.h
// RUN: FileCheck %s --check-prefix=VULKAN < my-kernels.h
// RUN: cc -std=c11 %{host} -o host && ./host | cmp - m.spv
// RUN: c++ -std=c++11 -fsyntax-only -x c++ %{host}
// VULKAN-DAG: my_kernels_blend_values_push_offset = 12,
// VULKAN-DAG: my_kernels_blend_arg_out_binding = 0,
// VULKAN-DAG: my_kernels_big_values_binding = 1,
// VULKAN-DAG: my_kernels_big_required_work_group_size_1 = 2,
// VULKAN-DAG: my_kernels_push_constant_offsets_region_offset = 0,
// VULKAN:      my_kernels_blend_name[] = "blend";
// VULKAN:      typedef struct my_kernels_blend_values {
// VULKAN-NEXT:   uint8_t class_;
// VULKAN-NEXT:   uint8_t padding_at_1[3];
// VULKAN-NEXT:   double scale;
// VULKAN-NEXT:   float shift[4];
// VULKAN:      offsetof(my_kernels_blend_values, scale) == 4 &&

// A host whose own struct has another size doesn't compile.
// RUN: not cc -fsyntax-only -DCOUNT=short %{host} 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: the kernel has {{.*}}range{{.*}} in 8 bytes at offset 28

// RUN: %kernelcc %s -target gen9 --emit=zebin -o m.bin --embed=my-kernels.h
// RUN: FileCheck %s --check-prefix=OPENCL < my-kernels.h
// RUN: cc -std=c11 %{host} -o host && ./host | cmp - m.bin
// OPENCL: my_kernels_blend_arg_scale_index = 2,
// OPENCL: offsetof(my_kernels_blend_values, scale) == 8 &&

// RUN: not %kernelcc %s -target vulkan -DCLASH --embed=k.h 2>&1 | FileCheck %s --check-prefix=CLASH
// CLASH: error: two things in the header would be called 'k_clash_values.new_'
// RUN: not %kernelcc %s -target vulkan -c --embed=k.h 2>&1 | FileCheck %s --check-prefix=OBJECT
// OBJECT: error: '--embed=k.h' needs a linked module
// RUN: not test -e k.h

typedef float3 Shift;
typedef struct {
  short first;
  int count;
} Range;

kernel void blend(global float *out, uchar class, double scale, Shift shift, Range range) {
  out[get_global_id(0)] = class * scale + shift.z + range.count;
}

__attribute__((reqd_work_group_size(4, 2, 1)))
kernel void big(global long16 *out, long16 a, long16 b) { *out = a + b; }

#ifdef CLASH
kernel void clash(int new, int new_) {}
#endif
