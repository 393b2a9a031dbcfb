#ifndef KERNELCC_PASSES_MEMORY_MEMORYINTRINSICS_H
#define KERNELCC_PASSES_MEMORY_MEMORYINTRINSICS_H

#include "passes/memory/PointerOrigins.h"
#include "llvm/IR/IntrinsicInst.h"

namespace kernelcc {

/// Marks the ptrtoint with which a move chooses its direction. Where addresses
/// are made up, two arguments that are one buffer share only their offsets.
inline constexpr llvm::StringLiteral OffsetSuffices = "kcc.offset_suffices";

/// Replaces each of \p Calls, given in program order, by loads and stores of up
/// to four words: in a loop if its length is unknown or over \p UnrollBytes.
/// Unlike LLVM's expansions, this keeps short copies at constant offsets, and
/// compares no addresses of different objects. \p Origins is stale afterwards.
void expandMemoryIntrinsics(llvm::ArrayRef<llvm::MemIntrinsic *> Calls,
                            const PointerOrigins &Origins,
                            unsigned UnrollBytes);

} // namespace kernelcc

#endif
