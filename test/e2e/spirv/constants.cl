// Tables of pointers, and tables longer than one instruction can hold.
// RUN: %python -c "print(*(i * 7 for i in range(70000)), sep=',')" > %t.h
// DEFINE: %{build} = %kernelcc %s -DNUMBERS='"%t.h"' -target gen12 -o %t.spv

// RUN: %{build} --kernel=addresses && spirv-val %t.spv
// RUN: ocloc compile -q -spirv_input -file %t.spv -device tgllp -out_dir %t.dir
// RUN: kernelcc-run %t.spv addresses --global 2 'int[2]' | FileCheck %s --check-prefix=ADDRESSES
// ADDRESSES: p: 1198 1421
constant int small[] = {11, 12, 13};
constant int *constant pointers[] = {small, small + 2};
constant char *constant words[] = {"ab", "xyz"};
kernel void addresses(global int *p) {
  int id = get_global_id(0);
  p[id] = 100 * *pointers[id] + words[id][1];
}

// ocloc 22.43 crashes on this kernel, from source too.
// RUN: %{build} --kernel=lookup && spirv-val %t.spv
// RUN: kernelcc-run %t.spv lookup --global 3 'int[]:1,65536,69999' | FileCheck %s --check-prefix=LOOKUP
// LOOKUP: p: 7 458752 489993
constant int large[] = {
#include NUMBERS
};
kernel void lookup(global int *p) { p[get_global_id(0)] = large[p[get_global_id(0)]]; }
