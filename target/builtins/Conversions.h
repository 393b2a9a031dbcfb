#ifndef KERNELCC_TARGET_BUILTINS_CONVERSIONS_H
#define KERNELCC_TARGET_BUILTINS_CONVERSIONS_H

#include "target/builtins/BuiltinCall.h"

namespace kernelcc::builtins {

/// Reads "", "_rte", "_rtz", "_rtp" or "_rtn".
std::optional<llvm::RoundingMode> parseRounding(llvm::StringRef Suffix,
                                                llvm::RoundingMode Default);

/// Converts integers to the nearest values of another integer type.
llvm::Value *saturateInteger(BuiltinCall &C, llvm::Value *V, bool IsSigned,
                             SourceType To);

// These convert between floats or doubles and the bits of halves, as i16. They
// also work on a target that has no half type.
llvm::Value *packHalf(BuiltinCall &C, llvm::Value *V, llvm::RoundingMode Mode);
llvm::Value *unpackHalf(BuiltinCall &C, llvm::Value *Bits);

} // namespace kernelcc::builtins

#endif
