#include "target/spirv/HidePhiVariables.h"
#include "target/spirv/BuiltinNames.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace kernelcc;

static bool isInPhi(const Use &U) { return isa<PHINode>(U.getUser()); }

static void hide(AllocaInst &Variable) {
  BasicBlock &Block = *Variable.getParent();
  IRBuilder<> B(&Variable);
  Value *Slot = B.CreateAlloca(Variable.getType());
  B.SetInsertPoint(Block.getTerminator());
  B.CreateStore(&Variable, Slot, /*isVolatile=*/true);
  Variable.replaceUsesWithIf(
      B.CreateLoad(Variable.getType(), Slot, /*isVolatile=*/true), isInPhi);
}

PreservedAnalyses HidePhiVariablesPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  if (!hasBarriers(M))
    return PreservedAnalyses::all();
  SmallVector<AllocaInst *> AtRisk;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<AllocaInst>(I) && any_of(I.uses(), isInPhi))
        AtRisk.push_back(cast<AllocaInst>(&I));
  for (AllocaInst *Variable : AtRisk)
    hide(*Variable);
  return AtRisk.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
