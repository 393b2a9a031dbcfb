// RUN: kernelcc %s -target gen12 -o /dev/null --reflect=- | FileCheck %s
typedef struct { char c; float2 v; } Pair;
__attribute__((reqd_work_group_size(8, 2, 1)))
kernel void k(global const float *in, local int *scratch, Pair pair, write_only image2d_t picture) {}
// CHECK:      "address_space": "global",
// CHECK-NEXT: "index": 0,
// CHECK-NEXT: "kind": "buffer",
// CHECK-NEXT: "name": "in",
// CHECK-NEXT: "qualifiers": "const",
// CHECK-NEXT: "type": "float*"
// CHECK:      "kind": "local",
// CHECK:      "alignment": 8,
// CHECK:      "kind": "value",
// CHECK-NEXT: "name": "pair",
// CHECK-NEXT: "size": 16,
// CHECK:      "access": "write_only",
// CHECK:      "kind": "image",
// CHECK:      "required_work_group_size": [
// CHECK-NEXT:   8,
// CHECK:      "target": "gen12",
