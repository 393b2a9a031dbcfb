//===----------------------------------------------------------------------===//
// The order of one block's instructions and memory accesses, kept up to date
// while vectorize-slp replaces them. LLVM's own numbering starts again after
// every insertion, which would take quadratic time.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_BLOCKSCHEDULE_H
#define KERNELCC_PASSES_PRESSURE_BLOCKSCHEDULE_H

#include "passes/pressure/LinearAddress.h"
#include "passes/pressure/MemoryOrder.h"

namespace kernelcc {

/// Whether vectors of this type exist in every output.
bool isLaneType(const llvm::Type *Ty);

class BlockSchedule {
public:
  /// An access moves past at most \p MaxDistance others.
  BlockSchedule(llvm::BasicBlock &Block, AddressTable Table,
                const MemoryOrder &Order, unsigned MaxDistance);

  /// Whether \p V was in the block from the start, and has not moved.
  bool isOriginal(const llvm::Value *V) const;
  /// Grows along the block. Instructions that were put in one gap share a
  /// position, and phis and other blocks' instructions come after all.
  unsigned position(const llvm::Value *V) const;
  /// The address of an original load or store of one lane, if it may be merged.
  std::optional<LinearAddress> addressOf(const llvm::Value *V) const;

  /// The mergeable accesses like \p Anchor, and with its base, that it could
  /// absorb: later loads or earlier stores, nearest first.
  llvm::SmallVector<llvm::Instruction *>
  relatives(const llvm::Instruction &Anchor) const;
  /// Whether \p Access may be done where \p Anchor is.
  bool canJoin(const llvm::Instruction &Access,
               const llvm::Instruction &Anchor) const;

  /// Notes that \p I was put in the gap before \p Anchor, which is original.
  void addBefore(llvm::Instruction &I, const llvm::Instruction &Anchor);
  void moveAfter(llvm::ArrayRef<llvm::Instruction *> Sequence,
                 llvm::Instruction &Anchor);
  /// Notes that \p Merged, which starts at \p Lowest, was put before \p Anchor.
  void addAccess(llvm::Instruction &Merged, const llvm::Instruction &Lowest,
                 const llvm::Instruction &Anchor);
  void erase(llvm::Instruction &I);

private:
  bool conflicts(const llvm::Instruction &Access,
                 const llvm::Instruction &Other) const;

  const MemoryOrder &Order;
  unsigned MaxDistance;
  llvm::DenseMap<const llvm::Value *, unsigned> Positions;
  llvm::DenseMap<const llvm::Value *, LinearAddress> Addresses;
  /// What touches memory or may not return, by position.
  std::map<unsigned, llvm::Instruction *> Effects;
};

} // namespace kernelcc

#endif
