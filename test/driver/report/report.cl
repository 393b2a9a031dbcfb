// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %kernelcc %s -target gen12 -o plain.spv
// RUN: %kernelcc %s -target gen12 -o k.spv --report --report=r.json --report=r.txt > table.txt 2> quiet.txt
// RUN: FileCheck %s --check-prefix=TABLE < table.txt
// RUN: cmp table.txt r.txt
// RUN: count 0 < quiet.txt
// RUN: cmp plain.spv k.spv
// RUN: %python -m json.tool r.json | FileCheck %s --check-prefix=JSON

// With SPIR-V the driver makes the machine code, so only pressure is known.
// TABLE:      kernel  SIMD  GRFs  peak  spill B  private B  local B  instructions  messages
// TABLE-NEXT: pair       8   128     {{[0-9]}}        -          -        -             -         -
// TABLE-NEXT: crowd     32   128   {{[0-9]+}}     -

// RUN: %kernelcc %s -target gen12 -o k.spv -Wspill 2>&1 | FileCheck %s --check-prefix=SPILL --implicit-check-not=pair
// RUN: not %kernelcc %s -target gen12 -o no.spv -Werror=spill 2>&1 | FileCheck %s --check-prefix=FATAL
// RUN: not %kernelcc %s -target gen12 -o no.spv -Werror=spill --report=no.json
// RUN: not ls no.spv && not ls no.json
// FATAL: error: kernel 'crowd' is likely to spill

// Remarks that were asked for are still printed, and no others.
// RUN: %kernelcc %s -target gen12 -o k.spv --report=r.json -Rpass=vectorize-slp --kernel=pair 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK --implicit-check-not=remark:
// REMARK: remark: merged 2 stores
// REMARK: remark: merged 2 loads

// RUN: not %kernelcc %s -target gen12 -c --report 2>&1 | FileCheck %s --check-prefix=UNLINKED
// UNLINKED: '--report' needs a linked module
// RUN: not %kernelcc %s -target gen12 -o - --report 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: the output and the report can't both go to standard output
// RUN: not %kernelcc %s -target gen12 --report= 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: '--report=' needs a file name

// JSON:      "name": "pair",
// JSON:      "remarks": [
// JSON:      "kind": "passed",
// JSON-NEXT: "line": [[#@LINE+6]],
// JSON-NEXT: "message": "merged 2 stores
// JSON-NEXT: "pass": "vectorize-slp"
kernel void pair(global int *out, global const int *in) {
  int i = 2 * get_global_id(0);
  int first = in[i], second = in[i + 1];
  out[i] = first + second;
  out[i + 1] = first - second;
}

// JSON:      "name": "crowd",
// JSON:      "bytes": 2048,
// JSON:      "line": [[#@LINE+6]],
// JSON-NEXT: "name": "red",
// JSON-NEXT: "uniform": false
// SPILL: report.cl:[[#@LINE+6]]:{{.*}} warning: kernel 'crowd' is likely to spill at SIMD32; its pressure peaks here, at {{[0-9]+}} of 128 registers [-Wspill]
__attribute__((intel_reqd_sub_group_size(32))) kernel void
crowd(volatile global int16 *data) {
  int16 red = data[get_global_id(0)];
  int16 green = data[get_global_id(1)];
  int16 blue = data[get_global_id(2)];
  data[0] = red;
  data[0] = green;
  data[0] = blue;
}
