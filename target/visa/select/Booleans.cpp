//===----------------------------------------------------------------------===//
// Compares, logic on their results, and selects. There are few flag registers,
// so a compare is made where its flag is wanted whenever that is no more work.
//===----------------------------------------------------------------------===//

#include "target/visa/select/Selector.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {

/// The condition that `cmp` has for \p Predicate, if any.
static StringRef conditionOf(CmpInst::Predicate Predicate) {
  switch (Predicate) {
  case CmpInst::ICMP_EQ:
  case CmpInst::FCMP_OEQ:
    return ".eq";
  case CmpInst::ICMP_NE:
  case CmpInst::FCMP_UNE:
    return ".ne";
  case CmpInst::ICMP_SLT:
  case CmpInst::ICMP_ULT:
  case CmpInst::FCMP_OLT:
    return ".lt";
  case CmpInst::ICMP_SLE:
  case CmpInst::ICMP_ULE:
  case CmpInst::FCMP_OLE:
    return ".le";
  case CmpInst::ICMP_SGT:
  case CmpInst::ICMP_UGT:
  case CmpInst::FCMP_OGT:
    return ".gt";
  case CmpInst::ICMP_SGE:
  case CmpInst::ICMP_UGE:
  case CmpInst::FCMP_OGE:
    return ".ge";
  default:
    return "";
  }
}

static bool isPlusInfinity(const Scalar &S) {
  uint64_t Bits = S.type() == DataType::HF  ? 0x7c00
                  : S.type() == DataType::F ? 0x7f800000
                                            : 0x7ffull << 52;
  return S.isImmediate() && S.front().Bits == Bits;
}

Scalar Selector::plainFlag(const Scalar &Flag, bool OneLane) {
  if (Flag.front().Mod == Modifier::None)
    return Flag;
  Scalar Result = B.flag(OneLane);
  B.append(Opcode::Not, {OneLane ? 1 : K.SimdWidth},
           {Result.front(), Flag.inverted().front()});
  return Result;
}

Scalar Selector::combineFlags(Opcode Op, Scalar Left, Scalar Right,
                              bool OneLane) {
  bool LeftIsInverted = Left.front().Mod == Modifier::Not;
  bool RightIsInverted = Right.front().Mod == Modifier::Not;
  if (Op == Opcode::Xor && (LeftIsInverted || RightIsInverted))
    return (LeftIsInverted ? combineFlags(Op, Left.inverted(), Right, OneLane)
                           : combineFlags(Op, Left, Right.inverted(), OneLane))
        .inverted();
  if (LeftIsInverted && RightIsInverted)
    return combineFlags(Op == Opcode::And ? Opcode::Or : Opcode::And,
                        Left.inverted(), Right.inverted(), OneLane)
        .inverted();
  Left = plainFlag(Left, OneLane);
  Right = plainFlag(Right, OneLane);
  Scalar Result = B.flag(OneLane);
  B.append(Op, {OneLane ? 1 : K.SimdWidth},
           {Result.front(), Left.front(), Right.front()});
  return Result;
}

Scalar Selector::compareToFlag(CmpInst::Predicate Predicate, Scalar Left,
                               Scalar Right, const Extras &How) {
  auto Compare = [&](CmpInst::Predicate P, const Scalar &L, const Scalar &R) {
    return compareToFlag(P, L, R, How);
  };
  auto Combine = [&](Opcode Op, const Scalar &L, CmpInst::Predicate P,
                     const Scalar &RL, const Scalar &RR) {
    return combineFlags(Op, L, Compare(P, RL, RR), How.OneLane);
  };
  if (Left.isImmediate() && !Right.isImmediate())
    return Compare(CmpInst::getSwappedPredicate(Predicate), Right, Left);
  switch (Predicate) {
  case CmpInst::FCMP_FALSE:
    return Compare(CmpInst::FCMP_OLT, Left, Left);
  case CmpInst::FCMP_ONE:
    if (isPlusInfinity(Right))
      return Compare(CmpInst::FCMP_OLT, Left, Right);
    return Combine(Opcode::Or, Compare(CmpInst::FCMP_OLT, Left, Right),
                   CmpInst::FCMP_OGT, Left, Right);
  case CmpInst::FCMP_ORD:
    if (Right.isImmediate() && !Right.front().Bits)
      return Compare(CmpInst::FCMP_OEQ, Left, Left);
    return Combine(Opcode::And, Compare(CmpInst::FCMP_OEQ, Left, Left),
                   CmpInst::FCMP_OEQ, Right, Right);
  default:
    break;
  }
  Extras X = How;
  X.Suffix = conditionOf(Predicate);
  if (X.Suffix.empty())
    return Compare(CmpInst::getInversePredicate(Predicate), Left, Right)
        .inverted();
  Scalar Result = B.flag(How.OneLane);
  B.emit(Opcode::Cmp, Result, {B.inRegister(Left), Right}, X);
  return Result;
}

