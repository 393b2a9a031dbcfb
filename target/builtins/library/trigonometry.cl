// Trigonometric functions and their inverses.

/// quadrant * pi / 2 + rest, with |rest| <= pi / 4.
typedef struct {
  real rest;
  int quadrant;
} Angle;

/// Fetches four words of 2 / pi.
#if BITS == 32
HELPER void fetchWords(unsigned first, word *out) {
  // By selects, so that a module with only floats needs no constant data.
  word words[] = {TWO_OVER_PI_WORDS};
#pragma unroll
  for (int step = 1; step <= 4; step *= 2)
#pragma unroll
    for (int i = 0; i + step < COUNT(words); ++i) {
      // Reading both keeps the choice from turning into a run-time index.
      word near = words[i], far = words[i + step];
      words[i] = first & step ? far : near;
    }
  for (int i = 0; i < 4; ++i)
    out[i] = words[i];
}
#else
static __constant word twoOverPiWords[] = {TWO_OVER_PI_WORDS};
HELPER void fetchWords(unsigned first, word *out) {
  for (int i = 0; i < 4; ++i)
    out[i] = twoOverPiWords[first + i];
}
#endif

/// The word that begins `shift` bits into hi and runs on into lo.
HELPER word funnel(word hi, word lo, int shift) {
  return hi << shift | lo >> 1 >> (BITS - 1 - shift);
}

/// Payne and Hanek's reduction of a large x > 0: multiplies its mantissa by the
/// three words of 2 / pi that decide the quadrant and what follows it.
/// Returns the rest and the quadrant. It is rarely run, so callers share it.
__attribute__((noinline)) real2 ROUTINE(reduce_large)(real x) {
  word mantissa = (bitsOf(x) & FRACTION_MASK) + FRACTION_MASK + 1;
  // The table starts with a word of zeros.
  unsigned first = (unsigned)(bitsOf(x) >> FRACTION_BITS) - MAX_EXPONENT -
                   FRACTION_BITS - 2 + BITS;
  word table[4], window[3];
  fetchWords(first / BITS, table);
  for (int i = 0; i < 3; ++i)
    window[i] = funnel(table[i], table[i + 1], first % BITS);
  word below = mul_hi(mantissa, window[2]), lo = mantissa * window[1] + below;
  word hi = mantissa * window[0] + mul_hi(mantissa, window[1]) + (lo < below);

  // Two bits of quadrant, then a fraction that is read as signed.
  word fraction = funnel(hi, lo, 2), sign = (sword)fraction >> (BITS - 1);
  int zeros = clz((fraction ^ sign) | 1);
  word size = funnel(fraction ^ sign, lo << 2 ^ sign, zeros);
  real rest =
      (real)mul_hi(size, QUARTER_PI_WORD) * powerOfTwo(1 - BITS - zeros);
  return (real2)(x < INFINITY ? flipSign(rest, fromBits(sign)) : NAN,
                 (real)((int)(hi >> (BITS - 2)) - (int)sign));
}

/// For x >= 0. Below the limit, k times each of the first pieces is exact.
HELPER Angle reduce(real x) {
  if (!(x < REDUCTION_LIMIT)) {
    real2 large = ROUTINE(reduce_large)(x);
    return (Angle){large.x, (int)large.y};
  }
  const real pieces[] = {HALF_PI_PIECES};
  real k = rint(x * (2 * INVERSE_PI));
#pragma unroll
  for (int i = 0; i < COUNT(pieces); ++i)
    x = mad(k, -pieces[i], x);
  return (Angle){x, (int)k};
}

/// For x >= 0, in half turns. All but the last multiplication is exact.
HELPER Angle reduceHalfTurns(real x) {
  real turn = mad(floor(x * 0.5), -2, x), k = rint(max(turn, (real)0) * 2);
  real rest = mad(k, -0.5, turn);
  return (Angle){mad(rest, PI, rest * PI_LO), (int)k};
}

/// The sine of the angle, `ahead` quadrants further on.
HELPER real sine(Angle angle, int ahead) {
  real r = angle.rest, z = r * r;
  real sin = mad(r * z, POLYNOMIAL(z, SIN_TERMS), r);
  real cos = mad(z, POLYNOMIAL(z, COS_TERMS), 1);
  word quadrant = angle.quadrant + ahead;
  return flipSign(quadrant & 1 ? cos : sin, fromBits(quadrant << (BITS - 2)));
}

