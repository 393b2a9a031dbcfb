//===----------------------------------------------------------------------===//
// Geometric functions.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"
#include "target/builtins/Math.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static Value *dot(BuiltinCall &C, Value *X, Value *Y) {
  Value *Sum = nullptr;
  for (unsigned Index : seq(laneCount(X->getType()))) {
    Value *Left = C.lane(X, Index), *Right = C.lane(Y, Index);
    Sum = Sum ? C.intrinsic(Intrinsic::fmuladd, {Left, Right, Sum})
              : C.CreateFMul(Left, Right);
  }
  return Sum;
}

static Value *cross(BuiltinCall &C) {
  if (laneCount(C.typeOf(0)) < 3)
    return nullptr;
  SmallVector<Value *, 4> Lanes;
  for (unsigned Index : seq(3u)) {
    auto Factor = [&](unsigned Arg, unsigned Ahead) {
      return C.lane(C.Args[Arg], (Index + Ahead) % 3);
    };
    Value *Left = Factor(0, 2), *Right = Factor(1, 1);
    Value *Negative = C.CreateFNeg(C.CreateFMul(Left, Right));
    Lanes.push_back(C.intrinsic(Intrinsic::fmuladd,
                                {Factor(0, 1), Factor(1, 2), Negative}));
  }
  Lanes.resize(laneCount(C.typeOf(0)), floatLike(Lanes[0], 0));
  return C.join(Lanes);
}

static Value *scale(BuiltinCall &C, Value *X, Value *Factor) {
  if (X->getType()->isVectorTy())
    Factor = C.CreateVectorSplat(laneCount(X->getType()), Factor);
  return C.CreateFMul(X, Factor);
}

/// A power of two that keeps the squares of a vector in range, or with
/// \p Sign -1 its inverse, given their plain \p Sum.
static Value *rangeFactor(BuiltinCall &C, Value *Sum, int Sign) {
  bool IsFloat = Sum->getType()->isFloatTy();
  int Limit = IsFloat ? 100 : 900, Shift = Sign * (IsFloat ? 100 : 650);
  auto Power = [&](int Exponent) {
    return floatLike(Sum, std::ldexp(1.0, Exponent));
  };
  Value *Factor = C.CreateSelect(C.CreateFCmpOLT(Sum, Power(-Limit)),
                                 Power(Shift), Power(0));
  return C.CreateSelect(C.CreateFCmpOGT(Sum, Power(Limit)), Power(-Shift),
                        Factor);
}

static Value *length(BuiltinCall &C, Value *X) {
  if (!X->getType()->isVectorTy())
    return C.intrinsic(Intrinsic::fabs, X);
  Value *Sum = dot(C, X, X);
  if (C.Options.RelaxedMath || C.resultType()->isHalfTy())
    return squareRoot(C, Sum);
  X = scale(C, X, rangeFactor(C, Sum, 1));
  Value *Scaled = squareRoot(C, dot(C, X, X));
  return C.CreateFMul(Scaled, rangeFactor(C, Sum, -1));
}

static Value *fastLength(BuiltinCall &C, Value *X) {
  return C.primitive(Primitive::HardwareSqrt, C.getFloatTy(), dot(C, X, X));
}

/// Scales \p X by \p Root of its squares, but leaves a zero vector as it is.
static Value *unitVector(BuiltinCall &C, Value *X,
                         Value *(*Root)(BuiltinCall &, Value *)) {
  Value *Sum = dot(C, X, X), *Factor = Root(C, Sum);
  Value *IsZero = C.CreateFCmpOEQ(Sum, floatLike(Sum, 0));
  return scale(C, X, C.CreateSelect(IsZero, floatLike(Sum, 1), Factor));
}

static Value *normalize(BuiltinCall &C, Value *X) {
  if (C.Options.RelaxedMath)
    return unitVector(C, X, reciprocalRoot);
  X = scale(C, X, rangeFactor(C, dot(C, X, X), 1));
  // Infinite lanes count as ones, and the others beside them as zeros.
  Value *Sum = dot(C, X, X);
  Value *AnyInfinite = C.CreateFCmpOEQ(Sum, floatLike(Sum, INFINITY));
  Value *IsInfinite =
      C.CreateFCmpOEQ(C.intrinsic(Intrinsic::fabs, X), floatLike(X, INFINITY));
  Value *Limit = C.intrinsic(
      Intrinsic::copysign,
      {C.CreateSelect(IsInfinite, floatLike(X, 1), floatLike(X, 0)), X});
  return unitVector(C, C.CreateSelect(AnyInfinite, Limit, X), reciprocalRoot);
}

static Value *fastNormalize(BuiltinCall &C, Value *X) {
  return unitVector(C, X, [](BuiltinCall &C, Value *Sum) {
    return C.primitive(Primitive::HardwareRsqrt, C.getFloatTy(), Sum);
  });
}

/// Applies \p Function to the argument, or to the difference of two.
static Lowering ofVector(Value *(*Function)(BuiltinCall &, Value *)) {
  return [=](BuiltinCall &C) {
    Value *X = C.promoteHalf(C.Args[0]);
    if (C.Args.size() == 2)
      X = C.CreateFSub(X, C.promoteHalf(C.Args[1]));
    Value *Result = Function(C, X);
    return C.CreateFPTrunc(Result, Result->getType()->getWithNewType(
                                       C.typeOf(0)->getScalarType()));
  };
}

void builtins::addGeometricBuiltins(BuiltinTable &Table) {
  Table.add("dot", "FF",
            [](BuiltinCall &C) { return dot(C, C.Args[0], C.Args[1]); });
  Table.add("cross", "FF", cross);
  Table.add("length", "F", ofVector(length));
  Table.add("distance", "FF", ofVector(length));
  Table.add("normalize", "F", ofVector(normalize));
  Table.add("fast_length", "F", ofVector(fastLength));
  Table.add("fast_distance", "FF", ofVector(fastLength));
  Table.add("fast_normalize", "F", ofVector(fastNormalize));
}
