// Halves, held in the low bits of a word, for hardware that can't convert them.

#define HALF_INFINITY 0x7c00u
#define HALF_SHIFT (FRACTION_BITS - 10)
#define HALF_REBIAS ((MAX_EXPONENT - 15u) << FRACTION_BITS)

float ROUTINE(unpack_half)(word bits) {
  word size = bits & 0x7fff, widened = size << HALF_SHIFT;
  word result = size >= HALF_INFINITY ? widened | bitsOf(INFINITY)
                                      : widened + HALF_REBIAS;
  result = size < 0x400 ? bitsOf(size * 0x1p-24) : result;
  return fromBits(result | (bits & 0x8000) << 16);
}

/// Rounds to nearest even.
word ROUTINE(pack_half)(float x) {
  word size = bitsOf(x) & ~SIGN_MASK;
  word carry = (1 << (HALF_SHIFT - 1)) - 1 + (size >> HALF_SHIFT & 1);
  word result = min((size - HALF_REBIAS + carry) >> HALF_SHIFT, HALF_INFINITY);
  word subnormal = rint(min(fabs(x), 0x1p-14) * 0x1p24);
  result = size < bitsOf(0x1p-14) ? subnormal : result;
  result = size > bitsOf(INFINITY) ? HALF_INFINITY | 0x200 : result;
  return result | (bitsOf(x) >> 16 & 0x8000);
}

#if !FUSED
/// The product is exact, and rounding to odd keeps the later rounding right.
float ROUTINE(fma_of_halves)(float a, float b, float c) {
  return roundToOdd(exactSum(a * b, c));
}
#endif
