// Error and gamma functions.

/// erfc(x) for x >= 0. (1 + 2x) exp(x^2) erfc(x) stays near 1, and is fitted in
/// a variable that maps the half line to [-1, 1].
HELPER real erfcPositive(real x) {
  real t = min(x, ERFC_LIMIT);
  real fitted =
      POLYNOMIAL(quotient(t - ERFC_CENTRE, t + ERFC_CENTRE), ERFC_TERMS);
  Pair square = exactProduct(t, t);
  real factor = quotient(mad(fitted, -square.lo, fitted), mad(t, 2, 1));
  return x != x ? x : factor * ROUTINE(exp)(-square.hi);
}

HELPER real erfSmall(real x) { return x * POLYNOMIAL(x * x, ERF_TERMS); }

real ROUTINE(erf)(real x) {
  return fabs(x) < 1 ? erfSmall(x) : copysign(1 - erfcPositive(fabs(x)), x);
}

real ROUTINE(erfc)(real x) {
  if (fabs(x) < 0.5)
    return 1 - erfSmall(x);
  real tail = erfcPositive(fabs(x));
  return x < 0 ? 2 - tail : tail;
}

// With x = n + r for the nearest integer n, gamma(x) is gamma(1 + r) times or
// over a product of the numbers that lie whole steps from x.

/// Beyond this, in either direction, gamma is zero or infinite.
#define GAMMA_LIMIT ((real)(BITS == 32 ? 44 : 190))
/// From here on, Stirling's series is accurate.
#define STIRLING_LIMIT 12

/// 1 / gamma(1 + r) - 1.
HELPER real gammaReduced(real r) { return r * POLYNOMIAL(r, GAMMA_TERMS); }

/// `start` times the factors between r and n + r, less r itself, without signs.
HELPER real stepProduct(real n, real r, real start) {
  real offset = n > 0 ? r : -r;
  Pair product = {start, 0};
#pragma nounroll
  for (real i = n > 0 ? n - 1 : -n; i > 0; --i)
    product = pairTimes(product, i + offset);
  return product.hi + product.lo;
}

HELPER bool isPole(real x) { return x <= 0 && isInteger(x); }

HELPER real gammaSign(real x) {
  return x == 0 ? copysign(1, x) : x < 0 && isOdd(floor(x)) ? -1 : 1;
}

real ROUTINE(tgamma)(real x) {
  // Starting low keeps the product finite when the result is subnormal.
  const int bias = (MAX_EXPONENT + 1) / 2;
  real r = x - rint(x), n = clamp(rint(x), -GAMMA_LIMIT, GAMMA_LIMIT);
  real product = stepProduct(n, r, powerOfTwo(-bias));
  real inverse = 1 + gammaReduced(r), result;
  if (n > 0) {
    result = quotient(product, inverse) * powerOfTwo(bias);
  } else {
    Scaled offset = split(fabs(r));
    result = scale(quotient(1, product * inverse * offset.mantissa),
                   -bias - offset.exponent);
  }
  result = x == 0 || x == INFINITY ? INFINITY : result;
  return isPole(x) && x < 0 ? NAN : result * gammaSign(x);
}

HELPER real lgammaSmall(real x) {
  real n = rint(x), r = x - n;
  real steps = ROUTINE(log)(stepProduct(n, r, n > 0 ? 1 : fabs(r)));
  return (n > 0 ? steps : -steps) - ROUTINE(log1p)(gammaReduced(r));
}

HELPER real lgammaLarge(real x) {
  real size = fabs(x), log = ROUTINE(log)(size);
  real inverse = reciprocal(min(size, powerOfTwo(PRECISION)));
  real series = mad(inverse, POLYNOMIAL(inverse * inverse, STIRLING_TERMS),
                    LOG_SQRT_2PI - 0.5);
  real stirling = mad(size - 0.5, log - 1, series);
  if (x > 0)
    return stirling;
  return -ROUTINE(log)(fabs(ROUTINE(sinpi)(x)) * INVERSE_PI) - log - stirling;
}

real ROUTINE(lgamma)(real x) {
  real result = fabs(x) < STIRLING_LIMIT ? lgammaSmall(x) : lgammaLarge(x);
  return isPole(x) ? INFINITY : result;
}

real2 ROUTINE(lgamma_r)(real x) {
  return (real2)(ROUTINE(lgamma)(x), isPole(x) ? 0 : gammaSign(x));
}
