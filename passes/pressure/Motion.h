//===----------------------------------------------------------------------===//
// What the two sinking passes share: where an instruction may go, a log of
// moves that can be undone, and placement within a block.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_MOTION_H
#define KERNELCC_PASSES_PRESSURE_MOTION_H

#include "passes/pressure/MemoryOrder.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"

namespace kernelcc {

/// Whether running \p I later, or on fewer paths, changes nothing, as long as
/// the memory that it reads stays the same.
bool isMovable(const llvm::Instruction &I);

/// Whether \p I only rearranges the lanes or bytes of its operands.
bool isShuffle(const llvm::Instruction &I);

/// The last block that dominates every use of \p I and is in no cycle that
/// \p Level is outside of. Null if nothing reachable uses \p I.
llvm::BasicBlock *latestBlock(const llvm::Instruction &I,
                              const llvm::BasicBlock &Level,
                              const llvm::DominatorTree &Dominators,
                              const llvm::CycleInfo &Cycles);

/// Rewrites the debug values that \p Moved no longer dominates in terms of its
/// operands, or marks them as unknown.
void restateDebugValues(llvm::Instruction &Moved,
                        const llvm::DominatorTree &Dominators);

/// The moves made in one function.
class Motion {
public:
  void move(llvm::Instruction &I, llvm::Instruction &Before);
  void moveToStart(llvm::Instruction &I, llvm::BasicBlock &Block) {
    move(I, *Block.getFirstNonPHI());
  }

  /// A point in the log to go back to.
  using Mark = size_t;
  Mark mark() const { return Log.size(); }
  bool empty() const { return Log.empty(); }
  std::vector<llvm::Instruction *> movedSince(Mark Start) const;
  void undoTo(Mark Start);

  /// Call once the moves are final.
  void repairDebugValues(const llvm::DominatorTree &Dominators) const;

private:
  struct Entry {
    llvm::Instruction *Moved, *WasBefore;
  };
  std::vector<Entry> Log;
};

struct Spacing {
  /// How many instructions a read goes before its use, to hide its latency.
  unsigned ReadDistance = 0;
  /// The most `dpas` that the hardware runs as one; nothing goes between them.
  unsigned DpasRun = 1;
};

/// Moves each instruction down its own block toward its first use. They are
/// listed users first.
void placeNearUses(llvm::ArrayRef<llvm::Instruction *> UsersFirst,
                   Spacing Space, const MemoryOrder &Order, Motion &Moves);

} // namespace kernelcc

#endif
