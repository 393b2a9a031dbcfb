#include "passes/legalize/Rewriter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace kernelcc;

bool kernelcc::rewriteInstructions(Function &F, Rewrite Replace) {
  bool Changed = EliminateUnreachableBlocks(F);
  SmallVector<Instruction *> Pending, Created;
  for (BasicBlock *Block : post_order(&F))
    append_range(Pending, make_pointer_range(reverse(*Block)));
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B(
      F.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter([&](Instruction *I) { Created.push_back(I); }));
  while (!Pending.empty()) {
    Instruction *I = Pending.pop_back_val();
    B.SetInsertPoint(I);
    B.setFastMathFlags(isa<FPMathOperator>(I) ? I->getFastMathFlags()
                                              : FastMathFlags());
    if (Value *New = Replace(B, *I)) {
      if (!I->use_empty())
        I->replaceAllUsesWith(New);
      I->eraseFromParent();
      Changed = true;
    }
    append_range(Pending, reverse(Created));
    Changed |= !Created.empty();
    Created.clear();
  }
  return Changed;
}

/// Collects the expressions in \p V and what holds them; says if it is either.
static bool findExpressions(Value *V, SetVector<Constant *> &Found) {
  if (!isa<ConstantExpr, ConstantAggregate>(V))
    return false;
  auto *C = cast<Constant>(V);
  if (Found.contains(C))
    return true;
  bool Holds = isa<ConstantExpr>(C);
  for (Value *Operand : C->operands())
    Holds |= findExpressions(Operand, Found);
  return Holds && Found.insert(C);
}

bool kernelcc::unfoldConstants(Function &F, function_ref<bool(Type *)> Wanted) {
  SetVector<Constant *> Found;
  for (Instruction &I : instructions(F))
    for (Value *Operand : I.operands())
      if (Wanted(Operand->getType()))
        findExpressions(Operand, Found);
  return convertUsersOfConstantsToInstructions(Found.getArrayRef(), &F,
                                               /*RemoveDeadConstants=*/false,
                                               /*IncludeSelf=*/true);
}

void kernelcc::eraseDeadCode(Function &F) {
  SmallPtrSet<Instruction *, 32> Live;
  SmallVector<Instruction *> Pending, Dead;
  for (Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I) && Live.insert(&I).second)
      Pending.push_back(&I);
  while (!Pending.empty())
    for (Value *Operand : Pending.pop_back_val()->operands())
      if (auto *I = dyn_cast<Instruction>(Operand); I && Live.insert(I).second)
        Pending.push_back(I);
  for (Instruction &I : instructions(F))
    if (!Live.contains(&I)) {
      I.dropAllReferences();
      Dead.push_back(&I);
    }
  for (Instruction *I : Dead)
    I->eraseFromParent();
}
