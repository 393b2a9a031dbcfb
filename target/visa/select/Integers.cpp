//===----------------------------------------------------------------------===//
// Integer arithmetic. The hardware widens each source by its own type, so
// extensions, and bytes and words picked out of a dword, cost nothing.
//===----------------------------------------------------------------------===//

#include "target/visa/select/Selector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {

static unsigned bitsOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

bool Selector::splitsLong(const Value *V) const {
  return V->getType()->isIntOrIntVectorTy(64) && !Figures.hasFullInt64();
}

/// A source that has the value of \p V, taken as signed or not.
Scalar Selector::integer(const Value *V, bool IsSigned) {
  const Instruction *I = bitsOf(V) <= 32 ? lookThrough(V) : nullptr;
  const Value *From = nullptr;
  const APInt *Mask = nullptr;
  if (I && match(I, m_ZExtOrSExt(m_Value(From))) && bitsOf(From) > 1 &&
      (IsSigned || isa<ZExtInst>(I)))
    return scalar(From).withSign(isa<SExtInst>(I));
  // The low byte or word, of a whole dword or word that is about to go anyway.
  if (I && absorb(I) && match(I, m_And(m_Value(From), m_APInt(Mask))) &&
      (*Mask == 0xff || *Mask == 0xffff) && !Mask->isAllOnes())
    return partOf(From, integerType(Mask->countr_one() / 8, false));
  return scalar(V).withSign(IsSigned);
}

/// The low bytes of \p V, which may be the middle bytes of something else.
Scalar Selector::partOf(const Value *V, DataType Ty) {
  const Instruction *I = lookThrough(V);
  const Value *From = nullptr;
  uint64_t Shift = 0;
  unsigned Bits = 8 * bytesOf(Ty);
  if (!I || !match(I, m_Shr(m_Value(From), m_ConstantInt(Shift))) ||
      Shift % Bits || Shift + Bits > bitsOf(V)) {
    From = V;
    Shift = 0;
  }
  return scalar(From).as(Ty, Shift / 8);
}

/// A word source with the value of \p V. The multiplier takes one of those.
std::optional<Scalar> Selector::asWord(const Value *V) {
  const DataLayout &DL = Current->getDataLayout();
  if (Scalar Narrow = integer(V, true); bytesOf(Narrow.type()) <= 2)
    return Narrow;
  if (computeKnownBits(V, DL).countMaxActiveBits() <= 16)
    return scalar(V).as(DataType::UW);
  if (ComputeMaxSignificantBits(V, DL) <= 16)
    return scalar(V).as(DataType::W);
  return std::nullopt;
}

/// An instruction with three sources takes no bytes, and has room for an
/// immediate word at most.
Scalar Selector::threeSource(const Scalar &S) {
  if (bytesOf(S.type()) == 1)
    return B.compute(Opcode::Mov, DataType::D, S);
  if (!S.isImmediate() || bytesOf(S.type()) < 4)
    return S;
  return isInt<16>(SignExtend64<32>(S.front().Bits)) ? S.as(DataType::W)
                                                     : B.inRegister(S);
}

Scalar Selector::binary(Opcode Op, const Scalar &Result, Scalar Left,
                        Scalar Right) {
  bool Commutes = is_contained({Opcode::Add, Opcode::Mul, Opcode::Mulh,
                                Opcode::Avg, Opcode::And, Opcode::Or,
                                Opcode::Xor, Opcode::Min, Opcode::Max},
                               Op);
  if (Commutes && Left.isImmediate())
    std::swap(Left, Right);
  if (bytesOf(Right.type()) == 8)
    Right = B.inRegister(Right);
  B.emit(Op, Result, {B.inRegister(Left), Right});
  return Result;
}

static bool isAddition(const Value *V) {
  return V && (match(V, m_AddLike(m_Value(), m_Value())) ||
               match(V, m_Sub(m_Value(), m_Value())));
}

/// \p V as a term of a sum. A boolean counts as the opposite of its mask.
Scalar Selector::addend(const Value *V, bool Negates) {
  const Instruction *I = lookThrough(V);
  const Value *From = nullptr;
  if (I && absorb(I) && bitsOf(V) == 32 && match(I, m_ZExt(m_Value(From))) &&
      bitsOf(From) == 1)
    return Negates ? mask(From) : mask(From).negated();
  if (Negates)
    return scalar(V).negated();
  if (bitsOf(V) < 64)
    return integer(V, true);
  if (I && match(I, m_ZExtOrSExt(m_Value(From))) && bitsOf(From) == 32)
    return scalar(From).withSign(isa<SExtInst>(I));
  const auto *C = dyn_cast<ConstantInt>(V);
  return C && isInt<32>(C->getSExtValue()) ? scalar(V).as(DataType::D)
                                           : scalar(V);
}

