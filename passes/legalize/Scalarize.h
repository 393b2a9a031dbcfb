#ifndef KERNELCC_PASSES_LEGALIZE_SCALARIZE_H
#define KERNELCC_PASSES_LEGALIZE_SCALARIZE_H

#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

/// Rewrites, lane by lane, the operations on the vector types that \p
/// IsUnwanted picks. Such a vector remains only where it crosses a call or an
/// aggregate. Casts and accesses may leave integers of any width. With \p
/// KeepAccesses, loads and stores stay whole.
bool scalarizeVectors(
    llvm::Function &F,
    llvm::function_ref<bool(llvm::FixedVectorType *)> IsUnwanted,
    bool KeepAccesses = false);

/// The same for the operations on vectors that \p ShouldSplit picks.
bool scalarizeInstructions(
    llvm::Function &F,
    llvm::function_ref<bool(const llvm::Instruction &)> ShouldSplit);

/// A bitcast by shifts, in which no value is wider than one lane of either
/// type.
llvm::Value *bitCastByLanes(llvm::IRBuilderBase &B, llvm::Value *From,
                            llvm::Type *To);

} // namespace kernelcc

#endif
