#include "passes/esimd/Expand.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "passes/esimd/Builtins.h"
#include "passes/esimd/Expansion.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::esimd;

static Value *expandQuery(IRBuilderBase &B, CallInst &Call, Primitive Query) {
  auto In = [&](unsigned Dimension) -> Value * {
    return createPrimitive(B, Query, B.getInt32Ty(), B.getInt32(Dimension));
  };
  constexpr unsigned Last = 2;
  Value *Wanted = Call.getArgOperand(0);
  if (auto *Known = dyn_cast<ConstantInt>(Wanted))
    return In(Known->getLimitedValue(Last));
  Value *Result = In(Last);
  for (unsigned Dimension : seq(Last)) {
    Value *Matches = B.CreateICmpEQ(Wanted, B.getInt32(Dimension));
    Result = B.CreateSelect(Matches, In(Dimension), Result);
  }
  return Result;
}

static Value *expandMath(IRBuilderBase &B, CallInst &Call) {
  Value *X = Call.getArgOperand(0);
  Type *LaneTy = X->getType()->getScalarType();
  auto EachLane = [&](Primitive P) {
    Value *Result = PoisonValue::get(X->getType());
    for (unsigned Lane : seq(laneCount(X)))
      Result = B.CreateInsertElement(
          Result,
          createPrimitive(B, P, LaneTy, B.CreateExtractElement(X, Lane)), Lane);
    return Result;
  };
  switch (constantOperand<EsimdMath>(Call, 1)) {
  case EsimdMath::Inv:
    return EachLane(Primitive::HardwareReciprocal);
  case EsimdMath::Sqrt:
    return LaneTy->isFloatTy() ? EachLane(Primitive::HardwareSqrt)
                               : B.CreateUnaryIntrinsic(Intrinsic::sqrt, X);
  case EsimdMath::Rsqrt:
    return EachLane(Primitive::HardwareRsqrt);
  case EsimdMath::Exp2:
    return EachLane(Primitive::HardwareExp2);
  case EsimdMath::Log2:
    return EachLane(Primitive::HardwareLog2);
  case EsimdMath::Sin:
    return EachLane(Primitive::HardwareSin);
  case EsimdMath::Cos:
    return EachLane(Primitive::HardwareCos);
  case EsimdMath::Floor:
    return B.CreateUnaryIntrinsic(Intrinsic::floor, X);
  case EsimdMath::Ceil:
    return B.CreateUnaryIntrinsic(Intrinsic::ceil, X);
  case EsimdMath::Trunc:
    return B.CreateUnaryIntrinsic(Intrinsic::trunc, X);
  case EsimdMath::RoundEven:
    return B.CreateUnaryIntrinsic(Intrinsic::roundeven, X);
  }
  llvm_unreachable("no such operation");
}

static Value *baseOf(IRBuilderBase &B, CallInst &Call, Value *LocalMemory) {
  Value *Base = Call.getArgOperand(0);
  if (Base->getType()->isPointerTy())
    return Base;
  return LocalMemory ? LocalMemory
                     : ConstantPointerNull::get(B.getPtrTy(LocalSpace));
}

Value *kernelcc::expandEsimdBuiltin(IRBuilderBase &B, CallInst &Call,
                                    Value *LocalMemory) {
  B.SetInsertPoint(&Call);
  Value *AllMemory = B.getInt32(FenceLocal | FenceGlobal);
  switch (*asEsimdBuiltin(Call)) {
  case EsimdBuiltin::GlobalId:
    return expandQuery(B, Call, Primitive::GlobalId);
  case EsimdBuiltin::LocalId:
    return expandQuery(B, Call, Primitive::LocalId);
  case EsimdBuiltin::GroupId:
    return expandQuery(B, Call, Primitive::GroupId);
  case EsimdBuiltin::GlobalSize:
    return expandQuery(B, Call, Primitive::GlobalSize);
  case EsimdBuiltin::LocalSize:
    return expandQuery(B, Call, Primitive::LocalSize);
  case EsimdBuiltin::NumGroups:
    return expandQuery(B, Call, Primitive::NumGroups);
  case EsimdBuiltin::Barrier:
    createPrimitive(B, Primitive::Barrier, B.getVoidTy(), AllMemory);
    return nullptr;
  case EsimdBuiltin::Fence:
    createPrimitive(B, Primitive::Fence, B.getVoidTy(),
                    {AllMemory, B.getInt32(unsigned(FenceScope::Device))});
    return nullptr;
  case EsimdBuiltin::SlmInit:
    return nullptr;
  case EsimdBuiltin::ReadRegion:
    return expandReadRegion(B, Call);
  case EsimdBuiltin::WriteRegion:
    return expandWriteRegion(B, Call);
  case EsimdBuiltin::ReadIndexed:
    return expandReadIndexed(B, Call);
  case EsimdBuiltin::WriteIndexed:
    return expandWriteIndexed(B, Call);
  case EsimdBuiltin::Math:
    return expandMath(B, Call);
  case EsimdBuiltin::Dpas:
    return expandDpas(B, Call);
  default:
    return expandAccess(B, Call, baseOf(B, Call, LocalMemory));
  }
}

void kernelcc::replaceEsimdBuiltin(CallInst &Call, Value *LocalMemory) {
  IRBuilder<> B(&Call);
  if (Value *Result = expandEsimdBuiltin(B, Call, LocalMemory))
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}
