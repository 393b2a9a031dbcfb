// Arithmetic without rounding error, and access to exponents.

/// The unevaluated sum of two numbers, of which lo is much the smaller.
typedef struct {
  real hi, lo;
} Pair;

/// Requires that a is zero, or that its exponent is no smaller than b's.
HELPER Pair orderedSum(real a, real b) {
  real sum = a + b;
  return (Pair){sum, b - (sum - a)};
}

HELPER Pair exactSum(real a, real b) {
  real sum = a + b, partB = sum - a;
  return (Pair){sum, (a - (sum - partB)) + (b - partB)};
}

/// Splits x so that the product of any two parts is exact. An odd precision
/// needs the extra bit that rounding moves into the sign of the lower part.
HELPER Pair halves(real x) {
  const word unit = (word)1 << (PRECISION + 1) / 2;
  real hi = fromBits((bitsOf(x) + PRECISION % 2 * unit / 2) & -unit);
  return (Pair){hi, x - hi};
}

HELPER Pair exactProduct(real a, real b) {
  real product = a * b;
#if FUSED
  return (Pair){product, __builtin_elementwise_fma(a, b, -product)};
#else
  Pair x = halves(a), y = halves(b);
  real error = mad(x.hi, y.lo, mad(x.hi, y.hi, -product));
  return (Pair){product, mad(x.lo, y.lo, mad(x.lo, y.hi, error))};
#endif
}

/// c - a * b with one rounding, where the two nearly cancel.
HELPER real residual(real c, real a, real b) {
#if FUSED
  return __builtin_elementwise_fma(-a, b, c);
#else
  Pair product = exactProduct(a, b);
  return (c - product.hi) - product.lo;
#endif
}

HELPER Pair pairTimes(Pair a, real b) {
  Pair product = exactProduct(a.hi, b);
  return (Pair){product.hi, mad(a.lo, b, product.lo)};
}

HELPER Pair pairProduct(Pair a, Pair b) {
  Pair product = pairTimes(a, b.hi);
  return (Pair){product.hi, mad(a.hi, b.lo, product.lo)};
}

/// a / b within 1.5 ulp, for b well inside the normal range.
HELPER real quotient(real a, real b) {
#if BITS == 32
  real inverse = reciprocal(b), estimate = a * inverse;
  return mad(mad(-estimate, b, a), inverse, estimate);
#else
  return a / b;
#endif
}

/// mantissa * 2^exponent.
typedef struct {
  real mantissa;
  int exponent;
} Scaled;

/// Splits a finite x > 0 so that lowest <= mantissa < 2 * lowest.
HELPER Scaled splitAt(real x, real lowest) {
  // Converting a subnormal's bits works even where arithmetic would flush it.
  bool isSubnormal = bitsOf(x) <= FRACTION_MASK;
  sword above =
      bitsOf(isSubnormal ? (real)(sword)bitsOf(x) : x) - bitsOf(lowest);
  return (Scaled){fromBits((above & FRACTION_MASK) + bitsOf(lowest)),
                  (int)(above >> FRACTION_BITS) -
                      (isSubnormal ? MAX_EXPONENT - 1 + FRACTION_BITS : 0)};
}

HELPER bool isOrdinary(real x) { return isFinite(x) && x != 0; }

/// As frexp does it: zeros, infinities and NaNs are their own mantissas.
HELPER Scaled split(real x) {
  Scaled size = splitAt(fabs(x), 0.5);
  return (Scaled){isOrdinary(x) ? copysign(size.mantissa, x) : x,
                  isOrdinary(x) ? size.exponent : 0};
}

/// x * 2^n, for |n| up to twice the normal range and x near 1.
HELPER real scaleNear(real x, int n) {
  int first = n >> 1;
  return x * powerOfTwo(first) * powerOfTwo(n - first);
}

/// x * 2^n. The longest step comes last, so that only one step can round.
HELPER real scale(real x, int n) {
  int third = clamp(n, 1 - MAX_EXPONENT, MAX_EXPONENT);
  int second = clamp(n - third, 1 - MAX_EXPONENT, MAX_EXPONENT);
  int first = clamp(n - third - second, 1 - MAX_EXPONENT, MAX_EXPONENT);
  return x * powerOfTwo(first) * powerOfTwo(second) * powerOfTwo(third);
}
