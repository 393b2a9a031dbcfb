// Operations with exact or correctly rounded results, and roots.

real ROUTINE(ldexp)(real x, int n) { return scale(x, n); }

real2 ROUTINE(frexp)(real x) {
  Scaled parts = split(x);
  return (real2)(parts.mantissa, (real)parts.exponent);
}

int ROUTINE(ilogb)(real x) {
  int special = x == 0 ? -__INT_MAX__ - 1 : __INT_MAX__;
  return isOrdinary(x) ? splitAt(fabs(x), 1).exponent : special;
}

real ROUTINE(logb)(real x) {
  real special = x == 0 ? -INFINITY : fabs(x);
  return isOrdinary(x) ? splitAt(fabs(x), 1).exponent : special;
}

/// What long division leaves, in units of the divisor's power of two, and the
/// low bits of the quotient.
typedef struct {
  real remainder;
  unsigned quotient;
} Division;

HELPER Division longDivision(Scaled x, Scaled y) {
  Division result = {x.mantissa * 0.5, 0};
#pragma nounroll
  for (int bit = x.exponent; bit >= y.exponent; --bit) {
    real doubled = result.remainder * 2;
    bool fits = doubled >= y.mantissa;
    result.remainder = fits ? doubled - y.mantissa : doubled;
    result.quotient = result.quotient * 2 + fits;
  }
  return result;
}

HELPER bool hasRemainder(real x, real y) { return isFinite(x) && fabs(y) > 0; }

real ROUTINE(fmod)(real x, real y) {
  if (!hasRemainder(x, y))
    return NAN;
  if (fabs(x) < fabs(y))
    return x;
  Scaled divisor = splitAt(fabs(y), 1);
  Division division = longDivision(splitAt(fabs(x), 1), divisor);
  return copysign(scaleNear(division.remainder, divisor.exponent), x);
}

real2 ROUTINE(remquo)(real x, real y) {
  if (!hasRemainder(x, y))
    return (real2)(NAN, 0);
  Scaled dividend = splitAt(fabs(x), 1), divisor = splitAt(fabs(y), 1);
  if (x == 0 || !isFinite(y) || dividend.exponent < divisor.exponent - 1)
    return (real2)(x, 0);
  Division division = longDivision(dividend, divisor);
  real doubled = division.remainder * 2;
  if (doubled > divisor.mantissa ||
      (doubled == divisor.mantissa && division.quotient % 2)) {
    division.remainder -= divisor.mantissa;
    ++division.quotient;
  }
  return (real2)(flipSign(scaleNear(division.remainder, divisor.exponent), x),
                 flipSign(division.quotient % 128, flipSign(x, y)));
}

real ROUTINE(remainder)(real x, real y) { return ROUTINE(remquo)(x, y).x; }

/// Rounds x * 2^n once, where x.hi is x rounded and only the sign of x.lo
/// counts: if x.hi falls midway between two subnormals, x.lo decides.
HELPER real scaleRounded(Pair x, int n) {
  real result = scale(x.hi, n), lost = x.hi - scale(result, -n);
  real halfStep = scale(1, -n - (MAX_EXPONENT + FRACTION_BITS));
  bool wrongWay = fabs(lost) == halfStep && isOrdinary(lost) && x.lo != 0 &&
                  isNegative(lost) == isNegative(x.lo);
  return wrongWay ? scale(x.hi + lost, n) : result;
}

#if !FUSED
/// Of the two neighbours of an inexact sum, the one whose last bit is set.
HELPER real roundToOdd(Pair x) {
  word truncated = bitsOf(x.hi) - (isNegative(x.hi) != isNegative(x.lo));
  return fabs(x.lo) > 0 ? fromBits(truncated | 1) : x.hi;
}

