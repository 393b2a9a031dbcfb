// RUN: not kernelcc %s -target gen12 -o /dev/null 2>&1 | FileCheck %s
kernel void big_private(global int *p) {
  // CHECK: check-memory.cl:[[#@LINE+1]]:3: error: kernel 'big_private' needs 1073741824 bytes of private memory, {{.*}} 'table'
  int table[1 << 28];
  table[p[0]] = 1;
  p[0] = table[p[1]];
}

kernel void big_local(global int *p) {
  local int small[16], tile[16384];
  // CHECK: check-memory.cl:[[#@LINE+1]]:{{[0-9]+}}: error: kernel 'big_local' needs 65600 bytes of local memory, and the target has 65536; the largest part is 'tile'
  p[0] = tile[p[1]] + small[p[2]];
}

typedef struct { int words[1024]; } Block;
// CHECK: check-memory.cl:[[#@LINE+1]]:1: error: kernel 'big_argument' needs 4096 bytes of arguments
kernel void big_argument(Block block) {}
