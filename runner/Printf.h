// The host's half of OpenCL C's printf.

#ifndef KERNELCC_RUNNER_PRINTF_H
#define KERNELCC_RUNNER_PRINTF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace kernelcc::runner {

struct PrintfValue {
  /// A number or vector. Its size tells half, float and double apart. A vector
  /// of three takes the room of four.
  llvm::ArrayRef<uint8_t> Data;
  /// What %s prints.
  llvm::StringRef Text;
};

/// A conversion that is malformed, or has no value to fit it, stays as it is.
std::string formatPrintf(llvm::StringRef Format,
                         llvm::ArrayRef<PrintfValue> Values);

} // namespace kernelcc::runner

#endif
