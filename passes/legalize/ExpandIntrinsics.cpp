#include "passes/legalize/ExpandIntrinsics.h"
#include "passes/legalize/Rewriter.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

static unsigned widthOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static Constant *like(const Value *V, const APInt &Number) {
  return ConstantInt::get(V->getType(), Number);
}

static Constant *like(const Value *V, uint64_t Number) {
  return like(V, APInt(64, Number).zextOrTrunc(widthOf(V)));
}

static Value *resize(IRBuilderBase &B, Value *V, unsigned Bits) {
  return B.CreateZExtOrTrunc(V, V->getType()->getWithNewBitWidth(Bits));
}

static Value *bitsOf(IRBuilderBase &B, Value *Float) {
  return B.CreateBitCast(
      Float, Float->getType()->getWithNewType(B.getIntNTy(widthOf(Float))));
}

/// \p Run set bits, then as many clear ones, and so on, from the bottom up.
static Constant *stripes(const Value *V, unsigned Run) {
  return like(V,
              APInt::getSplat(widthOf(V), APInt::getLowBitsSet(2 * Run, Run)));
}

/// Reverses the order of the \p Unit-bit groups by swapping ever larger ones.
static Value *reverseGroups(IRBuilderBase &B, Value *X, unsigned Unit) {
  unsigned Bits = widthOf(X), Padded = PowerOf2Ceil(Bits);
  X = resize(B, X, Padded);
  for (unsigned Run = Unit; Run < Padded; Run *= 2)
    X = B.CreateOr(B.CreateShl(B.CreateAnd(X, stripes(X, Run)), Run),
                   B.CreateAnd(B.CreateLShr(X, Run), stripes(X, Run)));
  return resize(B, Padded == Bits ? X : B.CreateLShr(X, Padded - Bits), Bits);
}

static Value *countBits(IRBuilderBase &B, Intrinsic::ID ID, Value *X) {
  return ID == Intrinsic::ctpop ? B.CreateUnaryIntrinsic(ID, X)
                                : B.CreateBinaryIntrinsic(ID, X, B.getFalse());
}

static Value *countInWord(IRBuilderBase &B, Intrinsic::ID ID, Value *X) {
  if (ID == Intrinsic::cttz)
    return countBits(B, Intrinsic::ctpop,
                     B.CreateAnd(B.CreateNot(X), B.CreateSub(X, like(X, 1))));
  if (ID == Intrinsic::ctlz) {
    for (unsigned Shift = 1; Shift < 32; Shift *= 2)
      X = B.CreateOr(X, B.CreateLShr(X, Shift));
    return countBits(B, Intrinsic::ctpop, B.CreateNot(X));
  }
  for (unsigned Run : {1, 2, 4})
    X = B.CreateAdd(B.CreateAnd(X, stripes(X, Run)),
                    B.CreateAnd(B.CreateLShr(X, Run), stripes(X, Run)));
  return B.CreateLShr(B.CreateMul(X, like(X, 0x01010101)), 24);
}

/// Counts in each 32-bit word. A count of zeros goes on into the next word
/// only if this one is all zeros.
static Value *expandBitCount(IRBuilderBase &B, Intrinsic::ID ID, Value *X) {
  unsigned Bits = widthOf(X), Words = divideCeil(Bits, 32), Padded = 32 * Words;
  if (Bits == 32)
    return countInWord(B, ID, X);
  X = resize(B, X, Padded);
  if (ID == Intrinsic::cttz && Padded != Bits)
    X = B.CreateOr(X, like(X, APInt::getOneBitSet(Padded, Bits)));
  Value *Total = nullptr;
  for (unsigned Step = 0; Step < Words; ++Step) {
    unsigned Index = ID == Intrinsic::cttz ? Words - 1 - Step : Step;
    Value *Word = resize(B, Index ? B.CreateLShr(X, 32 * Index) : X, 32);
    Value *Count = countBits(B, ID, Word);
    if (Total && ID != Intrinsic::ctpop)
      Total = B.CreateSelect(B.CreateIsNull(Word), Total, like(Word, 0));
    Total = Total ? B.CreateAdd(Total, Count) : Count;
  }
  if (ID == Intrinsic::ctlz && Padded != Bits)
    Total = B.CreateSub(Total, like(Total, Padded - Bits));
  return resize(B, Total, Bits);
}

