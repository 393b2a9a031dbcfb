#ifndef KERNELCC_PASSES_MEMORY_MOVETOREGISTERS_H
#define KERNELCC_PASSES_MEMORY_MOVETOREGISTERS_H

#include "passes/Machine.h"
#include "passes/memory/ArrayGroups.h"

namespace kernelcc {

/// No register file is larger.
constexpr unsigned MaxPromotedBytes = 1 << 16;

struct Promotion {
  const ArrayGroup *Group;
  /// The type of the vectors' lanes.
  llvm::Type *Element;
};

/// Replaces groups that have no obstacle, and at most MaxPromotedBytes, by SSA
/// vectors. A copy of unknown length adds a loop.
void moveToRegisters(llvm::Function &F, llvm::ArrayRef<Promotion> Promotions,
                     const Machine &M);

} // namespace kernelcc

#endif
