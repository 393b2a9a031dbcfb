#ifndef KERNELCC_TARGET_VISA_FINALIZER_H
#define KERNELCC_TARGET_VISA_FINALIZER_H

#include "target/Target.h"
#include "target/visa/machine/MachineIR.h"
#include "llvm/Support/Error.h"

namespace kernelcc::visa {

/// A place that the loader fills with the address of a symbol.
struct Relocation {
  /// As the ELF file numbers them.
  enum Kind { Address = 1, LowHalf = 2, HighHalf = 3 };
  Kind Takes;
  uint64_t OffsetBytes;
  std::string Symbol;
};

/// What Intel's finalizer makes of one kernel.
struct MachineCode {
  std::string Bytes, Listing;
  std::vector<Relocation> Relocations;
  unsigned SpillBytes = 0, Instructions = 0, Messages = 0;
  /// There is no code: what one instruction needs is more than the registers.
  bool IsTooCrowded = false;
  /// Where a thread starts if the hardware has given it its local ids.
  unsigned CrossThreadStartBytes = 0;
};

/// Runs the finalizer on \p Text, which is \p K as printed. Several may run at
/// once.
llvm::Expected<MachineCode> finalize(const Kernel &K, llvm::StringRef Text,
                                     const TargetDescription &T, bool Verbose);

} // namespace kernelcc::visa

#endif
