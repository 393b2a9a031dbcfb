// RUN: %kernelcc %s  -target vulkan1.2 -o %t.spv
// RUN: %kernelcc %s  -target gen12 --emit=zebin -o %t.zebin

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module geometry \
// RUN:   'float4[]:1,2,2,4,3,0,-4,0,3e30,0,4e30,0,inf,1,-inf,2' 'int4[7]' | FileCheck %s --match-full-lines --check-prefix=GEO || exit; done
// GEO: out: -8000,10000,-6000,0 200,400,400,800 600,0,800,0 707,0,-707,0 0,0,0,0 600,0,-800,0 -5000,5000,7746,5000
kernel void geometry(global const float4 *in, global int4 *out) {
  float4 results[] = {
      cross(in[0], in[1]),
      normalize(in[0]),
      normalize(in[2]),
      normalize(in[3]),
      normalize(in[0] - in[0]),
      fast_normalize(in[1]),
      {dot(in[0], in[1]), length(in[2]) / 1e30f, distance(in[0], in[1]),
       fast_length(in[0])}};
  for (int i = 0; i < 7; ++i)
    out[i] = convert_int4_rte(results[i] * 1000);
}
