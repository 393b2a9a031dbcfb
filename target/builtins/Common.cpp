//===----------------------------------------------------------------------===//
// The common functions, and the maths functions that take a few operations on
// whole vectors of any float type.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static Value *absolute(BuiltinCall &C, Value *X) {
  return C.intrinsic(Intrinsic::fabs, X);
}

static Value *withSign(BuiltinCall &C, Value *Size, Value *Sign) {
  return C.intrinsic(Intrinsic::copysign, {Size, Sign});
}

static Value *clamp(BuiltinCall &C, Value *X, Value *Low, Value *High) {
  return C.intrinsic(Intrinsic::minnum,
                     {C.intrinsic(Intrinsic::maxnum, {X, Low}), High});
}

/// The largest value below \p Bound in the type of \p Like.
static Constant *justBelow(Value *Like, double Bound) {
  APFloat Below =
      cast<ConstantFP>(ConstantFP::get(Like->getType()->getScalarType(), Bound))
          ->getValue();
  Below.next(/*nextDown=*/true);
  return ConstantFP::get(Like->getType(), Below);
}

/// Adding a whole half would carry the float just below a half up to one.
static Value *roundAway(BuiltinCall &C) {
  Value *X = C.Args[0];
  return C.intrinsic(Intrinsic::trunc,
                     C.CreateFAdd(X, withSign(C, justBelow(X, 0.5), X)));
}

/// Stores the rounded argument, and returns what is left: zero for infinities.
static Value *splitWhole(BuiltinCall &C, Intrinsic::ID Round) {
  Value *X = C.Args[0], *Whole = C.intrinsic(Round, X);
  C.CreateStore(Whole, C.Args[1]);
  Value *IsWhole = C.CreateFCmpOEQ(X, Whole);
  return C.CreateSelect(IsWhole, floatLike(X, 0), C.CreateFSub(X, Whole));
}

static Value *fraction(BuiltinCall &C) {
  Value *X = C.Args[0], *Part = splitWhole(C, Intrinsic::floor);
  Value *Limit = justBelow(X, 1);
  Part = C.CreateSelect(C.CreateFCmpOGT(Part, Limit), Limit, Part);
  // Only -0 and minus infinity give -0, and only they are their own double.
  Value *KeepsSign = C.CreateFCmpOEQ(C.CreateFAdd(X, X), X);
  return C.CreateSelect(KeepsSign, withSign(C, Part, X), Part);
}

static Value *positiveDifference(BuiltinCall &C) {
  Value *X = C.Args[0], *Y = C.Args[1], *IsBelow = C.CreateFCmpOLE(X, Y);
  return C.CreateSelect(IsBelow, floatLike(X, 0), C.CreateFSub(X, Y));
}

static Value *bySize(BuiltinCall &C, CmpInst::Predicate Wins,
                     Intrinsic::ID Tie) {
  Value *X = C.Args[0], *Y = C.Args[1];
  Value *SizeX = absolute(C, X), *SizeY = absolute(C, Y);
  Value *Result = C.intrinsic(Tie, C.Args);
  Result = C.CreateSelect(C.CreateFCmp(Wins, SizeY, SizeX), Y, Result);
  return C.CreateSelect(C.CreateFCmp(Wins, SizeX, SizeY), X, Result);
}

static Value *nextAfter(BuiltinCall &C) {
  Value *X = C.Args[0], *Y = C.Args[1];
  Value *From = C.bitsOf(X), *To = C.bitsOf(Y);
  // On integers throughout, so that flushing subnormals changes nothing.
  uint64_t SizeMask = maxIntN(From->getType()->getScalarSizeInBits());
  Value *FromSize = C.CreateAnd(From, SizeMask);
  Value *ToSize = C.CreateAnd(To, SizeMask);
  Value *Crosses = C.CreateIsNeg(C.CreateXor(From, To));
  Value *Shrinks = C.CreateOr(Crosses, C.CreateICmpUGT(FromSize, ToSize));
  Value *Next = C.CreateAdd(
      From, C.CreateSelect(Shrinks, intLike(From, -1), intLike(From, 1)));
  Value *Smallest = C.CreateOr(C.CreateXor(To, ToSize), 1);
  Next = C.CreateSelect(C.CreateIsNull(FromSize), Smallest, Next);
  Value *BothZero = C.CreateIsNull(C.CreateOr(FromSize, ToSize));
  Next =
      C.CreateSelect(C.CreateOr(BothZero, C.CreateICmpEQ(From, To)), To, Next);
  Value *IsNaN = C.CreateFCmpUNO(X, Y);
  return C.CreateSelect(IsNaN, ConstantFP::getNaN(X->getType()),
                        C.CreateBitCast(Next, X->getType()));
}