static Value *expandFunnelShift(IRBuilderBase &B, bool Left, Value *High,
                                Value *Low, Value *Count) {
  unsigned Bits = widthOf(High);
  Count = isPowerOf2_32(Bits) ? B.CreateAnd(Count, Bits - 1)
                              : B.CreateURem(Count, like(Count, Bits));
  // The rest is Bits - Count, in two steps unless that is known to be in range.
  Value *Rest = B.CreateSub(like(Count, Bits - 1), Count);
  auto *Known = dyn_cast<ConstantInt>(Count);
  auto ShiftByRest = [&](Instruction::BinaryOps Op, Value *X) {
    if (Known && !Known->isZero())
      return B.CreateBinOp(Op, X, B.CreateAdd(Rest, like(X, 1)));
    return B.CreateBinOp(Op, B.CreateBinOp(Op, X, like(X, 1)), Rest);
  };
  Value *Upper =
      Left ? B.CreateShl(High, Count) : ShiftByRest(Instruction::Shl, High);
  return B.CreateOr(Upper, Left ? ShiftByRest(Instruction::LShr, Low)
                                : B.CreateLShr(Low, Count));
}

/// The wrapped result, and whether it wrapped.
static std::pair<Value *, Value *> checkedOperation(IRBuilderBase &B,
                                                    BinaryOpIntrinsic &Call) {
  Value *X = Call.getLHS(), *Y = Call.getRHS();
  Instruction::BinaryOps Op = Call.getBinaryOp();
  Value *Result = B.CreateBinOp(Op, X, Y);
  if (Op == Instruction::Mul) {
    auto Widen = [&](Value *V) {
      return B.CreateIntCast(
          V, V->getType()->getWithNewBitWidth(2 * widthOf(V)), Call.isSigned());
    };
    Value *WideX = Widen(X), *Exact = B.CreateMul(WideX, Widen(Y));
    return {Result, B.CreateICmpNE(Exact, Widen(Result))};
  }
  bool Adds = Op == Instruction::Add;
  if (!Call.isSigned())
    return {Result, Adds ? B.CreateICmpULT(Result, X) : B.CreateICmpULT(X, Y)};
  Value *Flipped = B.CreateXor(Result, X);
  return {Result, B.CreateIsNeg(
                      B.CreateAnd(Flipped, B.CreateXor(Y, Adds ? Result : X)))};
}

/// The bound that a result goes past: on the side of its first operand \p X.
static Value *saturationBound(IRBuilderBase &B, Value *X, bool IsSigned) {
  unsigned Bits = widthOf(X);
  return IsSigned ? B.CreateXor(B.CreateAShr(X, Bits - 1),
                                like(X, APInt::getSignedMaxValue(Bits)))
                  : Constant::getAllOnesValue(X->getType());
}

static Value *expandChecked(IRBuilderBase &B, BinaryOpIntrinsic &Call) {
  auto [Result, Wrapped] = checkedOperation(B, Call);
  if (isa<SaturatingInst>(Call))
    return B.CreateSelect(
        Wrapped,
        Call.getIntrinsicID() == Intrinsic::usub_sat
            ? like(Result, 0)
            : saturationBound(B, Call.getLHS(), Call.isSigned()),
        Result);
  for (User *U : make_early_inc_range(Call.users()))
    if (auto *Part = dyn_cast<ExtractValueInst>(U))
      Part->replaceAllUsesWith(Part->getIndices()[0] ? Wrapped : Result);
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(Call.getType()), Result, 0), Wrapped,
      1);
}

static Value *expandSaturatingShift(IRBuilderBase &B, bool IsSigned, Value *X,
                                    Value *Count) {
  Value *Result = B.CreateShl(X, Count);
  Value *Back =
      IsSigned ? B.CreateAShr(Result, Count) : B.CreateLShr(Result, Count);
  Value *Fits = B.CreateICmpEQ(Back, X);
  return B.CreateSelect(Fits, Result, saturationBound(B, X, IsSigned));
}

static Value *expandSaturatingCast(IRBuilderBase &B, bool IsSigned, Value *X,
                                   Type *To) {
  unsigned Bits = To->getScalarSizeInBits();
  Value *Result = IsSigned ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To);
  for (bool IsUpper : {false, true}) {
    APSInt Bound = IsUpper ? APSInt::getMaxValue(Bits, !IsSigned)
                           : APSInt::getMinValue(Bits, !IsSigned);
    APFloat Limit(X->getType()->getScalarType()->getFltSemantics());
    Limit.convertFromAPInt(Bound, IsSigned, RoundingMode::TowardZero);
    Value *Past = B.CreateFCmp(IsUpper ? CmpInst::FCMP_OGT : CmpInst::FCMP_OLT,
                               X, ConstantFP::get(X->getType(), Limit));
    Result = B.CreateSelect(Past, like(Result, Bound), Result);
  }
  return B.CreateSelect(B.CreateFCmpUNO(X, X), like(Result, 0), Result);
}

