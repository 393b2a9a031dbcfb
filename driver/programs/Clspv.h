//===----------------------------------------------------------------------===//
// kernelcc-clspv: the command lines that clvk gives clspv. Options about the
// device become a target file; docs/migrating.md lists them all.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_PROGRAMS_CLSPV_H
#define KERNELCC_DRIVER_PROGRAMS_CLSPV_H

#include "llvm/ADT/ArrayRef.h"

namespace kernelcc {

/// Returns the exit status.
int runAsClspv(llvm::ArrayRef<const char *> CommandLine);

} // namespace kernelcc

#endif
