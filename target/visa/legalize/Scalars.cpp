#include "passes/legalize/Rewriter.h"
#include "passes/legalize/Scalarize.h"
#include "target/visa/esimd/Wide.h"
#include "target/visa/legalize/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace kernelcc::visa {

/// Up to this length, a chain of selects is cheaper than an indirect access.
static constexpr unsigned MaxSelectChain = 4;

static Value *memberOf(IRBuilderBase &B, Value *V, unsigned Index) {
  if (!V->getType()->isAggregateType())
    return V;
  Value *Known = FindInsertedValue(V, Index);
  return Known ? Known : B.CreateExtractValue(V, Index);
}

/// Makes a phi, select or freeze for each member of an aggregate one.
static Value *splitMerge(IRBuilderBase &B, Instruction &Merge) {
  Type *Ty = Merge.getType();
  auto *Phi = dyn_cast<PHINode>(&Merge);
  SmallVector<Value *> Members;
  for (unsigned Index :
       seq<unsigned>(Ty->isStructTy() ? Ty->getStructNumElements()
                                      : Ty->getArrayNumElements())) {
    Instruction *Copy = Merge.clone();
    Copy->mutateType(ExtractValueInst::getIndexedType(Ty, Index));
    SmallDenseMap<BasicBlock *, Value *> Brought;
    for (Use &U : Copy->operands()) {
      if (!Phi) {
        U.set(memberOf(B, U, Index));
        continue;
      }
      BasicBlock *From = Phi->getIncomingBlock(U.getOperandNo());
      IRBuilder<> AtEnd(From->getTerminator());
      Value *&Known = Brought[From];
      U.set(Known = Known ? Known : memberOf(AtEnd, U, Index));
    }
    Members.push_back(B.Insert(Copy));
  }
  if (Phi)
    B.SetInsertPoint(Phi->getParent()->getFirstInsertionPt());
  Value *Whole = PoisonValue::get(Ty);
  for (auto [Index, Member] : enumerate(Members))
    Whole = B.CreateInsertValue(Whole, Member, Index);
  return Whole;
}

static void splitAggregates(Function &F) {
  if (none_of(instructions(F), IsaPred<ExtractValueInst>))
    return;
  rewriteInstructions(F, [](IRBuilderBase &B, Instruction &I) {
    return I.getType()->isAggregateType() &&
                   isa<PHINode, SelectInst, FreezeInst>(I)
               ? splitMerge(B, I)
               : nullptr;
  });
  rewriteInstructions(F, [](IRBuilderBase &B, Instruction &I) -> Value * {
    auto *Extract = dyn_cast<ExtractValueInst>(&I);
    return Extract ? FindInsertedValue(Extract->getAggregateOperand(),
                                       Extract->getIndices())
                   : nullptr;
  });
  eraseDeadCode(F);
}

bool makesRows(Type *Ty, const TargetDescription &T) {
  Ty = Ty->getScalarType();
  return Ty->isFloatingPointTy() || Ty->isIntegerTy(8) || Ty->isIntegerTy(16) ||
         Ty->isIntegerTy(32) || (Ty->isIntegerTy(64) && T.Visa.hasInt64());
}

static bool isIndirect(const Instruction &I, const TargetDescription &T) {
  Type *Ty = isa<ExtractElementInst, InsertElementInst>(I)
                 ? I.getOperand(0)->getType()
                 : nullptr;
  return Ty && !isa<ConstantInt>(I.getOperand(I.getNumOperands() - 1)) &&
         elementCount(Ty) > MaxSelectChain && makesRows(Ty, T);
}

/// The vectors that are wanted in one piece, and the phis that join them.
static DenseSet<const Value *> findArrays(Function &F,
                                          const TargetDescription &T) {
  DenseSet<const Value *> Arrays;
  SmallVector<const Value *> Work;
  for (const Instruction &I : instructions(F))
    if (isIndirect(I, T))
      Work.append({&I, I.getOperand(0)});
    else if (asPrimitive(I) == Primitive::Dpas)
      Work.append({&I, I.getOperand(0), I.getOperand(1), I.getOperand(2)});
  while (!Work.empty()) {
    const auto *I = dyn_cast<Instruction>(Work.pop_back_val());
    if (!I || !I->getType()->isVectorTy() || !Arrays.insert(I).second)
      continue;
    if (isa<PHINode, InsertElementInst, FreezeInst>(I))
      append_range(Work, I->operand_values());
    copy_if(I->users(), std::back_inserter(Work),
            IsaPred<PHINode, InsertElementInst, FreezeInst>);
  }
  return Arrays;
}

void scalarize(Function &F, const Settings &S) {
  splitAggregates(F);
  DenseSet<const Value *> Arrays = findArrays(F, S.T);
  scalarizeInstructions(F, [&](const Instruction &I) {
    if (isWide(I, S.T))
      return false;
    if (isa<BitCastInst>(I))
      return !makesRows(I.getType(), S.T) ||
             !makesRows(I.getOperand(0)->getType(), S.T);
    if (isa<PHINode, FreezeInst>(I))
      return !Arrays.contains(&I);
    return !isa<LoadInst, StoreInst>(I) && !isIndirect(I, S.T);
  });
}

} // namespace kernelcc::visa
