#ifndef KERNELCC_PASSES_ESIMD_STANDARDMATH_H
#define KERNELCC_PASSES_ESIMD_STANDARDMATH_H

#include "llvm/IR/Function.h"

namespace kernelcc::esimd {

/// Clang emits intrinsics for the scalar functions of <cmath>. Those that no
/// GPU has become calls of their OpenCL C namesakes, for `lower-builtins`.
void callMathLibrary(llvm::Function &F);

} // namespace kernelcc::esimd

#endif
