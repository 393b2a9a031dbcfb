// Turns the text of a kernel into a Program.

#ifndef KERNELCC_RUNNER_SIMULATOR_DECODE_H
#define KERNELCC_RUNNER_SIMULATOR_DECODE_H

#include "runner/simulator/Operands.h"
#include "runner/simulator/Zebin.h"

namespace kernelcc::runner::sim {

/// Fails on a bad directive. An instruction that is unknown or malformed stops
/// the kernel when it is reached instead, with a work-item to show for it.
llvm::Expected<Program> decodeKernel(const ZebinKernel &Kernel,
                                     const Device &Gpu);

/// An instruction being decoded. Its predicate and its execution size have been
/// read; the scanner stands at the first operand.
struct Statement {
  OperandParser &Text;
  Instruction &I;
  /// The mnemonic, split at its dots.
  llvm::StringRef Name;
  llvm::ArrayRef<llvm::StringRef> Suffixes;
  std::optional<Detail> Details;

  llvm::StringRef suffix(unsigned Index) const {
    return Index < Suffixes.size() ? Suffixes[Index] : "";
  }
  /// A suffix that must be one of these numbers.
  unsigned numericSuffix(unsigned Index, llvm::ArrayRef<unsigned> Allowed);
  /// A bit for each of the letters, which must keep the order of Alphabet.
  uint8_t channelMask(llvm::StringRef Letters,
                      llvm::StringRef Alphabet = "RGBA");
  /// The bytes that a message gives to one component of all lanes.
  unsigned componentBytes(unsigned LaneBytes) const;
};

/// Each returns whether the name is one of its instructions.
bool decodeArithmetic(Statement &S);
bool decodeLegacyMessage(Statement &S);
bool decodeLscMessage(Statement &S);
bool decodeImageMessage(Statement &S);

/// Takes an operation's older name or its LSC name.
AtomicOp atomicNamed(Statement &S, llvm::StringRef Name);

/// Check a message's operands against its size, and store it in the statement.
void finishMessage(Statement &S, MemoryMessage &M);
void finishMessage(Statement &S, ImageMessage &M);

} // namespace kernelcc::runner::sim

#endif
