#include "target/vulkan/LowerArithmetic.h"
#include "passes/Primitives.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace kernelcc;

/// Vulkan bounds the error of a division only for divisors up to this size.
static constexpr double LargestDivisor = 0x1p126;

static bool isBool(const Value *V) { return V->getType()->isIntegerTy(1); }

static bool isModestDivisor(const Value *V) {
  if (const auto *Literal = dyn_cast<ConstantFP>(V))
    return std::abs(Literal->getValue().convertToFloat()) <= LargestDivisor;
  return isa<SIToFPInst, UIToFPInst, FPExtInst>(V) ||
         asPrimitive(*V) == Primitive::HardwareSqrt;
}

namespace {
/// Each visit gives what replaces the instruction, or null.
class ArithmeticLowering : public InstVisitor<ArithmeticLowering, Value *> {
public:
  explicit ArithmeticLowering(Instruction &I) : B(&I) {}

  Value *visitInstruction(Instruction &) { return nullptr; }
  /// The writer gives undefined operands a fixed value, and Vulkan has no
  /// poison that spreads.
  Value *visitFreezeInst(FreezeInst &Freeze) { return Freeze.getOperand(0); }
  Value *visitCastInst(CastInst &Cast);

  Value *visitFCmpInst(FCmpInst &Compare);
  Value *visitSRem(BinaryOperator &Remainder);
  Value *visitFDiv(BinaryOperator &Division);

  Value *visitIntrinsicInst(IntrinsicInst &Call);
  Value *visitCallInst(CallInst &Call);

private:
  IRBuilder<> B;
};
} // namespace

Value *ArithmeticLowering::visitCastInst(CastInst &Cast) {
  Value *From = Cast.getOperand(0);
  if (isBool(From)) {
    auto Of = [&](bool Bit) {
      return B.CreateCast(Cast.getOpcode(), B.getInt1(Bit), Cast.getDestTy());
    };
    return B.CreateSelect(From, Of(true), Of(false));
  }
  return isBool(&Cast) ? B.CreateIsNotNull(B.CreateAnd(From, 1)) : nullptr;
}

Value *ArithmeticLowering::visitFCmpInst(FCmpInst &Compare) {
  CmpInst::Predicate Test = Compare.getPredicate();
  if (Test == CmpInst::FCMP_TRUE || Test == CmpInst::FCMP_FALSE)
    return B.getInt1(Test == CmpInst::FCMP_TRUE);
  if (Test != CmpInst::FCMP_ORD && Test != CmpInst::FCMP_UNO)
    return nullptr;
  auto IsNan = [&](Value *V) -> Value * {
    if (auto *Literal = dyn_cast<ConstantFP>(V))
      return B.getInt1(Literal->isNaN());
    return createPrimitive(B, Primitive::IsNan, B.getInt1Ty(), V);
  };
  Value *Left = IsNan(Compare.getOperand(0));
  Value *Either = B.CreateOr(Left, IsNan(Compare.getOperand(1)));
  return Test == CmpInst::FCMP_UNO ? Either : B.CreateNot(Either);
}

/// Vulkan leaves OpSRem undefined for negative operands.
Value *ArithmeticLowering::visitSRem(BinaryOperator &Remainder) {
  Value *X = Remainder.getOperand(0), *Y = Remainder.getOperand(1);
  return B.CreateSub(X, B.CreateMul(B.CreateSDiv(X, Y), Y));
}

Value *ArithmeticLowering::visitFDiv(BinaryOperator &Division) {
  Value *X = Division.getOperand(0), *Y = Division.getOperand(1);
  Type *Ty = Division.getType();
  if (Ty->isDoubleTy() || Division.hasApproxFunc())
    return nullptr;
  if (Ty->isHalfTy()) {
    X = B.CreateFPExt(X, B.getFloatTy());
    Y = B.CreateFPExt(Y, B.getFloatTy());
    return B.CreateFPTrunc(B.CreateFDiv(X, Y), Ty);
  }
  if (isModestDivisor(Y))
    return nullptr;
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, Y);
  Value *Scale =
      B.CreateSelect(B.CreateFCmpOGT(Size, ConstantFP::get(Ty, LargestDivisor)),
                     ConstantFP::get(Ty, 0.25), ConstantFP::get(Ty, 1.0));
  X = B.CreateFMul(X, Scale);
  return B.CreateFDiv(X, B.CreateFMul(Y, Scale));
}

/// lavapipe's Trunc and RoundEven take a double to have a float's precision.
static Value *roundDouble(IRBuilder<> &B, Value *X, bool Truncates) {
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X), *Whole;
  if (Truncates) {
    Whole = B.CreateUnaryIntrinsic(Intrinsic::floor, Size);
  } else {
    Constant *NoFraction = ConstantFP::get(X->getType(), 0x1p52);
    Value *Rounded = B.CreateFSub(B.CreateFAdd(Size, NoFraction), NoFraction);
    Whole = B.CreateSelect(B.CreateFCmpOLT(Size, NoFraction), Rounded, Size);
  }
  Constant *Zero = ConstantFP::getZero(X->getType());
  Value *SignedZero = B.CreateFMul(Whole, X);
  Value *Positive = B.CreateSelect(B.CreateFCmpOGT(X, Zero), Whole, SignedZero);
  Value *Negated = B.CreateFNeg(Whole);
  return B.CreateSelect(B.CreateFCmpOLT(X, Zero), Negated, Positive);
}

Value *ArithmeticLowering::visitIntrinsicInst(IntrinsicInst &Call) {
  auto Find = [&](Primitive P) {
    return createPrimitive(B, P, B.getInt32Ty(), Call.getArgOperand(0));
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::ctlz:
    return B.CreateSub(B.getInt32(31), Find(Primitive::HighestBit));
  case Intrinsic::cttz:
    return B.CreateBinaryIntrinsic(Intrinsic::umin, Find(Primitive::LowestBit),
                                   B.getInt32(32));
  case Intrinsic::trunc:
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    if (!Call.getType()->isDoubleTy())
      return nullptr;
    return roundDouble(B, Call.getArgOperand(0),
                       Call.getIntrinsicID() == Intrinsic::trunc);
  default:
    return nullptr;
  }
}

Value *ArithmeticLowering::visitCallInst(CallInst &Call) {
  if (asPrimitive(Call) != Primitive::HardwareReciprocal)
    return nullptr;
  return createPrimitive(
      B, Primitive::HardwareDivide, Call.getType(),
      {ConstantFP::get(Call.getType(), 1.0), Call.getArgOperand(0)});
}

PreservedAnalyses LowerArithmeticPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (Value *Lowered = ArithmeticLowering(I).visit(I)) {
      I.replaceAllUsesWith(Lowered);
      I.eraseFromParent();
    }
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
