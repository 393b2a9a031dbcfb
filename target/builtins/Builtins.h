#ifndef KERNELCC_TARGET_BUILTINS_BUILTINS_H
#define KERNELCC_TARGET_BUILTINS_BUILTINS_H

#include "target/Backend.h"

namespace kernelcc {

/// Adds `lower-builtins`, a module pass. \p T must outlive \p Registry.
///
/// Requires: IR for spir or spir64, optimised or not.
/// Ensures: the only functions declared are LLVM intrinsics, primitives and
/// printf; a call of any other has been reported as an error. Routines added
/// from the maths library are internal, and take and return no pointers. They
/// depend on each float operation being rounded as written, unless it is
/// llvm.fmuladd or has fast-math flags.
void registerBuiltinPasses(PassTable &Registry, const TargetDescription &T,
                           const CodeGenOptions &Options);

} // namespace kernelcc

#endif