Scalar Selector::compareLongs(const CmpInst &Compare, const Extras &How) {
  Scalar Left = scalar(Compare.getOperand(0));
  Scalar Right = scalar(Compare.getOperand(1));
  auto Halves = [&](CmpInst::Predicate P, unsigned Offset) {
    DataType Ty = integerType(4, Offset && Compare.isSigned());
    return compareToFlag(P, Left.as(Ty, Offset), Right.as(Ty, Offset), How);
  };
  CmpInst::Predicate P = Compare.getPredicate();
  Scalar Low = Halves(P, 0);
  if (Compare.isEquality())
    return combineFlags(P == CmpInst::ICMP_EQ ? Opcode::And : Opcode::Or, Low,
                        Halves(P, 4), How.OneLane);
  Low =
      combineFlags(Opcode::And, Low, Halves(CmpInst::ICMP_EQ, 4), How.OneLane);
  return combineFlags(Opcode::Or, Low,
                      Halves(CmpInst::getStrictPredicate(P), 4), How.OneLane);
}

std::pair<Scalar, Scalar> Selector::compared(const CmpInst &Compare) {
  auto Side = [&](unsigned Index) {
    const Value *V = Compare.getOperand(Index);
    return Compare.isFPPredicate() ? real(V)
                                   : integer(V, !Compare.isUnsigned());
  };
  return {Side(0), Side(1)};
}

Scalar Selector::emitCompare(const CmpInst &Compare, const Extras &How) {
  if (splitsLong(Compare.getOperand(0)))
    return compareLongs(Compare, How);
  auto [Left, Right] = compared(Compare);
  return compareToFlag(Compare.getPredicate(), Left, Right, How);
}

/// A flag that is right in the active lanes, or, for a uniform value, in lane
/// 0.
Scalar Selector::flag(const Value *V, bool OneLane) {
  if (auto Known = BlockFlags.find({V, OneLane}); Known != BlockFlags.end())
    return Known->second;
  if (std::optional<Scalar> Wide = isSliced(V) ? wideFlag(V) : std::nullopt)
    return BlockFlags[{V, OneLane}] = *Wide;
  Extras How;
  How.OneLane = OneLane;
  Scalar Flag;
  const auto *Compare = dyn_cast_or_null<CmpInst>(lookThrough(V));
  if (Compare && (isUniform(V) || !Values.contains(V)))
    Flag = emitCompare(*Compare, How);
  else if (Flag = scalar(V); !Flag.isFlag())
    Flag = compareToFlag(CmpInst::ICMP_NE, Flag, immediate(0), How);
  return BlockFlags[{V, OneLane}] = Flag;
}

/// The flag of a uniform value, in all lanes.
Scalar Selector::branchFlag(const Value *V) {
  Extras How;
  How.AllLanes = true;
  if (const auto *Compare = dyn_cast_or_null<CmpInst>(lookThrough(V)))
    return emitCompare(*Compare, How);
  return compareToFlag(CmpInst::ICMP_NE, scalar(V), immediate(0), How);
}

void Selector::choose(const Scalar &Result, const Scalar &Flag, Scalar IfSet,
                      Scalar IfClear) {
  if (IfSet.isImmediate() && !IfClear.isImmediate())
    return choose(Result, Flag.inverted(), IfClear, IfSet);
  if (bytesOf(Result.type()) == 8)
    IfClear = B.inRegister(IfClear);
  B.emit(Opcode::Sel, Result, {B.inRegister(IfSet), IfClear}, {"", Flag});
}