/// Each class is a range of the bits below the sign.
static Value *expandClassTest(IRBuilderBase &B, Value *X, unsigned Classes) {
  const fltSemantics &Format = X->getType()->getScalarType()->getFltSemantics();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Zero = APInt::getZero(widthOf(X));
  const APInt Starts[] = {
      Zero,
      Zero + 1,
      APFloat::getSmallestNormalized(Format).bitcastToAPInt(),
      Infinity,
      Infinity + 1,
      APFloat::getQNaN(Format).bitcastToAPInt(),
      APInt::getSignMask(widthOf(X))};
  constexpr FPClassTest InOrder[] = {fcZero, fcSubnormal, fcNormal,
                                     fcInf,  fcSNan,      fcQNan};
  Value *Bits = bitsOf(B, X), *Magnitude = B.CreateAnd(Bits, ~Starts[6]);
  Value *Result =
      ConstantInt::getFalse(CmpInst::makeCmpResultType(X->getType()));
  for (auto [Index, Class] : enumerate(InOrder)) {
    unsigned Wanted = Classes & Class;
    if (!Wanted)
      continue;
    APInt Start = Starts[Index];
    if (Wanted != Class && (Wanted & fcNegative))
      Start.setSignBit();
    Value *Offset =
        B.CreateSub(Wanted == Class ? Magnitude : Bits, like(Bits, Start));
    Result = B.CreateOr(
        B.CreateICmpULT(Offset, like(Bits, Starts[Index + 1] - Starts[Index])),
        Result);
  }
  return Result;
}

/// Unlike minnum and maxnum, these return NaN, and put -0 below +0.
static Value *expandExtremum(IRBuilderBase &B, bool IsMax, Value *X, Value *Y) {
  Value *XBits = bitsOf(B, X), *YBits = bitsOf(B, Y);
  Value *Tie = B.CreateBitCast(IsMax ? B.CreateAnd(XBits, YBits)
                                     : B.CreateOr(XBits, YBits),
                               X->getType());
  Value *Result = B.CreateSelect(
      IsMax ? B.CreateFCmpOGT(X, Y) : B.CreateFCmpOLT(X, Y), X, Y);
  Result = B.CreateSelect(B.CreateFCmpOEQ(X, Y), Tie, Result);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), X, Result);
}

static Value *expandReduction(IRBuilderBase &B, IntrinsicInst &Call) {
  using namespace Intrinsic;
  static constexpr struct {
    ID Reduction;
    unsigned Opcode;
    ID Step;
  } Table[] = {{vector_reduce_add, Instruction::Add, not_intrinsic},
               {vector_reduce_mul, Instruction::Mul, not_intrinsic},
               {vector_reduce_and, Instruction::And, not_intrinsic},
               {vector_reduce_or, Instruction::Or, not_intrinsic},
               {vector_reduce_xor, Instruction::Xor, not_intrinsic},
               {vector_reduce_fadd, Instruction::FAdd, not_intrinsic},
               {vector_reduce_fmul, Instruction::FMul, not_intrinsic},
               {vector_reduce_smax, 0, smax},
               {vector_reduce_smin, 0, smin},
               {vector_reduce_umax, 0, umax},
               {vector_reduce_umin, 0, umin},
               {vector_reduce_fmax, 0, Intrinsic::maxnum},
               {vector_reduce_fmin, 0, Intrinsic::minnum},
               {vector_reduce_fmaximum, 0, Intrinsic::maximum},
               {vector_reduce_fminimum, 0, Intrinsic::minimum}};
  const auto *Row = find_if(Table, [&](const auto &Each) {
    return Each.Reduction == Call.getIntrinsicID();
  });
  if (Row == std::end(Table))
    return nullptr;
  Value *Vector = Call.getArgOperand(Call.arg_size() - 1);
  Value *Total = Call.arg_size() == 2 ? Call.getArgOperand(0) : nullptr;
  for (unsigned Index :
       seq(cast<FixedVectorType>(Vector->getType())->getNumElements())) {
    Value *Lane = B.CreateExtractElement(Vector, B.getInt32(Index));
    Total = !Total        ? Lane
            : Row->Opcode ? B.CreateBinOp(Instruction::BinaryOps(Row->Opcode),
                                          Total, Lane)
                          : B.CreateBinaryIntrinsic(Row->Step, Total, Lane);
  }
  return Total;
}