/// Boldo and Melquiond's emulation, on mantissas so that nothing overflows.
real ROUTINE(fma)(real a, real b, real c) {
  Scaled x = split(a), y = split(b), z = split(c);
  int exponent = x.exponent + y.exponent, gap = z.exponent - exponent;
  Pair product = exactProduct(x.mantissa, y.mantissa);
  // An addend far below the product matters only by its sign.
  const int reach = 2 * PRECISION + 4;
  Pair sum =
      exactSum(z.mantissa * powerOfTwo(clamp(gap, -reach, reach)), product.hi);
  real tail = roundToOdd(exactSum(sum.lo, product.lo));
  real result = scaleRounded(exactSum(sum.hi, tail), exponent);
  result = gap > reach && c != 0 ? c : result;
  return isOrdinary(product.hi) && isFinite(c) ? result : product.hi + c;
}
#endif

/// A power of two by which x can be squared safely, or with sign -1 its
/// inverse.
HELPER real squaringFactor(real x, int sign) {
  const int limit = BITS == 32 ? 50 : 450, shift = BITS == 32 ? 100 : 650;
  return x > powerOfTwo(limit)    ? powerOfTwo(-sign * shift)
         : x < powerOfTwo(-limit) ? powerOfTwo(sign * shift)
                                  : 1;
}

real ROUTINE(hypot)(real x, real y) {
  real larger = max(fabs(x), fabs(y)), factor = squaringFactor(larger, 1);
  x *= factor;
  y *= factor;
  real length = sqrt(mad(x, x, y * y)) * squaringFactor(larger, -1);
  return larger == INFINITY ? INFINITY : length;
}

real ROUTINE(cbrt)(real x) {
  Scaled parts = splitAt(fabs(x), 1);
  int third = rint(parts.exponent * (real)(1.0 / 3));
  real cube = parts.mantissa * powerOfTwo(parts.exponent - 3 * third);
  real root = native_exp2(native_log2((float)cube) * (1.0f / 3));
  for (int step = 0; step < BITS / 32; ++step) {
    real square = root * root;
    root = mad(mad(-square, root, cube), reciprocal(3 * square), root);
  }
  return isOrdinary(x) ? copysign(root * powerOfTwo(third), x) : x;
}

#if BITS == 32
real ROUTINE(rounded_divide)(real a, real b) {
  Scaled x = split(a), y = split(b);
  real inverse = reciprocal(y.mantissa), estimate = x.mantissa * inverse;
  real near =
      mad(residual(x.mantissa, estimate, y.mantissa), inverse, estimate);
  // That is one of the quotient's two neighbours; the closer leaves less over.
  real left = flipSign(residual(x.mantissa, near, y.mantissa), b);
  real other = fromBits(bitsOf(near) + (flipSign(left, near) < 0 ? -1 : 1));
  bool isCloser = 2 * fabs(left) > fabs((other - near) * y.mantissa);
  Pair result = {isCloser ? other : near, isCloser ? -left : left};
  return isOrdinary(estimate) ? scaleRounded(result, x.exponent - y.exponent)
                              : estimate;
}

/// One Newton step from the hardware's root, for x well inside the range.
HELPER real refinedRoot(real x) {
  real root = native_sqrt(x);
  return mad(mad(-root, root, x), 0.5 * native_rsqrt(x), root);
}

/// Tuckerman's test tells a root's neighbours from the nearest one.
HELPER real roundedRoot(real x) {
  real root = refinedRoot(x);
  real below = fromBits(bitsOf(root) - 1), above = fromBits(bitsOf(root) + 1);
  real rounded = residual(x, root, below) <= 0 ? below : root;
  return residual(x, root, above) > 0 ? above : rounded;
}

HELPER real anyRoot(real x, bool rounds) {
  real scaled = x * (x < 1 ? 0x1p100 : 0x1p-32);
  real root = rounds ? roundedRoot(scaled) : refinedRoot(scaled);
  root = scaled == 0 || scaled == INFINITY ? scaled : root;
  return root * (x < 1 ? 0x1p-50 : 0x1p16);
}

real ROUTINE(sqrt)(real x) { return anyRoot(x, false); }
real ROUTINE(rounded_sqrt)(real x) { return anyRoot(x, true); }

real ROUTINE(rsqrt)(real x) {
  return ROUTINE(rounded_divide)(1, ROUTINE(rounded_sqrt)(x));
}
#endif
