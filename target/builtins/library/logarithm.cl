// Logarithms and inverse hyperbolic functions. Each writes its argument as
// 2^e (1 + f), and uses ln(1 + f) = 2 atanh(s) with s = f / (2 + f).

/// The logarithm is octaves * ln 2 + f - excess, in which f is exact.
typedef struct {
  real octaves, f, excess;
} Logarithm;

HELPER Logarithm logParts(real x) {
  Scaled parts = splitAt(x, SQRT_HALF);
  real f = parts.mantissa - 1, s = f * reciprocal(parts.mantissa + 1);
  real z = s * s;
  return (Logarithm){parts.exponent, f,
                     s * mad(-z, POLYNOMIAL(z, LOG_TERMS), f)};
}

/// The logarithm of any x, given the one computed as if it were ordinary.
HELPER real logOrSpecial(real x, real ordinary) {
  real result = x == INFINITY ? x : ordinary;
  return x > 0 ? result : x == 0 ? -INFINITY : NAN;
}

real ROUTINE(log)(real x) {
  Logarithm log = logParts(x);
  return logOrSpecial(x, mad(log.octaves, LN2, log.f - log.excess));
}

HELPER real logToBase(real x, real logOf2, Pair logOfE) {
  Logarithm log = logParts(x);
  real small = mad(log.f, logOfE.lo, -log.excess * logOfE.hi);
  return logOrSpecial(x,
                      mad(log.octaves, logOf2, mad(log.f, logOfE.hi, small)));
}

real ROUTINE(log2)(real x) {
  return logToBase(x, 1, (Pair){LOG2_E, LOG2_E_LO});
}

real ROUTINE(log10)(real x) {
  return logToBase(x, LOG10_2, (Pair){LOG10_E, LOG10_E_LO});
}

real ROUTINE(log1p)(real x) {
  real sum = 1 + x;
  Logarithm log = logParts(sum);
  // What rounding the sum has lost, times the slope of the logarithm.
  real lost = (x - (sum - 1)) * reciprocal(min(sum, powerOfTwo(2 * PRECISION)));
  real small = mad(log.octaves, LN2_TAIL, lost) - log.excess;
  real result = mad(log.octaves, LN2_HEAD, log.f) + small;
  return sum == 1 ? x : logOrSpecial(sum, result);
}

/// log(1 + t), where for a huge x, whose square would overflow, t is 2x.
HELPER real areaLog(real x, real t) {
  bool isHuge = x > powerOfTwo(PRECISION);
  return ROUTINE(log1p)(isHuge ? x : t) + (isHuge ? LN2 : 0);
}

real ROUTINE(asinh)(real x) {
  real size = fabs(x), square = x * x;
  return copysign(areaLog(size, size + quotient(square, 1 + sqrt(1 + square))),
                  x);
}

real ROUTINE(acosh)(real x) {
  real t = x - 1;
  return x < 1 ? NAN : areaLog(x, t + sqrt(mad(t, t, 2 * t)));
}

real ROUTINE(atanh)(real x) {
  real size = fabs(x), ratio = quotient(2 * size, 1 - size);
  real result = size < 1 ? 0.5 * ROUTINE(log1p)(ratio) : NAN;
  return copysign(size == 1 ? INFINITY : result, x);
}
