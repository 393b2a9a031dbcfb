#include "runner/simulator/FloatFormats.h"
#include <cfloat>
#include <cmath>

using namespace llvm;

namespace kernelcc::runner::sim {

static int fractionBits(Type Ty) {
  return Ty == Type::F ? 23 : Ty == Type::DF ? 52 : Ty == Type::HF ? 10 : 7;
}

double decodeHalf(uint16_t Bits) {
  uint64_t Sign = uint64_t(Bits >> 15) << 63;
  uint64_t Magnitude = uint64_t(Bits & 0x7fff) << (52 - 10);
  if ((Bits & 0x7c00) == 0x7c00)
    return bit_cast<double>(Sign | Magnitude | 0x7ffull << 52);
  if (!(Bits & 0x7c00))
    return (Bits & 0x3ff) * (Sign ? -0x1p-24 : 0x1p-24);
  return bit_cast<double>(Sign | (Magnitude + (uint64_t(1023 - 15) << 52)));
}

uint16_t encodeShortFloat(Type Ty, double Value) {
  int Fraction = fractionBits(Ty), Bias = (1 << (14 - Fraction)) - 1;
  uint16_t Sign = std::signbit(Value) << 15;
  uint16_t Infinity = (2 * Bias + 1) << Fraction;
  if (std::isnan(Value)) {
    uint16_t Payload = bit_cast<uint64_t>(Value) << 12 >> (64 - Fraction);
    return Sign | Infinity | 1 << (Fraction - 1) | Payload;
  }
  int Exponent = std::max(std::ilogb(Value), 1 - Bias);
  if (Exponent > Bias) {
    // The host knows whether this mode overflows to infinity.
    bool IsInfinite = std::isinf(Value * DBL_MAX);
    return Sign | (IsInfinite ? Infinity : Infinity - 1);
  }
  // A significand that rounds up to the next power of two carries into the
  // exponent, up to infinity.
  int Significand =
      std::fabs(std::rint(std::ldexp(Value, Fraction - Exponent)));
  return Sign | (((Exponent + Bias - 1) << Fraction) + Significand);
}

uint64_t flushDenormal(Type Ty, uint64_t Bits) {
  uint64_t Sign = uint64_t(1) << (8 * sizeOf(Ty) - 1);
  return (Bits & (Sign - 1)) >> fractionBits(Ty) ? Bits : Bits & Sign;
}

double minimumNumber(double A, double B) {
  return std::isnan(A) || B < A || (B == A && std::signbit(B)) ? B : A;
}

double maximumNumber(double A, double B) {
  return std::isnan(A) || B > A || (B == A && std::signbit(A)) ? B : A;
}

} // namespace kernelcc::runner::sim
