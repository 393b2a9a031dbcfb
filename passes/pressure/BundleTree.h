//===----------------------------------------------------------------------===//
// A tree of bundles: scalars that one vector operation would replace.
//
// A vector load takes the place of its first lane, and any other operation that
// of its last, so operands are always ready and nothing else has to move.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_BUNDLETREE_H
#define KERNELCC_PASSES_PRESSURE_BUNDLETREE_H

#include "passes/pressure/BlockSchedule.h"
#include "passes/pressure/VectorizeSLP.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

using Bundle = llvm::SmallVector<llvm::Value *, 4>;

/// Whether the machine has vectors of this many lanes.
bool isVectorLength(size_t Lanes, const Machine &Hardware);

/// The alignment of consecutive loads or stores as one access, if the target
/// has such an access.
llvm::MaybeAlign mergedAlignment(llvm::ArrayRef<llvm::Value *> Accesses,
                                 const SLPOptions &Options);

class BundleTree {
public:
  /// Grows the tree, changing nothing. \p Delayed are users of \p Root that
  /// can wait until after its last lane, in order.
  BundleTree(const Bundle &Root, llvm::ArrayRef<llvm::Instruction *> Delayed,
             BlockSchedule &Schedule, const llvm::Loop *Around,
             const SLPOptions &Options);

  /// What vectorising would save; 0 if the root can't be vectorised.
  int gain() const { return Gain; }
  /// The number of vector operations.
  size_t size() const;
  /// Rewrites the block, and adds what may now be unused to \p Leftovers.
  void commit(llvm::SmallVectorImpl<llvm::WeakTrackingVH> &Leftovers);

private:
  struct Node {
    Bundle Lanes;
    /// The lane whose place it takes; null if the lanes are only gathered.
    llvm::Instruction *Anchor = nullptr;
    llvm::SmallVector<size_t, 3> Operands = {};
    llvm::Value *Vector = nullptr;
  };
  /// A node, and what it costs more than the scalar code.
  struct Grown {
    size_t Index;
    int Cost;
  };
  using Builder =
      llvm::IRBuilder<llvm::ConstantFolder, llvm::IRBuilderCallbackInserter>;

  Grown grow(const Bundle &Lanes, const Bundle &Users, unsigned Depth);
  llvm::Instruction *anchorOfAccesses(const Bundle &Lanes) const;
  llvm::Instruction *anchorOfOperations(const Bundle &Lanes,
                                        const Bundle &Users) const;
  int ownCost(const Bundle &Lanes, const Bundle &Users) const;
  int gatherCost(const Bundle &Lanes) const;
  llvm::BasicBlock *hoistingBlock(const Bundle &Lanes) const;
  void dropNodesFrom(size_t First);

  llvm::Value *gather(const Bundle &Lanes, llvm::IRBuilderBase &B) const;
  llvm::Instruction *emitAccess(const Node &N, llvm::ArrayRef<llvm::Value *> In,
                                llvm::IRBuilderBase &B) const;
  void emit(Node &N, llvm::SmallVectorImpl<llvm::WeakTrackingVH> &Leftovers);

  BlockSchedule &Schedule;
  const llvm::Loop *Around;
  const SLPOptions &Options;
  llvm::SmallVector<llvm::Instruction *> Delayed;
  /// Operands come before their users, so the root is last.
  std::vector<Node> Nodes;
  /// The node that replaces each scalar.
  llvm::DenseMap<const llvm::Value *, size_t> Owners;
  int Gain = 0;
};

} // namespace kernelcc

#endif
