#ifndef KERNELCC_TARGET_VISA_SELECT_CONTROLFLOW_H
#define KERNELCC_TARGET_VISA_SELECT_CONTROLFLOW_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace kernelcc::visa {

/// The order in which a thread runs a function's blocks, and the values that
/// differ between its lanes when it does.
///
/// Every edge leads forwards but those from a loop's last block. Lanes that
/// branch ahead wait there for the others, so all lanes that reach a block in
/// one iteration run it together.
///
/// LLVM's uniformity analysis can stop following a branch before it has found
/// all its joins. That is harmless in a cost model, but here it would be wrong
/// code.
class ControlFlow {
public:
  /// \p F has the control flow of Dialect.h.
  ControlFlow(llvm::Function &F, bool FusedThreads);

  llvm::ArrayRef<llvm::BasicBlock *> order() const { return Order; }
  unsigned position(const llvm::BasicBlock *Block) const {
    return Positions.lookup(Block);
  }
  const llvm::LoopInfo &loops() const { return Loops; }
  const llvm::DominatorTree &dominators() const { return Dominators; }

  bool isDivergent(const llvm::Value *V) const { return Divergent.contains(V); }
  /// Whether the lanes in \p Block may have got \p V in different iterations of
  /// a loop that they have since left.
  bool hasLeftLoopOf(const llvm::Value *V, const llvm::BasicBlock *Block) const;
  bool isDivergentIn(const llvm::Value *V,
                     const llvm::BasicBlock *Block) const {
    return isDivergent(V) || hasLeftLoopOf(V, Block);
  }
  /// Whether threads are fused and \p Block comes after a branch that itself
  /// may be passed by. It may then run with no lane active, and the finalizer
  /// guards its uniform instructions with several more.
  bool isGuarded(const llvm::BasicBlock *Block) const {
    return Guarded[position(Block)];
  }
  /// The nearest dominator that is neither guarded nor in a loop.
  llvm::BasicBlock *homeOf(const llvm::BasicBlock *Block) const {
    return Homes[position(Block)];
  }

private:
  void orderBlocks(llvm::Function &F);
  void findFrontiers();
  void findGuardedBlocks();
  void findHomes();
  void findDivergence(llvm::Function &F);
  void mark(const llvm::Value *V);
  void markPhis(const llvm::BasicBlock *Block);
  void markLoop(const llvm::Loop &L);
  void followBranch(const llvm::BasicBlock *From);
  void assumeBranchesDiverge();

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  std::vector<llvm::BasicBlock *> Order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Positions;
  std::vector<llvm::SmallVector<unsigned, 2>> Frontiers;
  std::vector<bool> Guarded;
  std::vector<llvm::BasicBlock *> Homes;
  llvm::DenseSet<const llvm::Value *> Divergent;
  llvm::DenseSet<const llvm::Loop *> DivergentLoops;
  llvm::SmallVector<const llvm::Value *> Work;
  /// Following branches takes quadratic time where thousands of them cross.
  int64_t StepsLeft = 0;
};

} // namespace kernelcc::visa

#endif
