#ifndef KERNELCC_TARGET_BUILTINS_MATH_H
#define KERNELCC_TARGET_BUILTINS_MATH_H

#include "target/builtins/BuiltinCall.h"

namespace kernelcc::builtins {

// OpenCL's sqrt and rsqrt, for one float or double.
llvm::Value *squareRoot(BuiltinCall &C, llvm::Value *X);
llvm::Value *reciprocalRoot(BuiltinCall &C, llvm::Value *X);

} // namespace kernelcc::builtins

#endif
