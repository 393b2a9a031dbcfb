#include "target/builtins/Builder.h"
#include "target/builtins/Library.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace kernelcc::builtins;

Value *Builder::library(const Twine &Name, Type *Result, Values Operands) {
  SmallVector<Type *, 4> Parameters;
  for (Value *Operand : Operands)
    Parameters.push_back(Operand->getType());
  CallInst *Routine =
      CreateCall(declareRoutine(module(), Name,
                                FunctionType::get(Result, Parameters, false)),
                 Operands);
  Routine->setCallingConv(CallingConv::SPIR_FUNC);
  return Routine;
}

Value *Builder::bitsOf(Value *V) {
  Type *Ty = V->getType();
  return CreateBitCast(
      V, Ty->getWithNewType(getIntNTy(Ty->getScalarSizeInBits())));
}

Value *Builder::promoteHalf(Value *V) {
  return V->getType()->getScalarType()->isHalfTy()
             ? CreateFPExt(V, floatsLike(V))
             : V;
}

Value *Builder::lane(Value *V, unsigned Index) {
  return V->getType()->isVectorTy() ? CreateExtractElement(V, getInt32(Index))
                                    : V;
}

Value *Builder::join(Values Lanes) {
  if (Lanes.size() == 1)
    return Lanes[0];
  Value *Vector =
      PoisonValue::get(FixedVectorType::get(Lanes[0]->getType(), Lanes.size()));
  for (auto [Index, Lane] : enumerate(Lanes))
    Vector = CreateInsertElement(Vector, Lane, getInt32(Index));
  return Vector;
}

Value *Builder::mapLanes(Values Operands,
                         function_ref<Value *(Values)> Scalar) {
  SmallVector<Value *, 16> Results;
  for (unsigned Index : seq(laneCount(Operands[0]->getType()))) {
    SmallVector<Value *, 4> Lanes;
    for (Value *Operand : Operands)
      Lanes.push_back(lane(Operand, Index));
    Results.push_back(Scalar(Lanes));
  }
  return join(Results);
}

void Builder::when(Value *Condition, function_ref<void()> Body) {
  Instruction *Next = &*GetInsertPoint();
  SetInsertPoint(SplitBlockAndInsertIfThen(Condition, Next, false));
  Body();
  SetInsertPoint(Next);
}

Builder::LoopState Builder::loop(Values Initial, Value *End,
                                 function_ref<LoopState(Values)> Body) {
  Instruction *Next = &*GetInsertPoint();
  BasicBlock *Entry = GetInsertBlock();
  BasicBlock *Header = Entry->splitBasicBlock(Next, "loop");
  BasicBlock *Inside = Header->splitBasicBlock(Next, "loop.body");
  BasicBlock *Exit = Inside->splitBasicBlock(Next, "loop.end");
  Inside->getTerminator()->setSuccessor(0, Header);
  Header->getTerminator()->eraseFromParent();

  SetInsertPoint(Header);
  LoopState State;
  for (Value *First : Initial) {
    PHINode *Phi = CreatePHI(First->getType(), 2);
    Phi->addIncoming(First, Entry);
    State.push_back(Phi);
  }
  CreateCondBr(CreateICmpULT(State[0], End), Inside, Exit);

  SetInsertPoint(Inside->getTerminator());
  LoopState Updated = Body(State);
  for (auto [Phi, Later] : zip_equal(State, Updated))
    cast<PHINode>(Phi)->addIncoming(Later, GetInsertBlock());
  SetInsertPoint(Next);
  return State;
}