bool Selector::selectMultiplyAdd(const Scalar &Result, const Value *Product,
                                 const Value *Other) {
  const Instruction *I = absorb(Product);
  const Value *Factor = nullptr;
  const APInt *C = nullptr;
  if (!I || isUniform(I) != Result.isUniform() ||
      !match(I, m_BinOp(m_Value(Factor), m_APInt(C))))
    return false;
  int64_t Scale = C->getSExtValue();
  if (I->getOpcode() == Instruction::Shl && C->ult(15))
    Scale = 1 << Scale;
  else if (I->getOpcode() != Instruction::Mul || !isInt<16>(Scale))
    return false;
  B.emit(Opcode::Mad, Result,
         {B.inRegister(scalar(Factor)), immediate(Scale, DataType::W),
          B.inRegister(scalar(Other))});
  return true;
}

Scalar Selector::selectAdd(const BinaryOperator &I) {
  Scalar Result = resultOf(I);
  const Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  bool Subtracts = I.getOpcode() == Instruction::Sub;
  if (Figures.has("integer-mad") && bitsOf(&I) == 32 && !Subtracts &&
      (selectMultiplyAdd(Result, Left, Right) ||
       selectMultiplyAdd(Result, Right, Left))) {
    Fused.insert(&I);
    return Result;
  }

  SmallVector<Scalar, 3> Terms;
  bool HasRoom = Figures.has("add3") && bitsOf(&I) == 32;
  for (auto [V, Negates] : {std::pair(Left, false), {Right, Subtracts}}) {
    const Instruction *Inner = absorb(V);
    if (HasRoom && isAddition(Inner) && !Fused.contains(Inner)) {
      HasRoom = false;
      Terms.push_back(addend(Inner->getOperand(0), Negates));
      Terms.push_back(
          addend(Inner->getOperand(1),
                 Negates != (Inner->getOpcode() == Instruction::Sub)));
    } else {
      Terms.push_back(addend(V, Negates));
    }
  }
  if (Terms.size() == 2) {
    if (Terms[0].isImmediate() && !Terms[0].front().Bits)
      B.emit(Opcode::Mov, Result, Terms[1]);
    else
      binary(Opcode::Add, Result, Terms[0], Terms[1]);
    return Result;
  }
  Fused.insert(&I);
  std::partition(Terms.begin(), Terms.end(), std::not_fn(&Scalar::isImmediate));
  B.emit(Opcode::Add3, Result,
         {threeSource(Terms[0]), B.inRegister(threeSource(Terms[1])),
          threeSource(Terms[2])});
  return Result;
}

Scalar Selector::selectLongMultiply(const BinaryOperator &I) {
  const DataLayout &DL = I.getDataLayout();
  const Value *X = I.getOperand(0), *Y = I.getOperand(1);
  auto Half = [&](const Value *V, unsigned Offset, bool IsSigned = false) {
    const Value *From = nullptr;
    bool IsExtended = !Offset && lookThrough(V) &&
                      match(V, m_ZExtOrSExt(m_Value(From))) &&
                      bitsOf(From) == 32;
    return scalar(IsExtended ? From : V).as(integerType(4, IsSigned), Offset);
  };
  bool AreWords = ComputeMaxSignificantBits(X, DL) <= 32 &&
                  ComputeMaxSignificantBits(Y, DL) <= 32;
  auto MultiplyLow = [&](Opcode Op, const Scalar &To) {
    return binary(Op, To, Half(X, 0, AreWords), Half(Y, 0, AreWords));
  };
  auto Word = [&] { return B.scalar(integerType(4, AreWords), isUniform(&I)); };
  Scalar Result = Figures.hasFullInt64()
                      ? MultiplyLow(Opcode::Mul, resultOf(I, AreWords))
                      : joinBits({MultiplyLow(Opcode::Mul, Word()),
                                  MultiplyLow(Opcode::Mulh, Word())},
                                 DataType::Q, isUniform(&I));
  Scalar High = Result.as(DataType::UD, 4);
  for (auto [Upper, Lower] : {std::pair(X, Y), {Y, X}})
    if (!AreWords && computeKnownBits(Upper, DL).countMaxActiveBits() > 32)
      binary(Opcode::Add, High, High,
             binary(Opcode::Mul, B.scalar(DataType::UD, High.isUniform()),
                    Half(Upper, 4), Half(Lower, 0)));
  return Result;
}

