//===----------------------------------------------------------------------===//
// Where each block of a reducible function belongs in a nest of selections and
// loops. A block with one way in, from a conditional branch, is an arm of that
// branch. Any other follows its immediate dominator, or the outermost loop that
// it leaves.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_CONTROL_FLOW_NESTING_H
#define KERNELCC_PASSES_CONTROL_FLOW_NESTING_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include <vector>

namespace kernelcc {

/// A block, as it was before any edge was rerouted. Nodes lie in an array in
/// reverse post-order, so their addresses order them.
struct NestNode {
  llvm::BasicBlock *Block = nullptr;
  /// Each once.
  llvm::SmallVector<NestNode *, 2> Successors;
  /// What comes after its arms; for a loop header, after the loop.
  llvm::SmallVector<NestNode *, 2> Followers;
  /// The header of the innermost loop that it is placed in, which is never
  /// itself.
  NestNode *Parent = nullptr;
  /// How many blocks branch to it, other than by a back edge.
  unsigned Entries = 0;
  /// The branch that it is an arm of, if any.
  NestNode *ArmOf = nullptr;
  /// Its interval in a walk of the dominator tree.
  unsigned WalkIn = 0, WalkOut = 0;

  // For a loop header:
  /// Where `continue` leads: the latch if that can be the continue target,
  /// else the header. Such a latch is neither an arm nor a follower.
  NestNode *Next = nullptr;
  /// Whether work-items wait for each other somewhere in the loop.
  bool Converges = false;

  bool isLoopHeader() const { return Next; }
  bool dominates(const NestNode &Other) const {
    return WalkIn <= Other.WalkIn && Other.WalkOut <= WalkOut;
  }
};

class Nesting {
public:
  /// Requires that each loop header has one successor, and that no other block
  /// is unreachable.
  Nesting(llvm::Function &F, const llvm::DominatorTree &Dominators,
          const llvm::LoopInfo &Loops);

  llvm::MutableArrayRef<NestNode> nodes() { return Nodes; }
  /// A block that does nothing but return. It is neither an arm nor a follower.
  NestNode *sharedReturn() const { return Return; }

private:
  void describeLoop(const llvm::Loop &L);
  llvm::SmallVector<NestNode *> shortExitPath(llvm::BasicBlock *Exit,
                                              const llvm::Loop &L) const;
  void absorbExitPaths(const llvm::Loop &L);
  void place(NestNode &N);

  const llvm::DominatorTree &Dominators;
  const llvm::LoopInfo &Loops;
  std::vector<NestNode> Nodes;
  llvm::DenseMap<const llvm::BasicBlock *, NestNode *> NodeOf;
  NestNode *Return = nullptr;
};

/// Whether \p N is placed inside the loop that \p Header starts.
bool isInLoop(const NestNode &N, const NestNode &Header);

} // namespace kernelcc

#endif
