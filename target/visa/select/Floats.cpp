//===----------------------------------------------------------------------===//
// Float arithmetic and conversions, with signs and saturation folded in.
//===----------------------------------------------------------------------===//

#include "target/visa/select/Selector.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {

static Scalar absolute(const Scalar &S) {
  if (!S.isImmediate())
    return S.with(Modifier::Abs);
  return S.front().Bits >> (8 * bytesOf(S.type()) - 1) ? S.negated() : S;
}

Scalar Selector::real(const Value *V) {
  const Value *Inner = nullptr;
  bool Negates = lookThrough(V) && isa<UnaryOperator>(V);
  if (Negates)
    V = cast<UnaryOperator>(V)->getOperand(0);
  Scalar Source = lookThrough(V) && match(V, m_FAbs(m_Value(Inner)))
                      ? absolute(scalar(Inner))
                      : scalar(V);
  return Negates ? Source.negated() : Source;
}

/// What \p I clamps to the range from 0 to 1, with NaN giving 0.
const Value *Selector::saturated(const Instruction &I) const {
  const Value *X = nullptr;
  auto Floored = [](auto Inner) {
    return m_Intrinsic<Intrinsic::maxnum>(Inner, m_PosZeroFP());
  };
  auto Capped = [](auto Inner) {
    return m_Intrinsic<Intrinsic::minnum>(Inner, m_FPOne());
  };
  bool Clamps = match(&I, Capped(Floored(m_Value(X)))) ||
                (match(&I, Floored(Capped(m_Value(X)))) &&
                 cast<Instruction>(I.getOperand(0))->hasNoNaNs());
  return Clamps && lookThrough(I.getOperand(0)) ? X : nullptr;
}

static std::optional<Opcode> opcodeOf(Primitive P) {
  switch (P) {
  case Primitive::HardwareReciprocal:
    return Opcode::Inv;
  case Primitive::HardwareSqrt:
    return Opcode::Sqrt;
  case Primitive::HardwareRsqrt:
    return Opcode::Rsqrt;
  case Primitive::HardwareExp2:
    return Opcode::Exp;
  case Primitive::HardwareLog2:
    return Opcode::Log;
  case Primitive::HardwareSin:
    return Opcode::Sin;
  case Primitive::HardwareCos:
    return Opcode::Cos;
  default:
    return std::nullopt;
  }
}

static std::optional<Opcode> opcodeOf(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return Opcode::Mad;
  case Intrinsic::minnum:
    return Opcode::Min;
  case Intrinsic::maxnum:
    return Opcode::Max;
  case Intrinsic::sqrt:
    return Opcode::Sqrtm;
  case Intrinsic::floor:
    return Opcode::Rndd;
  case Intrinsic::ceil:
    return Opcode::Rndu;
  case Intrinsic::trunc:
    return Opcode::Rndz;
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return Opcode::Rnde;
  default:
    return std::nullopt;
  }
}

/// The instruction that does \p I on its float operands as they come, if any.
static std::optional<Opcode> opcodeOf(const Instruction &I) {
  if (std::optional<Primitive> P = asPrimitive(I))
    return opcodeOf(*P);
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return opcodeOf(*Call);
  switch (I.getOpcode()) {
  case Instruction::FAdd:
  case Instruction::FSub:
    return Opcode::Add;
  case Instruction::FMul:
    return Opcode::Mul;
  case Instruction::FDiv:
    return Opcode::Divm;
  default:
    return std::nullopt;
  }
}

/// Turns the sources of a sum into those of a `mad`, where that is allowed.
bool Selector::contract(const Instruction &Sum,
                        SmallVectorImpl<Scalar> &Terms) {
  for (unsigned Index : {0, 1}) {
    const Instruction *Product = absorb(Sum.getOperand(Index));
    if (!Product || Product->getOpcode() != Instruction::FMul ||
        !Product->hasAllowContract() || !Sum.hasAllowContract())
      continue;
    Scalar Factor = real(Product->getOperand(0));
    bool Negates = Index && Sum.getOpcode() == Instruction::FSub;
    Scalar Other = Terms[1 - Index];
    Terms.assign({Negates ? Factor.negated() : Factor,
                  real(Product->getOperand(1)), Other});
    return true;
  }
  return false;
}

void Selector::emitFloat(const Instruction &I, const Scalar &Result,
                         bool Saturate) {
  Opcode Op = *opcodeOf(I);
  SmallVector<Scalar, 3> Sources;
  for (const Value *V : drop_end(I.operand_values(), isa<CallInst>(I)))
    Sources.push_back(real(V));
  if (I.getOpcode() == Instruction::FSub)
    Sources[1] = Sources[1].negated();
  if (Op == Opcode::Add && contract(I, Sources))
    Op = Opcode::Mad;
  bool TakesImmediate = Sources.size() == 2 && Op != Opcode::Divm &&
                        Result.type() != DataType::DF;
  if (TakesImmediate && Sources[0].isImmediate())
    std::swap(Sources[0], Sources[1]);
  for (Scalar &Source : drop_end(Sources, TakesImmediate))
    Source = B.inRegister(Source);
  B.emit(Op, Result, Sources, {"", {}, Saturate});
}

Scalar Selector::selectFloat(const Instruction &I) {
  if (const Value *Clamped = saturated(I)) {
    Scalar Result = resultOf(I);
    const Instruction *Inner = absorb(Clamped);
    if (Inner && absorb(I.getOperand(0)) && opcodeOf(*Inner))
      emitFloat(*Inner, Result, true);
    else
      B.emit(Opcode::Mov, Result, real(Clamped), {"", {}, /*Saturate=*/true});
    return Result;
  }
  if (opcodeOf(I)) {
    Scalar Result = resultOf(I);
    emitFloat(I, Result, false);
    return Result;
  }
  // The rest are moves. One to an integer saturates, and makes NaN 0.
  const Value *From = I.getOperand(0);
  bool ToUnsigned =
      isa<FPToUIInst>(I) || match(&I, m_Intrinsic<Intrinsic::fptoui_sat>());
  Scalar Result = resultOf(I, !ToUnsigned);
  if (From->getType()->isIntegerTy(1)) {
    B.emit(Opcode::Mov, Result,
           isa<SIToFPInst>(I) ? mask(From) : mask(From).negated());
    return Result;
  }
  Scalar Source = From->getType()->isIntOrIntVectorTy()
                      ? integer(From, isa<SIToFPInst>(I))
                      : real(From);
  if (isa<UnaryOperator>(I))
    Source = Source.negated();
  else if (match(&I, m_FAbs(m_Value())))
    Source = absolute(Source);
  B.emit(Opcode::Mov, Result, Source);
  return Result;
}

} // namespace kernelcc::visa
