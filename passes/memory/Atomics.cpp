#include "passes/memory/Atomics.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace kernelcc;

void kernelcc::dropAtomicity(Instruction &Access) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&Access))
    lowerAtomicRMWInst(Update);
  else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&Access))
    lowerAtomicCmpXchgInst(Exchange);
  else if (auto *Load = dyn_cast<LoadInst>(&Access))
    Load->setAtomic(AtomicOrdering::NotAtomic);
  else
    cast<StoreInst>(Access).setAtomic(AtomicOrdering::NotAtomic);
}

static bool isNative(const Instruction &Access, Align WordSize) {
  auto *Update = dyn_cast<AtomicRMWInst>(&Access);
  return accessedType(Access)->isIntegerTy(WordSize.value() * 8) &&
         (!Update || (Update->getOperation() <= AtomicRMWInst::UMin &&
                      Update->getOperation() != AtomicRMWInst::Nand));
}

/// What \p Access leaves in memory, and what it returns, if it finds \p Old.
static std::pair<Value *, Value *> outcome(IRBuilderBase &B,
                                           Instruction &Access, Value *Old) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&Access))
    return {buildAtomicRMWValue(Update->getOperation(), B, Old,
                                Update->getValOperand()),
            Old};
  auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&Access);
  if (!Exchange)
    return {cast<StoreInst>(Access).getValueOperand(), nullptr};
  Value *Equal = B.CreateICmpEQ(Old, Exchange->getCompareOperand());
  Value *Result = PoisonValue::get(Access.getType());
  Result = B.CreateInsertValue(B.CreateInsertValue(Result, Old, 0), Equal, 1);
  return {B.CreateSelect(Equal, Exchange->getNewValOperand(), Old), Result};
}

/// Retries \p Access on the field until no one else has changed the word.
static Value *emitRetryLoop(IRBuilderBase &B, Instruction &Access,
                            const BitField &Field, LoadInst &First) {
  BasicBlock *Before = Access.getParent();
  BasicBlock *After = Before->splitBasicBlock(&Access, "atomic.done");
  BasicBlock *Loop = BasicBlock::Create(B.getContext(), "atomic.retry",
                                        Before->getParent(), After);
  Before->getTerminator()->setSuccessor(0, Loop);
  B.SetInsertPoint(Loop);
  PHINode *Seen = B.CreatePHI(First.getType(), 2);
  auto [New, Result] = outcome(B, Access, Field.extract(B, Seen));
  Value *Wanted = Field.insert(B, Seen, New);
  Value *Address = B.Insert(cast<Instruction>(First.getOperand(0))->clone());
  Value *Attempt = B.CreateAtomicCmpXchg(
      Address, Seen, Wanted, First.getAlign(), AtomicOrdering::Monotonic,
      AtomicOrdering::Monotonic, First.getSyncScopeID());
  Seen->addIncoming(&First, Before);
  Seen->addIncoming(B.CreateExtractValue(Attempt, 0), Loop);
  B.CreateCondBr(B.CreateExtractValue(Attempt, 1), After, Loop);
  return Result;
}

void kernelcc::rewriteAtomic(const ObjectAccess &A, Value *Address,
                             Align WordSize) {
  Instruction &Access = *A.Access;
  if (isNative(Access, WordSize))
    return addressOperand(Access)->set(Address);

  IRBuilder<> B(&Access);
  Type *Ty = accessedType(Access), *Word = B.getIntNTy(WordSize.value() * 8);
  SyncScope::ID Scope = *getAtomicSyncScopeID(&Access);
  BitField Field(B, WordSize, A.Offset, A.Known, Ty);
  auto *Update = dyn_cast<AtomicRMWInst>(&Access);
  bool Overwrites = isa<StoreInst>(Access) ||
                    (Update && Update->getOperation() == AtomicRMWInst::Xchg);
  Value *Result;
  if (Overwrites && CastInst::isBitCastable(Ty, Word)) {
    Value *New = B.CreateBitCast(Access.getOperand(Update ? 1 : 0), Word);
    Result = B.CreateBitCast(
        B.CreateAtomicRMW(AtomicRMWInst::Xchg, Address, New, WordSize,
                          AtomicOrdering::Monotonic, Scope),
        Ty);
  } else {
    LoadInst *First = B.CreateAlignedLoad(Word, Address, WordSize);
    First->setAtomic(AtomicOrdering::Monotonic, Scope);
    Result = isa<LoadInst>(Access) ? Field.extract(B, First)
                                   : emitRetryLoop(B, Access, Field, *First);
  }
  if (!Access.use_empty())
    Access.replaceAllUsesWith(Result);
  Access.eraseFromParent();
}
