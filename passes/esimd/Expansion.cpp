#include "passes/esimd/Expansion.h"
#include "passes/esimd/Builtins.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::esimd;

LaneArray::LaneArray(IRBuilderBase &B, Value *Initial, bool InMemory)
    : B(B), Vector(Initial), ElementTy(Initial->getType()->getScalarType()) {
  if (!InMemory)
    return;
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  Memory = IRBuilder<>(&Entry, Entry.begin())
               .CreateAlloca(ArrayType::get(ElementTy, laneCount(Initial)),
                             nullptr, "lanes");
  if (!isa<UndefValue>(Initial))
    B.CreateAlignedStore(Initial, Memory, naturalAlignment(ElementTy));
}

Value *LaneArray::address(Value *Lane) const {
  return B.CreateGEP(ElementTy, Memory, Lane);
}

Value *LaneArray::get(Value *Lane) const {
  return Memory ? B.CreateLoad(ElementTy, address(Lane))
                : B.CreateExtractElement(Vector, Lane);
}

void LaneArray::set(Value *Lane, Value *Element) {
  if (Memory)
    B.CreateStore(Element, address(Lane));
  else
    Vector = B.CreateInsertElement(Vector, Element, Lane);
}

Value *LaneArray::whole() const {
  return Memory ? slice(B.getInt32(0), laneCount(Vector)) : Vector;
}

Value *LaneArray::slice(Value *First, unsigned Count) const {
  return B.CreateAlignedLoad(FixedVectorType::get(ElementTy, Count),
                             address(First), naturalAlignment(ElementTy));
}

/// Unlike SetInsertPoint(Instruction *), keeps the source location.
static void moveBefore(IRBuilderBase &B, Instruction *Next) {
  DebugLoc Location = B.getCurrentDebugLocation();
  B.SetInsertPoint(Next);
  B.SetCurrentDebugLocation(Location);
}

void esimd::emitLoop(IRBuilderBase &B, unsigned Count,
                     function_ref<void(Value *)> Body) {
  Instruction *Next = &*B.GetInsertPoint();
  auto [Inside, Counter] =
      SplitBlockAndInsertSimpleForLoop(B.getInt32(Count), Next);
  LLVMContext &Context = B.getContext();
  MDNode *Loop = MDNode::getDistinct(
      Context,
      {nullptr,
       MDNode::get(Context,
                   MDString::get(Context, "llvm.loop.unroll.disable"))});
  Loop->replaceOperandWith(0, Loop);
  Inside->getParent()->getTerminator()->setMetadata(LLVMContext::MD_loop, Loop);
  moveBefore(B, Inside);
  Body(Counter);
  moveBefore(B, Next);
}

Value *esimd::emitIf(IRBuilderBase &B, Value *Condition, Value *Otherwise,
                     function_ref<Value *()> Body) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return Known->isOne() ? Body() : Otherwise;
  Instruction *Next = &*B.GetInsertPoint();
  BasicBlock *Before = Next->getParent();
  Instruction *End =
      SplitBlockAndInsertIfThen(Condition, Next, /*Unreachable=*/false);
  moveBefore(B, End);
  Value *Result = Body();
  moveBefore(B, Next);
  if (!Otherwise)
    return nullptr;
  PHINode *Either = B.CreatePHI(Otherwise->getType(), 2);
  Either->addIncoming(Result, End->getParent());
  Either->addIncoming(Otherwise, Before);
  return Either;
}

Value *esimd::addBytes(IRBuilderBase &B, Value *Base, Value *Bytes) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  return B.CreatePtrAdd(
      Base, B.CreateZExtOrTrunc(Bytes, DL.getIndexType(Base->getType())));
}
