// Exponential and hyperbolic functions. Each writes its argument as
// k ln 2 + r, with |r| <= ln 2 / 2.

/// Beyond this power of two, in either direction, a result is zero or infinite.
#define EXP2_LIMIT ((real)(MAX_EXPONENT + PRECISION + 4))
/// Beyond this, exp(-x) is lost beside exp(x).
#define ONE_SIDED ((real)20)

HELPER real expm1Reduced(real r) {
  return mad(r * r, POLYNOMIAL(r, EXP_TERMS), r);
}

/// exp(r) * 2^k, or x if that is a NaN, which clamping has hidden.
HELPER real expScaled(real x, real r, real k) {
  real result = scaleNear(1 + expm1Reduced(r), (int)k);
  return x != x ? x : result;
}

HELPER real subtractOctaves(real x, real k) {
  return mad(k, -LN2_TAIL, mad(k, -LN2_HEAD, x));
}

HELPER real clampLog(real x, real perOctave) {
  return clamp(x, -EXP2_LIMIT * perOctave, EXP2_LIMIT * perOctave);
}

real ROUTINE(exp)(real x) {
  real t = clampLog(x, LN2), k = rint(t * LOG2_E);
  return expScaled(x, subtractOctaves(t, k), k);
}

/// exp(x) / 2, which is finite a little further than exp(x).
HELPER real halfExp(real x) {
  real t = clampLog(x, LN2), k = rint(t * LOG2_E);
  return expScaled(x, subtractOctaves(t, k), k - 1);
}

real ROUTINE(exp2)(real x) {
  real t = clampLog(x, 1), k = rint(t);
  return expScaled(x, (t - k) * LN2, k);
}

real ROUTINE(exp10)(real x) {
  real t = clampLog(x, LOG10_2), k = rint(t * LOG2_10);
  return expScaled(x, mad(k, -LOG10_2_TAIL, mad(k, -LOG10_2_HEAD, t)) * LN10,
                   k);
}

real ROUTINE(expm1)(real x) {
  real t = clamp(x, -2 * ONE_SIDED, (MAX_EXPONENT + 1.25) * LN2);
  real k = rint(t * LOG2_E), small = expm1Reduced(subtractOctaves(t, k));
  // 2^k itself may overflow.
  real halfPower = powerOfTwo((int)k - 1);
  real result = k == 0 ? small : 2 * mad(halfPower, small, halfPower - 0.5);
  return fabs(x) > 0 ? result : x;
}

real ROUTINE(sinh)(real x) {
  real size = fabs(x);
  if (!(size < ONE_SIDED))
    return copysign(halfExp(size), x);
  real t = ROUTINE(expm1)(size);
  return copysign(0.5 * (t + quotient(t, t + 1)), x);
}

real ROUTINE(cosh)(real x) {
  real rising = halfExp(fabs(x));
  return fabs(x) < ONE_SIDED ? rising + quotient(0.25, rising) : rising;
}

real ROUTINE(tanh)(real x) {
  real t = ROUTINE(expm1)(2 * fabs(x));
  return copysign(fabs(x) > ONE_SIDED ? 1 : quotient(t, t + 2), x);
}
