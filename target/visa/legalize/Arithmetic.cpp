#include "passes/legalize/Rewriter.h"
#include "target/visa/legalize/Passes.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/DivisionByConstantInfo.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {

bool isNative(const IntrinsicInst &Call, const TargetDescription &T) {
  unsigned Bits = Call.getType()->getScalarSizeInBits();
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fabs:
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::sqrt:
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    return true;
  case Intrinsic::abs:
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax:
    return Bits == 8 || Bits == 16 || Bits == 32;
  case Intrinsic::sadd_sat:
  case Intrinsic::uadd_sat:
  case Intrinsic::ssub_sat:
  case Intrinsic::usub_sat:
    return Bits == 16 || Bits == 32;
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return Bits == 32 && T.Visa.has("rol") &&
           Call.getArgOperand(0) == Call.getArgOperand(1);
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::ctpop:
  case Intrinsic::bitreverse:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return Bits == 32;
  default:
    return false;
  }
}

/// Float and i32, with the lanes of \p V if it is one of ESIMD's vectors.
static Type *floatLike(const Value *V) {
  return V->getType()->getWithNewType(Type::getFloatTy(V->getContext()));
}
static Type *intLike(const Value *V) {
  return V->getType()->getWithNewType(Type::getInt32Ty(V->getContext()));
}

static Value *reciprocal(IRBuilderBase &B, Value *V) {
  return createPrimitive(B, Primitive::HardwareReciprocal, floatLike(V), V);
}

/// The reciprocal of a very large or small divisor is no normal number. So both
/// sides are scaled by a power of two near the divisor's inverse square root,
/// which keeps the dividend between its own value and the quotient.
static Value *divideScaled(IRBuilderBase &B, Value *Dividend, Value *Divisor) {
  Value *Exponent = B.CreateAnd(
      B.CreateNot(B.CreateBitCast(Divisor, intLike(Divisor))), 0x7f000000);
  Value *Scale = B.CreateBitCast(
      createPrimitive(
          B, Primitive::VisaAverage, intLike(Divisor),
          {Exponent, ConstantInt::get(intLike(Divisor), 0x3f000000)}),
      floatLike(Divisor));
  Value *Inverse = reciprocal(B, B.CreateFMul(Divisor, Scale));
  return B.CreateFMul(
      match(Dividend, m_FPOne()) ? Scale : B.CreateFMul(Dividend, Scale),
      Inverse);
}

static Value *divideFloats(IRBuilderBase &B, Instruction &I, bool IsRough) {
  Value *Dividend = B.CreateFPExt(I.getOperand(0), floatLike(&I));
  Value *Divisor = B.CreateFPExt(I.getOperand(1), floatLike(&I));
  Value *Inverse = nullptr;
  if (const APFloat *Fixed = nullptr;
      match(Divisor, m_APFloat(Fixed)) && (APFloat(1.0f) / *Fixed).isNormal())
    Inverse = ConstantFP::get(floatLike(&I), APFloat(1.0f) / *Fixed);
  else if (IsRough || I.getType()->getScalarType()->isHalfTy() ||
           isa<SIToFPInst, UIToFPInst>(Divisor))
    Inverse = reciprocal(B, Divisor);
  else
    return divideScaled(B, Dividend, Divisor);
  return B.CreateFPTrunc(
      match(Dividend, m_FPOne()) ? Inverse : B.CreateFMul(Dividend, Inverse),
      I.getType());
}

/// Adding 2^52 leaves no bits for a fraction.
static Value *roundDouble(IRBuilderBase &B, IntrinsicInst &Call) {
  Value *X = Call.getArgOperand(0);
  auto Real = [&](double V) { return ConstantFP::get(X->getType(), V); };
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *Rounded = B.CreateFSub(B.CreateFAdd(Size, Real(0x1p52)), Real(0x1p52));
  auto Step = [&](Value *IsPast, Value *From, double By) {
    return B.CreateSelect(IsPast, B.CreateFAdd(From, Real(By)), From);
  };
  if (Call.getIntrinsicID() == Intrinsic::trunc)
    Rounded = Step(B.CreateFCmpOGT(Rounded, Size), Rounded, -1);
  Rounded = B.CreateCopySign(Rounded, X);
  if (Call.getIntrinsicID() == Intrinsic::floor)
    Rounded = Step(B.CreateFCmpOGT(Rounded, X), Rounded, -1);
  if (Call.getIntrinsicID() == Intrinsic::ceil)
    Rounded =
        B.CreateCopySign(Step(B.CreateFCmpOLT(Rounded, X), Rounded, 1), X);
  return B.CreateSelect(B.CreateFCmpOLT(Size, Real(0x1p52)), Rounded, X);
}

