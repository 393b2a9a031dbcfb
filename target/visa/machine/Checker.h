#ifndef KERNELCC_TARGET_VISA_MACHINE_CHECKER_H
#define KERNELCC_TARGET_VISA_MACHINE_CHECKER_H

#include "target/Target.h"
#include "target/visa/machine/MachineIR.h"
#include "llvm/Support/Error.h"

namespace kernelcc::visa {

/// Fails on the first thing in a finished kernel that the target can't run.
/// The finalizer would encode many of these without a word.
llvm::Error check(const Kernel &K, const TargetDescription &T);

} // namespace kernelcc::visa

#endif
