//===----------------------------------------------------------------------===//
// The software form of each ESIMD built-in, in plain IR, LLVM intrinsics and
// the primitives of Primitives.def, for back ends whose hardware lacks it.
//
// - Ids, sizes, barriers and fences become primitives, and slm_init nothing.
// - Regions at constant offsets become shuffles, and other regions and indexed
//   accesses become elements at run-time indices: of an alloca, if they are
//   many.
// - A block is one load or store. Gathers, scatters and atomics are a scalar
//   access for each lane, under a branch unless the lane is known to be active.
//   Those of many lanes are loops.
// - Maths is a primitive for each lane, or an intrinsic on the vector.
// - dpas and 2D blocks are loops, over allocas.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_ESIMD_EXPAND_H
#define KERNELCC_PASSES_ESIMD_EXPAND_H

#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

/// Computes what the prepared \p Call does, just before it, and returns the
/// result, if it has one. The call stays. Its block may be split, and \p B is
/// left before the call. Local memory starts at \p LocalMemory, by default at
/// address 0 of the local address space.
llvm::Value *expandEsimdBuiltin(llvm::IRBuilderBase &B, llvm::CallInst &Call,
                                llvm::Value *LocalMemory = nullptr);

/// The same, and erases the call.
void replaceEsimdBuiltin(llvm::CallInst &Call,
                         llvm::Value *LocalMemory = nullptr);

} // namespace kernelcc

#endif
