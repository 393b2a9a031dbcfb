#ifndef KERNELCC_TARGET_BUILTINS_GROUPS_H
#define KERNELCC_TARGET_BUILTINS_GROUPS_H

#include "target/builtins/BuiltinCall.h"

namespace kernelcc::builtins {

/// Reads \p V, of any type, from another lane of the sub-group. \p Move is
/// Shuffle, or Broadcast if all lanes name the same one.
llvm::Value *readLane(Builder &B, Primitive Move, llvm::Value *V,
                      llvm::Value *Lane);

} // namespace kernelcc::builtins

#endif
