#ifndef KERNELCC_PASSES_MEMORY_ATOMICS_H
#define KERNELCC_PASSES_MEMORY_ATOMICS_H

#include "passes/memory/ElementStorage.h"

namespace kernelcc {

/// Makes an atomic access into one of the integer word at \p Address, which
/// holds it. One that is narrower, or works on floats, becomes a loop around a
/// compare-and-exchange.
void rewriteAtomic(const ObjectAccess &A, llvm::Value *Address,
                   llvm::Align WordSize);

/// Replaces an atomic access to memory that no one shares by plain ones.
void dropAtomicity(llvm::Instruction &Access);

} // namespace kernelcc

#endif
