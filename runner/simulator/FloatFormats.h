// Converts between doubles and the bits of each float type.

#ifndef KERNELCC_RUNNER_SIMULATOR_FLOATFORMATS_H
#define KERNELCC_RUNNER_SIMULATOR_FLOATFORMATS_H

#include "runner/simulator/Program.h"
#include "llvm/ADT/bit.h"

namespace kernelcc::runner::sim {

double decodeHalf(uint16_t Bits);
/// For half and bfloat16.
uint16_t encodeShortFloat(Type Ty, double Value);

inline double decodeFloat(Type Ty, uint64_t Bits) {
  if (Ty == Type::DF)
    return llvm::bit_cast<double>(Bits);
  if (Ty == Type::HF)
    return decodeHalf(Bits);
  return llvm::bit_cast<float>(uint32_t(Ty == Type::BF ? Bits << 16 : Bits));
}

/// Rounds in the host's current mode, and keeps denormals.
inline uint64_t encodeFloat(Type Ty, double Value) {
  if (Ty == Type::F)
    return llvm::bit_cast<uint32_t>(float(Value));
  if (Ty == Type::DF)
    return llvm::bit_cast<uint64_t>(Value);
  return encodeShortFloat(Ty, Value);
}

inline double roundTo(Type Ty, double Value) {
  return decodeFloat(Ty, encodeFloat(Ty, Value));
}

/// Turns a denormal into a zero of the same sign.
uint64_t flushDenormal(Type Ty, uint64_t Bits);

/// A NaN loses to a number, and -0 is less than +0.
double minimumNumber(double A, double B);
double maximumNumber(double A, double B);

} // namespace kernelcc::runner::sim

#endif