static Value *mix(BuiltinCall &C) {
  Value *Span = C.CreateFSub(C.Args[1], C.Args[0]);
  return C.intrinsic(Intrinsic::fmuladd, {Span, C.Args[2], C.Args[0]});
}

static Value *step(BuiltinCall &C) {
  Value *X = C.Args[1];
  return C.CreateSelect(C.CreateFCmpOLT(X, C.Args[0]), floatLike(X, 0),
                        floatLike(X, 1));
}

static Value *smoothStep(BuiltinCall &C) {
  Value *Past = C.CreateFSub(C.Args[2], C.Args[0]);
  Value *T = C.CreateFDiv(Past, C.CreateFSub(C.Args[1], C.Args[0]));
  T = clamp(C, T, floatLike(T, 0), floatLike(T, 1));
  Value *Slope =
      C.intrinsic(Intrinsic::fmuladd, {T, floatLike(T, -2), floatLike(T, 3)});
  return C.CreateFMul(C.CreateFMul(T, T), Slope);
}

static Value *sign(BuiltinCall &C) {
  Value *X = C.Args[0], *Zero = floatLike(X, 0);
  Value *Size = C.CreateSelect(C.CreateFCmpONE(X, Zero), floatLike(X, 1), Zero);
  Value *Signed = withSign(C, Size, X);
  return C.CreateSelect(C.CreateFCmpORD(X, X), Signed, Zero);
}

/// Adds a function that is no more than its formula, so that the user's
/// fast-math options apply to it.
static void addFormula(BuiltinTable &Table, StringRef Name, StringRef Shape,
                       Lowering Lower) {
  Table.add(Name, Shape, [=](BuiltinCall &C) {
    C.inheritFastMath();
    return Lower(C);
  });
}

static void addFormulas(BuiltinTable &Table) {
  auto AddIntrinsic = [&](StringRef Name, StringRef Shape, Intrinsic::ID ID) {
    addFormula(Table, Name, Shape,
               [=](BuiltinCall &C) { return C.intrinsic(ID, C.Args); });
  };
  AddIntrinsic("ceil", "F", Intrinsic::ceil);
  AddIntrinsic("copysign", "FF", Intrinsic::copysign);
  AddIntrinsic("fabs", "F", Intrinsic::fabs);
  AddIntrinsic("floor", "F", Intrinsic::floor);
  AddIntrinsic("fmax", "FF", Intrinsic::maxnum);
  AddIntrinsic("fmin", "FF", Intrinsic::minnum);
  AddIntrinsic("mad", "FFF", Intrinsic::fmuladd);
  AddIntrinsic("max", "FF", Intrinsic::maxnum);
  AddIntrinsic("min", "FF", Intrinsic::minnum);
  AddIntrinsic("rint", "F", Intrinsic::roundeven);
  AddIntrinsic("trunc", "F", Intrinsic::trunc);

  auto AddScaling = [&](StringRef Name, double Factor) {
    addFormula(Table, Name, "F", [=](BuiltinCall &C) {
      return C.CreateFMul(C.Args[0], floatLike(C.Args[0], Factor));
    });
  };
  AddScaling("degrees", 180 / numbers::pi);
  AddScaling("radians", numbers::pi / 180);

  addFormula(Table, "clamp", "FFF", [](BuiltinCall &C) {
    return clamp(C, C.Args[0], C.Args[1], C.Args[2]);
  });
  addFormula(Table, "fdim", "FF", positiveDifference);
  addFormula(Table, "mix", "FFF", mix);
  addFormula(Table, "sign", "F", sign);
  addFormula(Table, "smoothstep", "FFF", smoothStep);
  addFormula(Table, "step", "FF", step);
}

void builtins::addCommonBuiltins(BuiltinTable &Table) {
  addFormulas(Table);
  Table.add("fract", "Fa", fraction);
  Table.add("maxmag", "FF", [](BuiltinCall &C) {
    return bySize(C, CmpInst::FCMP_OGT, Intrinsic::maxnum);
  });
  Table.add("minmag", "FF", [](BuiltinCall &C) {
    return bySize(C, CmpInst::FCMP_OLT, Intrinsic::minnum);
  });
  Table.add("modf", "Fa", [](BuiltinCall &C) {
    return withSign(C, splitWhole(C, Intrinsic::trunc), C.Args[0]);
  });
  Table.add("nan", "i", [](BuiltinCall &C) {
    Type *Ty = C.resultType();
    return Ty->isFPOrFPVectorTy() ? ConstantFP::getNaN(Ty) : nullptr;
  });
  Table.add("nextafter", "FF", nextAfter);
  Table.add("round", "F", roundAway);
}
