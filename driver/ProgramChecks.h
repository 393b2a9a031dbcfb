#ifndef KERNELCC_DRIVER_PROGRAMCHECKS_H
#define KERNELCC_DRIVER_PROGRAMCHECKS_H

#include "target/Target.h"
#include "llvm/IR/Module.h"

namespace kernelcc {

/// Reports what Clang lets through and no back end can compile: undefined
/// functions and variables, recursion, features that the target lacks, and
/// overlong texts.
/// Requires a linked module of only what its kernels reach. Blocks, which are
/// always called directly, lose their function pointers.
void checkProgram(llvm::Module &M, const TargetDescription &T);

} // namespace kernelcc

#endif