/// The way is through float. Rounding to odd there leaves the second rounding
/// what it needs to be right.
static Value *doubleToHalf(IRBuilderBase &B, Value *X) {
  Value *Nearest = B.CreateFPTrunc(X, floatLike(X));
  Value *Back = B.CreateUnaryIntrinsic(Intrinsic::fabs,
                                       B.CreateFPExt(Nearest, X->getType()));
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *Bits = B.CreateBitCast(Nearest, intLike(X));
  Bits =
      B.CreateAdd(Bits, B.CreateSExt(B.CreateFCmpOGT(Back, Size), intLike(X)));
  Bits =
      B.CreateOr(Bits, B.CreateZExt(B.CreateFCmpONE(Back, Size), intLike(X)));
  return B.CreateFPTrunc(B.CreateBitCast(Bits, floatLike(X)),
                         X->getType()->getWithNewType(B.getHalfTy()));
}

static Value *expandIntrinsic(IRBuilderBase &B, IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  Type *Ty = Call.getType();
  bool Rounds = is_contained({Intrinsic::floor, Intrinsic::ceil,
                              Intrinsic::trunc, Intrinsic::rint,
                              Intrinsic::nearbyint, Intrinsic::roundeven},
                             ID);
  if (Ty->getScalarType()->isDoubleTy())
    return Rounds ? roundDouble(B, Call) : nullptr;
  if (ID != Intrinsic::sqrt && !(Rounds && Ty->getScalarType()->isHalfTy()))
    return nullptr;
  Value *X = B.CreateFPExt(Call.getArgOperand(0), floatLike(&Call));
  return B.CreateFPTrunc(
      Rounds ? B.CreateUnaryIntrinsic(ID, X)
             : createPrimitive(B, Primitive::HardwareSqrt, floatLike(&Call), X),
      Ty);
}

static Value *highProduct(IRBuilderBase &B, Value *X, Value *Y,
                          bool IsSigned = false) {
  return createPrimitive(
      B, IsSigned ? Primitive::MulHighSigned : Primitive::MulHighUnsigned,
      intLike(X), {X, Y});
}

static Value *divideByConstant(IRBuilderBase &B, Value *X, const APInt &Divisor,
                               bool IsSigned) {
  auto Shift = [&](Value *V, unsigned By) {
    return !By ? V : IsSigned ? B.CreateAShr(V, By) : B.CreateLShr(V, By);
  };
  if (Divisor.isPowerOf2() && !(IsSigned && Divisor.isNegative())) {
    if (IsSigned)
      X = B.CreateAdd(X, B.CreateAnd(Shift(X, 31), Divisor - 1));
    return Shift(X, Divisor.logBase2());
  }
  if (!IsSigned) {
    auto Magic = UnsignedDivisionByConstantInfo::get(Divisor);
    Value *Q = highProduct(B, Shift(X, Magic.PreShift),
                           ConstantInt::get(X->getType(), Magic.Magic));
    if (Magic.IsAdd)
      Q = B.CreateAdd(Shift(B.CreateSub(X, Q), 1), Q);
    return Shift(Q, Magic.PostShift);
  }
  if (Divisor.isAllOnes())
    return B.CreateNeg(X);
  auto Magic = SignedDivisionByConstantInfo::get(Divisor);
  Value *Q =
      highProduct(B, X, ConstantInt::get(X->getType(), Magic.Magic), true);
  if (Divisor.isNegative() != Magic.Magic.isNegative())
    Q = Divisor.isNegative() ? B.CreateSub(Q, X) : B.CreateAdd(Q, X);
  Q = Shift(Q, Magic.ShiftAmount);
  return B.CreateSub(Q, Shift(Q, 31));
}

/// Starts from an estimate of 2^32 / Y that is low even if the reciprocal is a
/// few units high. After a Newton step the quotient is at most 2 short.
static Value *divideByReciprocal(IRBuilderBase &B, Value *X, Value *Y) {
  Value *Estimate = B.CreateFMul(reciprocal(B, B.CreateUIToFP(Y, floatLike(X))),
                                 ConstantFP::get(floatLike(X), 0x1p32 - 2048));
  Value *Inverse =
      B.CreateIntrinsic(intLike(X), Intrinsic::fptoui_sat, Estimate);
  Inverse = B.CreateAdd(
      Inverse, highProduct(B, Inverse, B.CreateMul(B.CreateNeg(Y), Inverse)));
  Value *Quotient = highProduct(B, X, Inverse);
  Value *Rest = B.CreateSub(X, B.CreateMul(Quotient, Y));
  Value *Once = B.CreateICmpUGE(Rest, Y);
  Rest = B.CreateSelect(Once, B.CreateSub(Rest, Y), Rest);
  Quotient = B.CreateAdd(Quotient, B.CreateZExt(Once, intLike(X)));
  return B.CreateAdd(Quotient,
                     B.CreateZExt(B.CreateICmpUGE(Rest, Y), intLike(X)));
}

