//===----------------------------------------------------------------------===//
// Rerouting of control-flow edges through shared blocks, in SSA form.
//
// An edge is detached from its target and becomes a jump, which carries the
// target's label and the values for its phis. Jumps can be joined, split by
// label, and landed on their target again. Only one edge is taken at a time, so
// the phis of different targets share the places in a joined jump, and the
// result grows linearly.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_CONTROL_FLOW_JUMPS_H
#define KERNELCC_PASSES_CONTROL_FLOW_JUMPS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace kernelcc {

/// Control on its way to one of several blocks.
struct Jump {
  /// Where control is now. It has no terminator yet.
  llvm::BasicBlock *Block = nullptr;
  /// Says which target is meant: see JumpRouter::label().
  llvm::Value *Label = nullptr;
  /// Values for the target's phis, by their type and rank within that type.
  llvm::SmallMapVector<std::pair<llvm::Type *, unsigned>, llvm::Value *, 2>
      Values;
  /// How many of the original edges it stands for.
  unsigned Edges = 1;
};

class JumpRouter {
public:
  explicit JumpRouter(llvm::Function &F) : F(F) {}

  /// Detaches the edges into \p To from each of \p Sources, which are distinct.
  /// Returns their jumps in the same order.
  llvm::SmallVector<Jump, 2> detach(llvm::ArrayRef<llvm::BasicBlock *> Sources,
                                    llvm::BasicBlock *To);
  /// Leads \p Jumps, of which there is at least one, to one new block.
  Jump join(llvm::ArrayRef<Jump> Jumps, const llvm::Twine &Name);
  /// A copy of \p J in a new block, which the caller branches to.
  Jump fork(const Jump &J, const llvm::Twine &Name);
  /// Ends \p J with a branch to \p To, where it must be heading.
  void land(const Jump &J, llvm::BasicBlock *To);

  llvm::ConstantInt *label(const llvm::BasicBlock *Target);

private:
  llvm::BasicBlock *createBlock(const llvm::Twine &Name);

  llvm::Function &F;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Labels;
};

/// The blocks that branch to \p Block, each once.
llvm::SmallVector<llvm::BasicBlock *>
uniquePredecessors(llvm::BasicBlock *Block);

/// Passes each value that no longer dominates its uses through a variable.
void repairDominance(llvm::Function &F);

} // namespace kernelcc

#endif