Scalar Selector::maskOfFlag(const Scalar &Flag, bool IsUniform) {
  Scalar Mask = B.scalar(DataType::D, IsUniform);
  choose(Mask, Flag, immediate(-1), immediate(0));
  return Mask;
}

/// `cmp` can write a mask itself, in the type of its sources.
std::optional<Scalar> Selector::compareToMask(const Value *V) {
  const auto *Compare = dyn_cast<CmpInst>(V);
  if (!Compare || Compare->getParent() != Current ||
      Compare->getOperand(0)->getType()->getScalarSizeInBits() != 32 ||
      conditionOf(Compare->getPredicate()).empty())
    return std::nullopt;
  auto [Left, Right] = compared(*Compare);
  Scalar Mask = B.scalar(Compare->isFPPredicate() ? DataType::F : DataType::D,
                         isUniform(V));
  B.emit(Opcode::Cmp, Mask, {B.inRegister(Left), Right},
         {conditionOf(Compare->getPredicate()).str()});
  return Mask.as(DataType::D);
}

Scalar Selector::mask(const Value *V) {
  if ((isa<Constant>(V) || Values.contains(V)) && !scalar(V).isFlag())
    return scalar(V);
  if (std::optional<Scalar> Mask = compareToMask(V))
    return *Mask;
  return maskOfFlag(flag(V, isUniform(V)), isUniform(V));
}

Scalar Selector::selectLogicOfBooleans(Opcode Op, const Instruction &I,
                                       const Value *Right) {
  const Value *Left = I.getOperand(0);
  if (isUniform(&I))
    return binary(Op, resultOf(I), mask(Left), mask(Right));
  Scalar LeftFlag = flag(Left);
  if (Op == Opcode::Xor && match(Right, m_One()))
    return LeftFlag.inverted();
  return combineFlags(Op, LeftFlag, flag(Right), false);
}

Elements Selector::selectBoolean(const Instruction &I) {
  const Value *Right = nullptr;
  if (match(&I, m_LogicalAnd(m_Value(), m_Value(Right))))
    return {selectLogicOfBooleans(Opcode::And, I, Right)};
  if (match(&I, m_LogicalOr(m_Value(), m_Value(Right))))
    return {selectLogicOfBooleans(Opcode::Or, I, Right)};
  switch (I.getOpcode()) {
  case Instruction::Xor:
    return {selectLogicOfBooleans(Opcode::Xor, I, I.getOperand(1))};
  case Instruction::Freeze:
    return {isUniform(&I) ? mask(I.getOperand(0)) : flag(I.getOperand(0))};
  case Instruction::Select: {
    if (isUniform(&I))
      return {selectChoice(cast<SelectInst>(I))};
    Scalar Condition = flag(I.getOperand(0));
    Scalar Set =
        combineFlags(Opcode::And, Condition, flag(I.getOperand(1)), false);
    Scalar Clear = combineFlags(Opcode::And, Condition.inverted(),
                                flag(I.getOperand(2)), false);
    return {combineFlags(Opcode::Or, Set, Clear, false)};
  }
  default:
    break;
  }
  if (isUniform(&I))
    return {mask(&I)};
  bool Waits = all_of(I.users(), [&](const User *U) {
    return !isa<PHINode>(U) && cast<Instruction>(U)->getParent() == Current;
  });
  return Waits ? Elements() : Elements{flag(&I)};
}

Scalar Selector::selectChoice(const SelectInst &Select) {
  auto Arm = [&](const Value *V) {
    return V->getType()->isFPOrFPVectorTy() ? real(V)
           : V->getType()->isIntegerTy(1)   ? mask(V)
                                            : scalar(V);
  };
  Scalar IfSet = Arm(Select.getTrueValue());
  Scalar IfClear = Arm(Select.getFalseValue());
  Scalar Result = resultOf(Select);
  Scalar Flag = flag(Select.getCondition(), Result.isUniform());
  if (!splitsLong(&Select)) {
    choose(Result, Flag, IfSet, IfClear);
    return Result;
  }
  B.undefine(Result);
  for (unsigned Offset : {0, 4})
    choose(Result.as(DataType::D, Offset), Flag, IfSet.as(DataType::D, Offset),
           IfClear.as(DataType::D, Offset));
  return Result;
}

} // namespace kernelcc::visa