static Value *expand(IRBuilderBase &B, IntrinsicInst &Call) {
  using namespace Intrinsic;
  auto Operand = [&](unsigned Index) {
    return Index < Call.arg_size() ? Call.getArgOperand(Index) : nullptr;
  };
  Value *X = Operand(0), *Y = Operand(1), *Z = Operand(2);
  Type *Ty = Call.getType();
  if (auto *Checked = dyn_cast<BinaryOpIntrinsic>(&Call))
    return expandChecked(B, *Checked);
  if (auto *Extremum = dyn_cast<MinMaxIntrinsic>(&Call))
    return B.CreateSelect(B.CreateICmp(Extremum->getPredicate(), X, Y), X, Y);

  switch (ID Which = Call.getIntrinsicID()) {
  case assume:
  case lifetime_start:
  case lifetime_end:
  case invariant_end:
  case experimental_noalias_scope_decl:
  case donothing:
  case sideeffect:
  case var_annotation:
  case prefetch:
  case is_constant:
    return B.getFalse();
  case invariant_start:
    return PoisonValue::get(Ty);
  case objectsize:
    return lowerObjectSizeCall(&Call, Call.getDataLayout(), nullptr, true);
  case expect:
  case expect_with_probability:
  case annotation:
  case ptr_annotation:
  case launder_invariant_group:
  case strip_invariant_group:
  case arithmetic_fence:
  case Intrinsic::canonicalize:
    return X;
  case ptrmask: {
    Value *Cleared =
        B.CreateAnd(B.CreateNot(Y), B.CreatePtrToInt(X, Y->getType()));
    return B.CreatePtrAdd(X, B.CreateNeg(Cleared));
  }
  case Intrinsic::abs: {
    Value *Negated = B.CreateNeg(X);
    return B.CreateSelect(B.CreateIsNeg(X), Negated, X);
  }
  case scmp:
  case ucmp: {
    auto Less = Which == scmp ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
    Value *Above = B.CreateZExt(B.CreateICmp(Less, Y, X), Ty);
    return B.CreateSelect(B.CreateICmp(Less, X, Y),
                          Constant::getAllOnesValue(Ty), Above);
  }
  case sshl_sat:
  case ushl_sat:
    return expandSaturatingShift(B, Which == sshl_sat, X, Y);
  case fshl:
  case fshr:
    return expandFunnelShift(B, Which == fshl, X, Y, Z);
  case bswap:
  case bitreverse:
    return reverseGroups(B, X, Which == bswap ? 8 : 1);
  case ctpop:
  case ctlz:
  case cttz:
    return expandBitCount(B, Which, X);
  case Intrinsic::fabs:
  case Intrinsic::copysign: {
    APInt Sign = APInt::getSignMask(widthOf(X));
    Value *Bits = B.CreateAnd(bitsOf(B, X), ~Sign);
    return B.CreateBitCast(
        Y ? B.CreateOr(Bits, B.CreateAnd(bitsOf(B, Y), Sign)) : Bits, Ty);
  }
  case fmuladd:
    return B.CreateFAdd(B.CreateFMul(X, Y), Z);
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return expandExtremum(B, Which == Intrinsic::maximum, X, Y);
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
    return B.CreateUnaryIntrinsic(Intrinsic::roundeven, X);
  case is_fpclass:
    return expandClassTest(B, X, cast<ConstantInt>(Y)->getZExtValue());
  case fptosi_sat:
  case fptoui_sat:
    return expandSaturatingCast(B, Which == fptosi_sat, X, Ty);
  default:
    return expandReduction(B, Call);
  }
}

bool kernelcc::expandIntrinsics(Function &F, const IntrinsicFilter &Keep) {
  bool Changed =
      rewriteInstructions(F, [&](IRBuilderBase &B, Instruction &I) -> Value * {
        auto *Call = dyn_cast<IntrinsicInst>(&I);
        return Call && !Keep(*Call) ? expand(B, *Call) : nullptr;
      });
  if (Changed)
    eraseDeadCode(F);
  return Changed;
}

PreservedAnalyses ExpandIntrinsicsPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  return expandIntrinsics(F, Keep) ? PreservedAnalyses::none()
                                   : PreservedAnalyses::all();
}
