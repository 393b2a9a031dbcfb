#include "passes/control-flow/Tidy.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace kernelcc;

using BlockSet = SmallPtrSet<BasicBlock *, 32>;

static void removeNeedlessPhis(Function &F) {
  SmallVector<WeakTrackingVH> Unused;
  for (BasicBlock &Block : F)
    if (Block.getSinglePredecessor())
      FoldSingleEntryPHINodes(&Block);
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis())
      if (Phi.use_empty())
        Unused.push_back(&Phi);
  RecursivelyDeleteTriviallyDeadInstructions(Unused);
}

/// Appends to each block the chain of blocks that only it leads to.
static void mergeChains(Function &F, Constructs &All, const BlockSet &Targets) {
  Constructs Merged;
  for (BasicBlock &Block : F) {
    Construct Heads = All.lookup(&Block);
    // A loop header can't head a selection as well.
    while (BasicBlock *Next =
               Heads.Merge ? nullptr : Block.getSingleSuccessor()) {
      if (Targets.contains(Next) || !Next->getSinglePredecessor())
        break;
      Heads = All.lookup(Next);
      if (!Block.hasName())
        Block.takeName(Next);
      Block.getTerminator()->eraseFromParent();
      Block.splice(Block.end(), Next);
      Block.replaceSuccessorsPhiUsesWith(Next, &Block);
      Next->eraseFromParent();
    }
    if (Heads.Merge)
      Merged[&Block] = Heads;
  }
  All = std::move(Merged);
}

/// Lets a conditional branch go straight to a merge block or the like.
static void bypassEmptyArms(BasicBlock &Block, const Construct &Heads,
                            const BlockSet &Targets) {
  Instruction *Branch = Block.getTerminator();
  SmallSetVector<BasicBlock *, 2> Arms(succ_begin(&Block), succ_end(&Block));
  if (Arms.size() < 2)
    return;
  SmallPtrSet<BasicBlock *, 2> Reached(Arms.begin(), Arms.end());
  for (BasicBlock *Arm : Arms) {
    BasicBlock *To = Arm->getSingleSuccessor();
    if (!To || !Arm->front().isTerminator() || Targets.contains(Arm) ||
        Arm->getSinglePredecessor() != &Block ||
        (isa<SwitchInst>(Branch) && To != Heads.Merge) ||
        !Reached.insert(To).second)
      continue;
    Branch->replaceSuccessorWith(Arm, To);
    To->replacePhiUsesWith(Arm, &Block);
    Arm->eraseFromParent();
  }
}

void kernelcc::tidyBlocks(Function &F, Constructs &All) {
  BlockSet Targets;
  for (const Construct &Parts : make_second_range(All)) {
    Targets.insert(Parts.Merge);
    if (Parts.Continue)
      Targets.insert(Parts.Continue);
  }
  removeNeedlessPhis(F);
  mergeChains(F, All, Targets);
  for (BasicBlock &Block : F)
    bypassEmptyArms(Block, All.lookup(&Block), Targets);
}