Scalar Selector::selectMultiply(const BinaryOperator &I) {
  if (bitsOf(&I) == 64)
    return selectLongMultiply(I);
  for (unsigned Index : {1, 0})
    if (std::optional<Scalar> Word = asWord(I.getOperand(Index)))
      return binary(Opcode::Mul, resultOf(I),
                    integer(I.getOperand(1 - Index), true), *Word);
  return binary(Opcode::Mul, resultOf(I), scalar(I.getOperand(0)),
                scalar(I.getOperand(1)));
}

/// Takes in as much logic as has at most three inputs, and evaluates it on the
/// columns of a truth table.
bool Selector::selectBfn(const Scalar &Result, const BinaryOperator &I) {
  SmallVector<const Value *, 4> Leaves = {&I};
  SmallVector<const Instruction *, 8> Inner;
  for (unsigned Next = 0; Next < Leaves.size();) {
    const Instruction *Op = Inner.empty() ? &I : absorb(Leaves[Next]);
    SmallVector<const Value *, 4> Grown = Leaves;
    if (Op && Op->isBitwiseLogicOp() && !Fused.contains(Op)) {
      Grown.erase(Grown.begin() + Next);
      for (const Value *V : Op->operand_values())
        if (!match(V, m_AllOnes()) && !is_contained(Grown, V))
          Grown.push_back(V);
      if (Grown.size() <= 3) {
        Inner.push_back(Op);
        Leaves = Grown;
        continue;
      }
    }
    ++Next;
  }
  auto IsNot = [](const Value *V) { return match(V, m_Not(m_Value())); };
  if (Leaves.empty() || Inner.size() - count_if(Inner, IsNot) < 2)
    return false;

  static constexpr uint8_t Columns[] = {0xaa, 0xcc, 0xf0};
  SmallDenseMap<const Value *, uint8_t> Tables;
  SmallVector<Scalar, 3> Sources;
  for (auto [Leaf, Column] : zip(Leaves, Columns)) {
    Tables[Leaf] = Column;
    Sources.push_back(B.inRegister(scalar(Leaf)));
  }
  Sources.resize(3, Scalar(Sources.front()));
  for (const Instruction *Op : reverse(Inner)) {
    uint8_t L = Tables.try_emplace(Op->getOperand(0), 0xff).first->second;
    uint8_t R = Tables.try_emplace(Op->getOperand(1), 0xff).first->second;
    Tables[Op] = Op->getOpcode() == Instruction::And  ? L & R
                 : Op->getOpcode() == Instruction::Or ? L | R
                                                      : L ^ R;
  }
  B.emit(Opcode::Bfn, Result, Sources, {".x" + utohexstr(Tables[&I], true)});
  Fused.insert(&I);
  return true;
}

Scalar Selector::selectLogic(const BinaryOperator &I) {
  Opcode Op = I.getOpcode() == Instruction::And  ? Opcode::And
              : I.getOpcode() == Instruction::Or ? Opcode::Or
                                                 : Opcode::Xor;
  auto Source = [&](const Value *V) {
    const Value *Inverted = nullptr;
    return lookThrough(V) && match(V, m_Not(m_Value(Inverted)))
               ? scalar(Inverted).inverted()
               : integer(V, false);
  };
  Scalar Result = resultOf(I);
  if (Figures.has("bfn") && bitsOf(&I) == 32 && selectBfn(Result, I))
    return Result;
  const APInt *Mask = nullptr;
  if (match(&I, m_And(m_Shr(m_Value(), m_Constant()), m_APInt(Mask))) &&
      bitsOf(&I) == 32 && (*Mask == 0xff || *Mask == 0xffff)) {
    DataType Ty = integerType(Mask->countr_one() / 8, false);
    B.emit(Opcode::Mov, Result, partOf(I.getOperand(0), Ty));
    return Result;
  }
  Scalar Left = Source(I.getOperand(0)), Right = Source(I.getOperand(1));
  if (!splitsLong(&I))
    return binary(Op, Result, Left, Right);
  B.undefine(Result);
  for (unsigned Offset : {0, 4})
    binary(Op, Result.as(DataType::UD, Offset), Left.as(DataType::UD, Offset),
           Right.as(DataType::UD, Offset));
  return Result;
}

