// Powers, as 2^(y log2 x). The exponent magnifies the logarithm's error, so
// that is computed in pairs.

/// log2((1 + s) / (1 - s)), an odd series that begins 2 s / ln 2.
HELPER Pair log2Series(Pair s) {
  const Pair first = {2 * LOG2_E, 2 * LOG2_E_LO};
#if BITS == 32
  real z = s.hi * s.hi;
  Pair head = exactProduct(s.hi, first.hi);
  real slope = mad(z, first.hi, first.hi);
  real rest = mad(z, POLYNOMIAL(z, LOG2_TERMS), first.lo);
  return orderedSum(head.hi, mad(s.hi, rest, mad(s.lo, slope, head.lo)));
#else
  // Exponents reach further, so the second term needs a pair too.
  s = orderedSum(s.hi, s.lo);
  Pair z = pairProduct(s, s);
  Pair second = orderedSum(
      LOG2_SECOND, mad(z.hi, POLYNOMIAL(z.hi, LOG2_TERMS), LOG2_SECOND_LO));
  Pair rest = pairProduct(z, second), sum = orderedSum(first.hi, rest.hi);
  sum.lo += first.lo + rest.lo;
  return pairProduct(s, sum);
#endif
}

/// For x >= 0.
HELPER Pair log2Pair(real x) {
  Scaled parts = splitAt(x, SQRT_HALF);
  real f = parts.mantissa - 1, inverse = reciprocal(parts.mantissa + 1);
  real s = f * inverse;
  Pair series = log2Series((Pair){s, residual(f - 2 * s, s, f) * inverse});
  Pair sum = orderedSum(parts.exponent, series.hi);
  real special = x == 0 ? -INFINITY : x;
  return (Pair){isOrdinary(x) ? sum.hi : special, sum.lo + series.lo};
}

/// By the bits, as log2Pair() sees it, even if comparisons flush subnormals.
HELPER bool isBelowZero(real x) { return bitsOf(x) > SIGN_MASK; }

HELPER real exp2Pair(Pair x) {
  // Just below overflow, x.hi alone may round up to it. The part that is held
  // back overflows the product only if it should.
  real top = fromBits(bitsOf(MAX_EXPONENT + 1) - 1);
  real hi = x.hi > top ? top : x.hi;
  real lo = fabs(x.hi) < EXP2_LIMIT ? (x.hi - hi) + x.lo : 1;
  return exp2(hi) * mad(lo, LN2, 1);
}

real ROUTINE(powr)(real x, real y) {
  real power = exp2Pair(pairTimes(log2Pair(fabs(x)), y));
  // Splitting the largest y for an exact product would overflow.
  return isBelowZero(x) ? NAN : x == 1 && isFinite(y) ? 1 : power;
}

real ROUTINE(pow)(real x, real y) {
  real power = exp2Pair(pairTimes(log2Pair(fabs(x)), y));
  power = isOdd(y) ? copysign(power, x) : power;
  power = isBelowZero(x) && isFinite(x) && !isInteger(y) ? NAN : power;
  // Such large exponents are even.
  real base = fabs(y) >= powerOfTwo(PRECISION) ? fabs(x) : x;
  return y == 0 || base == 1 ? 1 : power;
}

HELPER Pair exactInteger(int n) {
#if BITS == 32
  return exactSum(n & ~0xff, n & 0xff);
#else
  return (Pair){n, 0};
#endif
}

/// |x|^y, with the sign that an odd n keeps.
HELPER real signedPower(real x, Pair y, int n) {
  real power = exp2Pair(pairProduct(log2Pair(fabs(x)), y));
  return n & 1 ? copysign(power, x) : power;
}

real ROUTINE(pown)(real x, int n) {
  real power = signedPower(x, exactInteger(n), n);
  return n == 0 ? 1 : power;
}

real ROUTINE(rootn)(real x, int n) {
  Pair divisor = exactInteger(n);
  real inverse = quotient(1, divisor.hi);
  real left = mad(-inverse, divisor.lo, residual(1, inverse, divisor.hi));
  real root = signedPower(x, (Pair){inverse, left * inverse}, n);
  return n == 0 || (isBelowZero(x) && n % 2 == 0) ? NAN : root;
}
