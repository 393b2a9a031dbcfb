// The address of a variable, stored in memory as a constant.
// RUN: for route in "gen12" "vulkan" "vulkan-mobile -O0" "gen12 --emit=zebin" "xe-hpc --emit=zebin"; do \
// RUN:   %kernelcc %s -target $route -o %t && \
// RUN:   kernelcc-run %t k --global 2 'int[]:1,0' | FileCheck %s || exit 1; done
// CHECK: p: 12 30
constant int table[] = {10, 20, 30};

kernel void k(global int *p) {
  int id = get_global_id(0);
  struct { int pad; constant int *at[2]; } holder;
  holder.at[0] = table + 2;
  holder.at[1] = table;
  holder.at[id] += id;
  p[id] = *holder.at[p[id]] + 2 * (1 - id);
}