static Value *divideWithoutInstruction(IRBuilderBase &B, Value *X, Value *Y,
                                       bool IsSigned) {
  if (!IsSigned)
    return divideByReciprocal(B, X, Y);
  Value *Sign = B.CreateAShr(B.CreateXor(X, Y), 31);
  X = B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse());
  Y = B.CreateBinaryIntrinsic(Intrinsic::abs, Y, B.getFalse());
  return B.CreateSub(B.CreateXor(divideByReciprocal(B, X, Y), Sign), Sign);
}

static bool isRemainder(const Instruction &I) {
  return I.getOpcode() == Instruction::SRem ||
         I.getOpcode() == Instruction::URem;
}

static Value *divideIntegers(IRBuilderBase &B, Instruction &I,
                             const VisaFigures &Figures) {
  bool IsSigned =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  const APInt *Fixed = nullptr;
  bool IsByConstant =
      match(I.getOperand(1), m_APInt(Fixed)) && !Fixed->isZero();
  if (I.getType()->isIntegerTy(64) || (I.getType()->isIntOrIntVectorTy(32) &&
                                       !IsByConstant && Figures.has("div")))
    return nullptr;
  Value *X = B.CreateIntCast(I.getOperand(0), intLike(&I), IsSigned);
  Value *Y = B.CreateIntCast(I.getOperand(1), intLike(&I), IsSigned);
  Value *Quotient =
      IsByConstant
          ? divideByConstant(B, X, IsSigned ? Fixed->sext(32) : Fixed->zext(32),
                             IsSigned)
      : !Figures.has("div") ? divideWithoutInstruction(B, X, Y, IsSigned)
      : IsSigned            ? B.CreateSDiv(X, Y)
                            : B.CreateUDiv(X, Y);
  return B.CreateTrunc(isRemainder(I) ? B.CreateSub(X, B.CreateMul(Quotient, Y))
                                      : Quotient,
                       I.getType());
}

/// Flags come from compares of numbers, and from nothing else.
static Value *expandBoolean(IRBuilderBase &B, Instruction &I) {
  if (isa<TruncInst>(I))
    return B.CreateIsNotNull(B.CreateAnd(I.getOperand(0), 1));
  if (isa<FPToSIInst, FPToUIInst>(I))
    return B.CreateFCmpOGE(
        B.CreateUnaryIntrinsic(Intrinsic::fabs, I.getOperand(0)),
        ConstantFP::get(I.getOperand(0)->getType(), 1));
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!Compare || !I.getOperand(0)->getType()->isIntegerTy(1))
    return nullptr;
  Value *Left = B.CreateSExt(I.getOperand(0), B.getInt32Ty());
  return B.CreateICmp(Compare->getPredicate(), Left,
                      B.CreateSExt(I.getOperand(1), B.getInt32Ty()));
}

static Value *expand(IRBuilderBase &B, Instruction &I, const Settings &S) {
  Type *Ty = I.getType();
  B.clearFastMathFlags();
  if (Ty->isIntOrIntVectorTy(1))
    return expandBoolean(B, I);
  if (I.isIntDivRem())
    return divideIntegers(B, I, S.T.Visa);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(B, *Call);
  if (asPrimitive(I) == Primitive::HardwareDivide)
    return divideFloats(B, I, true);
  if (I.getOpcode() == Instruction::FDiv && !Ty->getScalarType()->isDoubleTy())
    return divideFloats(B, I, S.Options.RelaxedMath || I.hasApproxFunc());
  if (isa<FPTruncInst>(I) && Ty->getScalarType()->isHalfTy() &&
      I.getOperand(0)->getType()->getScalarType()->isDoubleTy())
    return doubleToHalf(B, I.getOperand(0));
  return nullptr;
}

void expandArithmetic(Function &F, const Settings &S) {
  // A builder leaves casts between constant vectors unfolded.
  for (Instruction &I : instructions(F))
    for (Use &U : I.operands())
      if (auto *C = dyn_cast<Constant>(U);
          C && isa<ConstantExpr, ConstantVector>(C))
        U.set(ConstantFoldConstant(C, F.getDataLayout()));

  rewriteInstructions(
      F, [&](IRBuilderBase &B, Instruction &I) { return expand(B, I, S); });
  SmallVector<BinaryOperator *> Long;
  for (Instruction &I : instructions(F))
    if (I.isIntDivRem() && I.getType()->isIntegerTy(64))
      Long.push_back(cast<BinaryOperator>(&I));
  for (BinaryOperator *Division : reverse(Long))
    isRemainder(*Division) ? expandRemainder(Division)
                           : expandDivision(Division);
}

} // namespace kernelcc::visa
