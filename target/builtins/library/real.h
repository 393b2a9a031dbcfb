// The type that this build computes with, and its basic operations.

#pragma OPENCL FP_CONTRACT OFF

#if BITS == 32
typedef float real;
typedef int sword;
typedef unsigned int word;
#define PRECISION 24
#define MAX_EXPONENT 127
#define ROUTINE(name) __kcc_##name##_f32
#else
typedef double real;
typedef long sword;
typedef unsigned long word;
#define PRECISION 53
#define MAX_EXPONENT 1023
#define ROUTINE(name) __kcc_##name##_f64
#endif

typedef real real2 __attribute__((ext_vector_type(2)));

#define FRACTION_BITS (PRECISION - 1)
#define FRACTION_MASK (((word)1 << FRACTION_BITS) - 1)
#define SIGN_MASK ((word)1 << (BITS - 1))
#define INFINITY ((real)__builtin_inff())
#define NAN ((real)__builtin_nanf(""))

#define COUNT(array) (int)(sizeof array / sizeof array[0])
#define HELPER static inline __attribute__((always_inline))

#define bitsOf(x) __builtin_astype((real)(x), word)
#define fromBits(x) __builtin_astype((word)(x), real)
#define copysign(x, y) __builtin_elementwise_copysign((real)(x), (real)(y))
#define fabs __builtin_elementwise_abs
#define floor __builtin_elementwise_floor
#define max __builtin_elementwise_max
#define min __builtin_elementwise_min
#define rint __builtin_elementwise_roundeven
#define trunc __builtin_elementwise_trunc
#define clamp(x, low, high) min(max(x, low), high)

// Built-in functions whose best form depends on the target. They are lowered
// when a routine is linked.
#define BUILTIN __attribute__((overloadable, const))
BUILTIN real exp2(real);
BUILTIN real sqrt(real);
BUILTIN word mul_hi(word, word);
BUILTIN word clz(word);
BUILTIN float native_exp2(float);
BUILTIN float native_log2(float);
BUILTIN float native_recip(float);
BUILTIN float native_rsqrt(float);
BUILTIN float native_sqrt(float);

HELPER real mad(real a, real b, real c) {
#pragma OPENCL FP_CONTRACT ON
  return a * b + c;
}

/// Within 2.5 ulp, for x well inside the normal range.
HELPER real reciprocal(real x) {
#if BITS == 32
  return native_recip(x);
#else
  return 1 / x;
#endif
}

HELPER bool isNegative(real x) { return (sword)bitsOf(x) < 0; }
HELPER bool isFinite(real x) { return fabs(x) < INFINITY; }
HELPER bool isInteger(real x) { return trunc(x) == x; }
HELPER bool isOdd(real x) { return isInteger(x) && !isInteger(x * 0.5); }

/// Negates x if sign is negative.
HELPER real flipSign(real x, real sign) {
  return fromBits(bitsOf(x) ^ (bitsOf(sign) & SIGN_MASK));
}

/// For an exponent in the normal range.
HELPER real powerOfTwo(int exponent) {
  return fromBits((word)(exponent + MAX_EXPONENT) << FRACTION_BITS);
}

HELPER real horner(real x, const real *coefficients, int count) {
  real sum = coefficients[count - 1];
#pragma unroll
  for (int i = count - 2; i >= 0; --i)
    sum = mad(sum, x, coefficients[i]);
  return sum;
}

#define POLYNOMIAL(x, terms)                                                   \
  ({                                                                           \
    const real coefficients[] = {terms};                                       \
    horner(x, coefficients, COUNT(coefficients));                              \
  })
