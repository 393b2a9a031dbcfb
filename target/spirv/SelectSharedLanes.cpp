#include "target/spirv/SelectSharedLanes.h"
#include "passes/pressure/Divergence.h"
#include "target/spirv/BuiltinNames.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// The values that are computed from a work-item's id. Uniformity analysis errs
/// on the other side: it finds those that may be.
static SmallPtrSet<const Value *, 32> findPersonalValues(const Module &M) {
  SmallVector<const Value *> Work;
  for (const Function &F : M)
    if (isBuiltin(F, {"get_local_id", "get_global_id"}))
      append_range(Work, F.users());
  SmallPtrSet<const Value *, 32> Found;
  while (!Work.empty())
    if (const Value *V = Work.pop_back_val(); Found.insert(V).second)
      append_range(Work, V->users());
  return Found;
}

/// The last operand of an extractelement or insertelement.
static const Use &laneOf(const Instruction &I) {
  return I.getOperandUse(I.getNumOperands() - 1);
}

static void replaceBySelects(Instruction &I) {
  IRBuilder<> B(&I);
  Value *Vector = I.getOperand(0), *Index = laneOf(I);
  auto *Ty = cast<FixedVectorType>(Vector->getType());
  bool Inserts = isa<InsertElementInst>(I);
  Value *Result =
      Inserts ? Vector : B.CreateExtractElement(Vector, uint64_t(0));
  for (unsigned Lane = Inserts ? 0 : 1; Lane < Ty->getNumElements(); ++Lane) {
    Value *IsIt =
        B.CreateICmpEQ(Index, ConstantInt::get(Index->getType(), Lane));
    Value *Old = B.CreateExtractElement(Vector, Lane);
    Result = Inserts
                 ? B.CreateInsertElement(
                       Result, B.CreateSelect(IsIt, I.getOperand(1), Old), Lane)
                 : B.CreateSelect(IsIt, Old, Result);
  }
  I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}

PreservedAnalyses SelectSharedLanesPass::run(Module &M,
                                             ModuleAnalysisManager &MAM) {
  if (!hasBarriers(M))
    return PreservedAnalyses::all();
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  SmallPtrSet<const Value *, 32> Personal = findPersonalValues(M);
  SmallVector<Instruction *> AtRisk;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<ExtractElementInst, InsertElementInst>(I) &&
          !isa<Constant>(laneOf(I)) &&
          none_of(drop_end(I.operands()),
                  [&](const Value *V) { return Personal.contains(V); }) &&
          FAM.getResult<DivergenceAnalysis>(F).isDivergentUse(laneOf(I)))
        AtRisk.push_back(&I);
  for (Instruction *I : AtRisk)
    replaceBySelects(*I);
  return AtRisk.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
