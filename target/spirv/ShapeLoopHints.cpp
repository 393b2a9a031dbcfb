#include "target/spirv/ShapeLoopHints.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace kernelcc;

static bool hasUnrollHint(const Loop &L) {
  return any_of(
      ArrayRef<StringRef>{"llvm.loop.unroll.disable", "llvm.loop.unroll.enable",
                          "llvm.loop.unroll.full", "llvm.loop.unroll.count"},
      [&](StringRef Name) { return findOptionMDForLoop(&L, Name); });
}

static void shape(Loop &L, MDNode *Hints, LoopInfo &Loops) {
  BasicBlock *Header = L.getHeader();
  DominatorTree *NoTree = nullptr;
  BasicBlock *Body =
      SplitBlock(Header, Header->getFirstNonPHIIt(), NoTree, &Loops);
  BasicBlock *Exit =
      BasicBlock::Create(Header->getContext(), "", Header->getParent());
  IRBuilder<> B(Exit);
  B.CreateUnreachable();
  Header->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Header);
  B.CreateCondBr(B.getTrue(), Body, Exit);

  SmallVector<BasicBlock *> Latches;
  L.getLoopLatches(Latches);
  BasicBlock *Latch = SplitBlockPredecessors(Header, Latches, ".latch", NoTree);
  L.addBasicBlockToLoop(Latch, Loops);
  Latch->getTerminator()->setMetadata(LLVMContext::MD_loop, Hints);
}

PreservedAnalyses ShapeLoopHintsPass::run(Function &F,
                                          FunctionAnalysisManager &FAM) {
  LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  SmallVector<std::pair<Loop *, MDNode *>> Hinted;
  for (Loop *L : Loops.getLoopsInPreorder())
    if (hasUnrollHint(*L))
      Hinted.emplace_back(L, L->getLoopID());
  for (BasicBlock &Block : F)
    Block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
  for (auto [L, Hints] : Hinted)
    shape(*L, Hints, Loops);
  return PreservedAnalyses::none();
}
