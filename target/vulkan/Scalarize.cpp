#include "target/vulkan/Scalarize.h"
#include "passes/legalize/Rewriter.h"
#include "passes/legalize/Scalarize.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace kernelcc;

static Value *splitPhi(IRBuilderBase &B, PHINode &Phi, unsigned Member) {
  PHINode *Part =
      B.CreatePHI(ExtractValueInst::getIndexedType(Phi.getType(), Member),
                  Phi.getNumIncomingValues());
  SmallDenseMap<BasicBlock *, Value *> ByBlock;
  for (auto [Block, Whole] : zip(Phi.blocks(), Phi.incoming_values())) {
    if (!ByBlock.count(Block))
      ByBlock[Block] =
          IRBuilder<>(Block->getTerminator()).CreateExtractValue(Whole, Member);
    Part->addIncoming(ByBlock[Block], Block);
  }
  return Part;
}

static Value *splitMember(IRBuilderBase &B, Instruction &I, unsigned Member) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return splitPhi(B, *Phi, Member);
  Value *Last =
      B.CreateExtractValue(I.getOperand(I.getNumOperands() - 1), Member);
  if (isa<FreezeInst>(I))
    return B.CreateFreeze(Last);
  return B.CreateSelect(I.getOperand(0),
                        B.CreateExtractValue(I.getOperand(1), Member), Last);
}

static Value *splitAggregate(IRBuilderBase &B, Instruction &I) {
  Type *Ty = I.getType();
  if (!Ty->isAggregateType() || !isa<PHINode, SelectInst, FreezeInst>(I))
    return nullptr;
  SmallVector<Value *> Members;
  for (unsigned Member :
       seq<unsigned>(Ty->isArrayTy() ? Ty->getArrayNumElements()
                                     : Ty->getStructNumElements()))
    Members.push_back(splitMember(B, I, Member));
  if (isa<PHINode>(I))
    B.SetInsertPoint(I.getParent()->getFirstInsertionPt());
  Value *Whole = PoisonValue::get(Ty);
  for (auto [Index, Member] : enumerate(Members))
    Whole = B.CreateInsertValue(Whole, Member, Index);
  return Whole;
}

static Value *forwardMember(IRBuilderBase &, Instruction &I) {
  auto *Extract = dyn_cast<ExtractValueInst>(&I);
  return Extract ? FindInsertedValue(Extract->getAggregateOperand(),
                                     Extract->getIndices(), I.getIterator())
                 : nullptr;
}

PreservedAnalyses ScalarizePass::run(Function &F, FunctionAnalysisManager &) {
  if (any_of(instructions(F),
             [](Instruction &I) { return isa<ExtractValueInst>(I); })) {
    rewriteInstructions(F, splitAggregate);
    rewriteInstructions(F, forwardMember);
  }
  scalarizeVectors(
      F, [](FixedVectorType *) { return true; },
      /*KeepAccesses=*/true);
  eraseDeadCode(F);
  return PreservedAnalyses::none();
}
