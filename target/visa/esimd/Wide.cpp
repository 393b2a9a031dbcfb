#include "target/visa/esimd/Wide.h"
#include "passes/esimd/Builtins.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace kernelcc::visa {

static constexpr StringLiteral MessageNames[] = {
    "visa.wide.gather", "visa.wide.scatter", "visa.wide.atomic"};

CallInst *createOverloaded(IRBuilderBase &B, StringRef Name, Type *Result,
                           ArrayRef<Value *> Operands) {
  auto Types = map_to_vector(Operands, std::mem_fn(&Value::getType));
  auto *Signature = FunctionType::get(Result, Types, false);
  std::string Symbol;
  raw_string_ostream(Symbol) << Name << '.' << *Signature;
  FunctionCallee Callee =
      B.GetInsertBlock()->getModule()->getOrInsertFunction(Symbol, Signature);
  auto *Declaration = cast<Function>(Callee.getCallee());
  Declaration->setDoesNotThrow();
  Declaration->setWillReturn();
  return B.CreateCall(Callee, Operands);
}

CallInst *createWideMessage(IRBuilderBase &B, WideMessage Kind, Type *Result,
                            ArrayRef<Value *> Operands) {
  CallInst *Call = createOverloaded(
      B, MessageNames[static_cast<unsigned>(Kind)], Result, Operands);
  if (Kind == WideMessage::Gather)
    Call->getCalledFunction()->setOnlyReadsMemory();
  return Call;
}

std::optional<WideMessage> asWideMessage(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  for (auto [Index, Name] : enumerate(MessageNames))
    if (Call && Call->getCalledOperand()->getName().starts_with(Name))
      return static_cast<WideMessage>(Index);
  return std::nullopt;
}

bool isLaneWise(const Instruction &I) {
  if (!I.getType()->isVectorTy() || isa<BitCastInst>(I))
    return false;
  if (std::optional<Primitive> P = asPrimitive(I))
    return (P >= Primitive::HardwareReciprocal &&
            P <= Primitive::MulHighUnsigned) ||
           P == Primitive::VisaAverage;
  return isa<UnaryOperator, BinaryOperator, CmpInst, CastInst, SelectInst,
             IntrinsicInst>(I);
}

static bool isBoolean(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

/// Whether the scalar form of \p I is one that selection takes, or that
/// visa-expand-arithmetic expands without a branch.
static bool hasWideForm(const Instruction &I, const TargetDescription &T) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isNative(*Call, T);
  if (isa<CmpInst, UIToFPInst, SIToFPInst>(I))
    return !isBoolean(I.getOperand(0));
  if (isBoolean(&I))
    return I.isBitwiseLogicOp() || isa<SelectInst, TruncInst>(I);
  return I.getOpcode() != Instruction::FRem &&
         !(I.isIntDivRem() && I.getType()->isIntOrIntVectorTy(64));
}

bool isWide(const Instruction &I, const TargetDescription &T) {
  if (!isEsimd(*I.getFunction()))
    return false;
  if (asWideMessage(I) || asEsimdBuiltin(I))
    return true;
  auto Fits = [&](const Value *V) {
    return isBoolean(V) || makesRows(V->getType(), T);
  };
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!I.getType()->isVectorTy() || !Fits(&I) ||
      !all_of(Call ? Call->args() : I.operands(), Fits))
    return false;
  return isa<PHINode, FreezeInst, ShuffleVectorInst>(I) ||
         (isLaneWise(I) && hasWideForm(I, T));
}

} // namespace kernelcc::visa