Scalar Selector::selectInteger(const BinaryOperator &I) {
  const Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  auto Shift = [&](Opcode Op, const Scalar &Shifted, bool IsSigned) {
    return binary(Op, resultOf(I, IsSigned), Shifted,
                  bitsOf(&I) == 64 ? scalar(Right).as(DataType::UD)
                                   : integer(Right, false));
  };
  auto Divide = [&](Opcode Op, bool IsSigned) {
    return binary(Op, resultOf(I, IsSigned), scalar(Left).withSign(IsSigned),
                  B.inRegister(scalar(Right).withSign(IsSigned)));
  };
  if (isAddition(&I))
    return selectAdd(I);
  switch (I.getOpcode()) {
  case Instruction::Mul:
    return selectMultiply(I);
  case Instruction::Shl:
    return Shift(Opcode::Shl,
                 bitsOf(&I) == 64 ? addend(Left) : integer(Left, true), true);
  case Instruction::LShr:
    return Shift(Opcode::Shr, integer(Left, false), false);
  case Instruction::AShr:
    return Shift(Opcode::Asr, scalar(Left), true);
  case Instruction::SDiv:
  case Instruction::UDiv:
    return Divide(Opcode::Div, I.getOpcode() == Instruction::SDiv);
  case Instruction::SRem:
  case Instruction::URem:
    return Divide(Opcode::Mod, I.getOpcode() == Instruction::SRem);
  default:
    return selectLogic(I);
  }
}

Scalar Selector::selectIntegerCast(const CastInst &Cast) {
  const Value *From = Cast.getOperand(0);
  DataType Ty = dataTypeOf(Cast.getType());
  bool IsSigned = isa<SExtInst>(Cast);
  if (isa<TruncInst>(Cast))
    return partOf(From, Ty);
  if (bitsOf(From) > 1) {
    Scalar Result = resultOf(Cast, IsSigned);
    B.emit(Opcode::Mov, Result, integer(From, IsSigned));
    return Result;
  }
  if (IsSigned && bytesOf(Ty) <= 4)
    return mask(From).as(Ty);
  Scalar Result = resultOf(Cast);
  if (bytesOf(Ty) == 8 || Result.isUniform())
    B.emit(Opcode::Mov, Result, IsSigned ? mask(From) : mask(From).negated());
  else
    choose(Result, flag(From), immediate(1, Ty), immediate(0, Ty));
  return Result;
}

Scalar Selector::selectIntegerIntrinsic(const IntrinsicInst &Call) {
  const Value *First = Call.getArgOperand(0);
  auto Unary = [&](Opcode Op, const Scalar &Source) {
    Scalar Result = resultOf(Call, Op == Opcode::Mov);
    B.emit(Op, Result, B.inRegister(Source));
    return Result;
  };
  auto Binary = [&](Opcode Op, bool IsSigned, unsigned Second = 1) {
    return binary(Op, resultOf(Call, IsSigned),
                  scalar(First).withSign(IsSigned),
                  scalar(Call.getArgOperand(Second)).withSign(IsSigned));
  };
  Scalar Bits = scalar(First).withSign(false);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::abs:
    return Unary(Opcode::Mov, B.inRegister(scalar(First)).with(Modifier::Abs));
  case Intrinsic::smin:
  case Intrinsic::umin:
    return Binary(Opcode::Min, Call.getIntrinsicID() == Intrinsic::smin);
  case Intrinsic::smax:
  case Intrinsic::umax:
    return Binary(Opcode::Max, Call.getIntrinsicID() == Intrinsic::smax);
  case Intrinsic::fshl:
    return Binary(Opcode::Rol, false, 2);
  case Intrinsic::fshr:
    return Binary(Opcode::Ror, false, 2);
  case Intrinsic::ctlz:
    return Unary(Opcode::Lzd, Bits);
  case Intrinsic::cttz:
    // `fbl` gives all ones for 0.
    return binary(Opcode::Min, resultOf(Call, false), Unary(Opcode::Fbl, Bits),
                  immediate(32, DataType::UD));
  case Intrinsic::ctpop:
    return Unary(Opcode::Cbit, Bits);
  case Intrinsic::bitreverse:
    return Unary(Opcode::Bfrev, Bits);
  default: {
    const auto &Saturating = cast<SaturatingInst>(Call);
    bool IsSigned = Saturating.isSigned();
    Scalar Right = scalar(Saturating.getRHS()).withSign(IsSigned);
    if (Saturating.getBinaryOp() == Instruction::Sub)
      Right = B.inRegister(Right).negated();
    Scalar Result = resultOf(Call, IsSigned);
    B.emit(Opcode::Add, Result, {B.inRegister(Bits.withSign(IsSigned)), Right},
           {"", {}, /*Saturate=*/true});
    return Result;
  }
  }
}

} // namespace kernelcc::visa