real ROUTINE(sin)(real x) { return flipSign(sine(reduce(fabs(x)), 0), x); }
real ROUTINE(cos)(real x) { return sine(reduce(fabs(x)), 1); }

real2 ROUTINE(sincos)(real x) {
  Angle angle = reduce(fabs(x));
  return (real2)(flipSign(sine(angle, 0), x), sine(angle, 1));
}

real ROUTINE(tan)(real x) {
  Angle angle = reduce(fabs(x));
  return flipSign(quotient(sine(angle, 0), sine(angle, 1)), x);
}

/// Like sine(), but every zero is positive. Drivers drop an addition of zero.
HELPER real tidySine(Angle angle, int ahead) {
  word bits = bitsOf(sine(angle, ahead));
  return fromBits(bits == SIGN_MASK ? 0 : bits);
}

real ROUTINE(sinpi)(real x) {
  return flipSign(tidySine(reduceHalfTurns(fabs(x)), 0), x);
}

real ROUTINE(cospi)(real x) { return tidySine(reduceHalfTurns(fabs(x)), 1); }

real ROUTINE(tanpi)(real x) {
  Angle angle = reduceHalfTurns(fabs(x));
  real sin = tidySine(angle, 0), cos = tidySine(angle, 1);
  real exact = sin * (cos == 0 ? INFINITY : cos);
  return flipSign(angle.rest == 0 ? exact : quotient(sin, cos), x);
}

/// The unit in which an inverse function gives its result.
typedef struct {
  real perRadian;
  Pair rightAngle;
} Unit;

#define RADIANS ((Unit){1, {PI / 2, PI_LO / 2}})
#define HALF_TURNS ((Unit){INVERSE_PI, {0.5, 0}})

/// count right angles, less the angle.
HELPER real complement(Unit unit, real count, real angle) {
  return count * unit.rightAngle.hi - (angle - count * unit.rightAngle.lo);
}

HELPER bool isSteep(real x) { return fabs(x) > 0.5; }

/// asin |x|, or for a steep x, acos |x|.
HELPER real arcOfSine(real x, Unit unit) {
  real z = isSteep(x) ? mad(fabs(x), -0.5, 0.5) : x * x;
  real s = isSteep(x) ? 2 * sqrt(z) : fabs(x);
  return mad(s * z, POLYNOMIAL(z, ASIN_TERMS), s) * unit.perRadian;
}

HELPER real arcSine(real x, Unit unit) {
  real arc = arcOfSine(x, unit);
  return copysign(isSteep(x) ? complement(unit, 1, arc) : arc, x);
}

HELPER real arcCosine(real x, Unit unit) {
  real arc = arcOfSine(x, unit), steep = x < 0 ? complement(unit, 2, arc) : arc;
  return isSteep(x) ? steep : complement(unit, 1, copysign(arc, x));
}

HELPER real arcTangent(real y, real x, Unit unit) {
  real rise = fabs(y), run = fabs(x);
  bool isTall = rise > run;
  real t = (isTall ? run : rise) / (isTall ? rise : run), z = t * t;
  real arc = mad(t * z, POLYNOMIAL(z, ATAN_TERMS), t) * unit.perRadian;
  // Two zeros or two infinities have no quotient.
  real diagonal = run == 0 ? 0 : unit.rightAngle.hi / 2;
  arc = rise == run ? diagonal : arc;
  arc = isTall ? unit.rightAngle.hi - arc : arc;
  return copysign(isNegative(x) ? 2 * unit.rightAngle.hi - arc : arc, y);
}

real ROUTINE(asin)(real x) { return arcSine(x, RADIANS); }
real ROUTINE(asinpi)(real x) { return arcSine(x, HALF_TURNS); }
real ROUTINE(acos)(real x) { return arcCosine(x, RADIANS); }
real ROUTINE(acospi)(real x) { return arcCosine(x, HALF_TURNS); }
real ROUTINE(atan)(real x) { return arcTangent(x, 1, RADIANS); }
real ROUTINE(atanpi)(real x) { return arcTangent(x, 1, HALF_TURNS); }
real ROUTINE(atan2)(real y, real x) { return arcTangent(y, x, RADIANS); }
real ROUTINE(atan2pi)(real y, real x) { return arcTangent(y, x, HALF_TURNS); }
