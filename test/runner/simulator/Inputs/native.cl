// Each of these is one instruction of the maths unit.
#define APPLY(name)                                                            \
  kernel void apply_##name(global float *x) {                                  \
    x[get_global_id(0)] = native_##name(x[get_global_id(0)]);                  \
  }

APPLY(recip)
APPLY(sqrt)
APPLY(rsqrt)
APPLY(exp2)
APPLY(log2)
APPLY(sin)
APPLY(cos)
