#include "target/visa/legalize/Passes.h"
#include "target/visa/select/ControlFlow.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {

void unifyExits(Function &F, const Settings &) {
  for (BasicBlock &Block : F) {
    // A trap ends the work-item.
    auto Trap = find_if(Block, [](Instruction &I) {
      return match(&I, m_Intrinsic<Intrinsic::trap>());
    });
    if (Trap != Block.end())
      changeToUnreachable(&*Trap);
    ConstantFoldTerminator(&Block);
  }
  EliminateUnreachableBlocks(F);
  SmallVector<Instruction *> Ends;
  for (BasicBlock &Block : F) {
    if (Block.getSinglePredecessor())
      FoldSingleEntryPHINodes(&Block);
    if (succ_empty(&Block))
      Ends.push_back(Block.getTerminator());
  }
  if (Ends.empty() || (Ends.size() == 1 && isa<ReturnInst>(Ends.front())))
    return;

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "exit", &F));
  Type *Ty = F.getReturnType();
  PHINode *Result = Ty->isVoidTy() ? nullptr : B.CreatePHI(Ty, Ends.size());
  Result ? B.CreateRet(Result) : B.CreateRetVoid();
  for (Instruction *End : Ends) {
    if (Result)
      Result->addIncoming(isa<ReturnInst>(End) ? End->getOperand(0)
                                               : PoisonValue::get(Ty),
                          End->getParent());
    ReplaceInstWithInst(End, BranchInst::Create(B.GetInsertBlock()));
  }
}

void hoistUniformValues(Function &F, const Settings &S) {
  if (!S.T.Visa.FusedThreads)
    return;
  ControlFlow Flow(F, true);
  for (BasicBlock *Block : Flow.order()) {
    if (!Flow.isGuarded(Block))
      continue;
    BasicBlock *Home = Flow.homeOf(Block);
    for (Instruction &I : make_early_inc_range(*Block))
      if (!Flow.isDivergent(&I) && !I.mayReadFromMemory() &&
          isSafeToSpeculativelyExecute(&I) &&
          all_of(I.operands(), [&](const Value *V) {
            const auto *Definition = dyn_cast<Instruction>(V);
            return !Definition ||
                   Flow.dominators().dominates(Definition->getParent(), Home);
          }))
        I.moveBefore(*Home, Home->getTerminator()->getIterator());
  }
}

} // namespace kernelcc::visa
