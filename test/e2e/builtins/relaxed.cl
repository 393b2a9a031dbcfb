// The hardware's instructions, with the scalings and signs that go around them.
// RUN: %kernelcc %s -cl-fast-relaxed-math -target vulkan1.2 -o %t.spv
// RUN: %kernelcc %s -cl-fast-relaxed-math -target gen12 --emit=zebin -o %t.zebin

// RUN: for module in %t.spv %t.zebin; do kernelcc-run $module hundredths \
// RUN:   'float[]:2,3,-2,0,0.5' 'int[16]' | FileCheck %s --match-full-lines || exit; done
// CHECK: out: 739 10000 110 48 900 -800 400 100 0 48 88 55 67 50 173 361
kernel void hundredths(global const float *in, global int *out) {
  float two = in[0], three = in[1], zero = in[3], cosine;
  float sine = sincos(in[4], &cosine);
  float results[] = {exp(two),          native_exp10(two),
                     log(three),        half_log10(three),
                     powr(three, two),  pow(in[2], three),
                     pow(in[2], two),   pow(zero, zero),
                     pow(zero, three),  sine,
                     cosine,            native_tan(in[4]),
                     half_divide(two, three), native_recip(two),
                     sqrt(three),       length((float2)(two, three))};
  for (int i = 0; i < 16; ++i)
    out[i] = convert_int_rte(results[i] * 100);
}
