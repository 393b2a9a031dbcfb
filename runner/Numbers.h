// OpenCL C's scalar and vector types, between text and bytes.

#ifndef KERNELCC_RUNNER_NUMBERS_H
#define KERNELCC_RUNNER_NUMBERS_H

#include "runner/Launch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace kernelcc::runner {

enum class NumberKind { Signed, Unsigned, Float };

struct NumberType {
  NumberKind Kind = NumberKind::Unsigned;
  unsigned LaneBytes = 1;
  unsigned Lanes = 1;

  /// A vector of three takes the room of four.
  unsigned storedLanes() const { return Lanes == 3 ? 4 : Lanes; }
  unsigned bytes() const { return LaneBytes * storedLanes(); }
  std::string name() const;
};

/// Takes a name such as "uchar" or "float4".
llvm::Expected<NumberType> parseNumberType(llvm::StringRef Name);

/// The bits of one lane. An integer may be anything that fits the lane as
/// either a signed or an unsigned number.
llvm::Expected<uint64_t> parseLane(NumberType Type, llvm::StringRef Text);

/// Floats get the fewest digits that read back as the same value.
std::string formatLane(NumberType Type, uint64_t Bits);

/// Reads up to eight little-endian bytes.
uint64_t loadBits(llvm::ArrayRef<uint8_t> Data);
void appendBits(Bytes &Data, uint64_t Bits, unsigned Count);

/// The value of a half, float or double.
double floatValue(uint64_t Bits, unsigned LaneBytes);

/// Two hexadecimal digits a byte.
llvm::Expected<Bytes> parseHex(llvm::StringRef Text);

} // namespace kernelcc::runner

#endif
