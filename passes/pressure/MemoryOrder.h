//===----------------------------------------------------------------------===//
// Whether a memory access may change places with other instructions.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_MEMORYORDER_H
#define KERNELCC_PASSES_PRESSURE_MEMORYORDER_H

#include "llvm/Analysis/AliasAnalysis.h"
#include <vector>

namespace kernelcc {

/// Answers stay valid while instructions that write memory stay in place.
class MemoryOrder {
public:
  /// A question that needs more than \p MaxScan blocks or writes looked at gets
  /// the cautious answer, which keeps the time linear.
  MemoryOrder(llvm::AAResults &AA, unsigned MaxScan)
      : AA(AA), MaxScan(MaxScan) {}

  /// Whether swapping \p Access with \p Other could change a result.
  bool conflicts(const llvm::Instruction &Access,
                 const llvm::Instruction &Other) const;

  /// Whether what \p Read gives may change on the way to the start of \p To,
  /// which it dominates. If \p To is in a loop of its own, all of that counts.
  bool mayChange(const llvm::Instruction &Read, const llvm::BasicBlock &To);

  /// How many of \p Writes, from the first, leave what \p Read gives alone.
  size_t countHarmless(const llvm::Instruction &Read,
                       llvm::ArrayRef<const llvm::Instruction *> Writes) const;

private:
  using Writes = std::vector<const llvm::Instruction *>;
  const Writes &writesIn(const llvm::BasicBlock &Block);

  llvm::AAResults &AA;
  unsigned MaxScan;
  llvm::DenseMap<const llvm::BasicBlock *, Writes> WritesByBlock;
};

} // namespace kernelcc

#endif
