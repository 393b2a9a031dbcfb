#include "passes/growth/PrepareCombining.h"
#include "passes/pressure/Motion.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace kernelcc;

static bool countInBytes(GetElementPtrInst &Address) {
  const DataLayout &DL = Address.getDataLayout();
  if (!isa<AllocaInst>(Address.getPointerOperand()) ||
      Address.getType()->isVectorTy() ||
      Address.getSourceElementType()->isIntegerTy(8))
    return false;
  APInt Bytes(DL.getIndexTypeSizeInBits(Address.getType()), 0);
  if (!Address.accumulateConstantOffset(DL, Bytes))
    return false;
  IRBuilder<> B(&Address);
  Value *New = B.CreatePtrAdd(Address.getPointerOperand(), B.getInt(Bytes), "",
                              Address.getNoWrapFlags());
  New->takeName(&Address);
  Address.replaceAllUsesWith(New);
  Address.eraseFromParent();
  return true;
}

/// instcombine sinks a value into the next block if all its uses are there, and
/// sinks it again whenever they move on. This moves it once, to where they end.
static bool sinkChains(Function &F, FunctionAnalysisManager &FAM) {
  DenseMap<const Instruction *, const BasicBlock *> Origins;
  auto Destination = [&](Instruction &I) -> BasicBlock * {
    if (I.use_empty() || !isMovable(I) || I.mayReadFromMemory())
      return nullptr;
    BasicBlock *From = I.getParent(), *To = I.user_back()->getParent();
    auto IsNext = [&](const User *U) {
      const auto *Reader = cast<Instruction>(U);
      const BasicBlock *Origin = Origins.lookup(Reader);
      return Reader->getParent() == To && !isa<PHINode>(Reader) &&
             (Origin == From ||
              (Origin ? Origin : To)->getSinglePredecessor() == From);
    };
    return To != From && all_of(I.users(), IsNext) ? To : nullptr;
  };
  Motion Moves;
  for (BasicBlock *Block : post_order(&F))
    for (Instruction &I : make_early_inc_range(reverse(*Block)))
      if (BasicBlock *To = Destination(I)) {
        Origins[&I] = Block;
        Moves.moveToStart(I, *To);
      }
  if (!Moves.empty())
    Moves.repairDebugValues(FAM.getResult<DominatorTreeAnalysis>(F));
  return !Moves.empty();
}

PreservedAnalyses PrepareCombiningPass::run(Function &F,
                                            FunctionAnalysisManager &FAM) {
  bool Merged = false, Rewritten = false;
  for (BasicBlock &Block : make_early_inc_range(F))
    Merged |= MergeBlockIntoPredecessor(&Block);
  if (Merged)
    FAM.invalidate(F, PreservedAnalyses::none());
  Rewritten |= sinkChains(F, FAM);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
      Rewritten |= countInBytes(*Address);
  return Merged      ? PreservedAnalyses::none()
         : Rewritten ? PreservedAnalyses::allInSet<CFGAnalyses>()
                     : PreservedAnalyses::all();
}
