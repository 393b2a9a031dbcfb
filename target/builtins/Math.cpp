//===----------------------------------------------------------------------===//
// Maths functions that take more than a few operations. Each lane becomes
// either a call of a library routine or, where the target's figures or the
// user allow it, hardware instructions. Halves are computed as floats.
//===----------------------------------------------------------------------===//

#include "target/builtins/Math.h"
#include "target/builtins/BuiltinTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

/// Computes one lane, whose floating-point operands are floats or doubles.
using Scalar = std::function<Value *(BuiltinCall &, Values)>;

// OpenCL's bounds for the functions that hardware may meet by itself.
static constexpr unsigned SqrtUlps = 3, RsqrtUlps = 2, Exp2Ulps = 3,
                          Log2Ulps = 3;

static Value *mapPromoted(BuiltinCall &C, Values Operands,
                          function_ref<Value *(Values)> Lane) {
  SmallVector<Value *, 3> Promoted;
  for (Value *Operand : Operands)
    Promoted.push_back(C.promoteHalf(Operand));
  return C.mapLanes(Promoted, Lane);
}

static Lowering perLane(Scalar Compute) {
  return [=](BuiltinCall &C) {
    Value *Result =
        mapPromoted(C, C.Args, [&](Values X) { return Compute(C, X); });
    return Result->getType()->isFPOrFPVectorTy()
               ? C.CreateFPTrunc(Result, C.typeOf(0))
               : Result;
  };
}

static Scalar routine(StringRef Name) {
  return [=](BuiltinCall &C, Values X) {
    return C.library(Name, X[0]->getType(), X);
  };
}

static bool isHalf(const BuiltinCall &C) {
  return C.typeOf(0)->getScalarType()->isHalfTy();
}

static bool isRelaxed(const BuiltinCall &C, Value *X) {
  return C.Options.RelaxedMath && X->getType()->isFloatTy();
}

//===-- Hardware instructions ---------------------------------------------===//

static Value *hardware(BuiltinCall &C, Primitive P, Values X) {
  return C.primitive(P, C.getFloatTy(), X);
}

static Scalar instruction(Primitive P) {
  return [=](BuiltinCall &C, Values X) { return hardware(C, P, X); };
}

static Scalar nativeExp(double Log2OfBase) {
  return [=](BuiltinCall &C, Values X) {
    return hardware(C, Primitive::HardwareExp2,
                    C.CreateFMul(X[0], floatLike(X[0], Log2OfBase)));
  };
}

static Scalar nativeLog(double LogOf2) {
  return [=](BuiltinCall &C, Values X) {
    return C.CreateFMul(hardware(C, Primitive::HardwareLog2, X),
                        floatLike(X[0], LogOf2));
  };
}

static Value *nativePowr(BuiltinCall &C, Values X) {
  Value *Log = hardware(C, Primitive::HardwareLog2, X[0]);
  return hardware(C, Primitive::HardwareExp2, C.CreateFMul(Log, X[1]));
}

/// A negative base gives the sign that an integer exponent would.
static Value *relaxedPow(BuiltinCall &C, Values X) {
  Value *Size = nativePowr(C, {C.intrinsic(Intrinsic::fabs, X[0]), X[1]});
  Value *Half = C.CreateFMul(X[1], floatLike(X[1], 0.5));
  Value *IsOdd = C.CreateFCmpONE(C.intrinsic(Intrinsic::trunc, Half), Half);
  Value *Signed = C.intrinsic(Intrinsic::copysign, {Size, X[0]});
  Value *Power = C.CreateSelect(IsOdd, Signed, Size);
  return C.CreateSelect(C.CreateFCmpOEQ(X[1], floatLike(X[1], 0)),
                        floatLike(X[0], 1), Power);
}

static Value *nativeTan(BuiltinCall &C, Values X) {
  return hardware(C, Primitive::HardwareDivide,
                  {hardware(C, Primitive::HardwareSin, X),
                   hardware(C, Primitive::HardwareCos, X)});
}

//===-- Choosing between hardware and library -----------------------------===//

static Scalar choose(Scalar Relaxed, Scalar Accurate) {
  return [=](BuiltinCall &C, Values X) {
    return isRelaxed(C, X[0]) ? Relaxed(C, X) : Accurate(C, X);
  };
}

/// The routine, unless the instruction is good enough on this target.
static Scalar byFigure(StringRef Name, Primitive P,
                       unsigned MathFigures::*Figure, unsigned BoundUlps) {
  return [=](BuiltinCall &C, Values X) {
    if (X[0]->getType()->isFloatTy() && C.Target.Math.*Figure <= BoundUlps)
      return hardware(C, P, X);
    return routine(Name)(C, X);
  };
}

Value *builtins::squareRoot(BuiltinCall &C, Value *X) {
  if (X->getType()->isDoubleTy())
    return C.intrinsic(Intrinsic::sqrt, X);
  if (isRelaxed(C, X) || C.Target.Math.SqrtUlps <= SqrtUlps)
    return hardware(C, Primitive::HardwareSqrt, X);
  return routine("sqrt")(C, X);
}

Value *builtins::reciprocalRoot(BuiltinCall &C, Value *X) {
  if (X->getType()->isDoubleTy())
    return C.CreateFDiv(floatLike(X, 1), squareRoot(C, X));
  if (isRelaxed(C, X) || C.Target.Math.RsqrtUlps <= RsqrtUlps)
    return hardware(C, Primitive::HardwareRsqrt, X);
  return routine("rsqrt")(C, X);
}

static Value *sqrtLane(BuiltinCall &C, Values X) {
  bool MustRound = isHalf(C) || C.Options.RoundedDivideSqrt;
  if (MustRound && X[0]->getType()->isFloatTy() && !isRelaxed(C, X[0]))
    return routine("rounded_sqrt")(C, X);
  return squareRoot(C, X[0]);
}

/// Multiplies out a small constant exponent, which stays inside pow's bound.
static Scalar unrollingPowers(Scalar General) {
  constexpr int64_t MaxFactors = 4;
  return [=](BuiltinCall &C, Values X) {
    Value *Exponent = X[1];
    for (int64_t Factors : seq_inclusive<int64_t>(1, MaxFactors)) {
      if (Exponent != (Exponent->getType()->isIntegerTy()
                           ? intLike(Exponent, Factors)
                           : floatLike(Exponent, Factors)))
        continue;
      Value *Product = X[0];
      while (--Factors)
        Product = C.CreateFMul(Product, X[0]);
      return Product;
    }
    return General(C, X);
  };
}

static Value *fusedMultiplyAdd(BuiltinCall &C) {
  if (C.Target.Math.FusedMultiplyAdd)
    return C.intrinsic(Intrinsic::fma, C.Args);
  if (C.Options.RelaxedMath)
    return C.intrinsic(Intrinsic::fmuladd, C.Args);
  return perLane(routine(isHalf(C) ? "fma_of_halves" : "fma"))(C);
}

//===-- Functions with two results ----------------------------------------===//

/// Stores the second of two results through the last argument.
static Value *deliver(BuiltinCall &C, Value *First, Value *Second) {
  Type *Stored = C.pointee(C.Args.size() - 1);
  C.CreateStore(Stored->isIntOrIntVectorTy() ? C.CreateFPToSI(Second, Stored)
                                             : C.CreateFPTrunc(Second, Stored),
                C.Args.back());
  return C.CreateFPTrunc(First, C.typeOf(0));
}

/// \p Compute returns both results of a lane in one vector.
static Lowering perLanePair(Scalar Compute) {
  return [=](BuiltinCall &C) {
    SmallVector<Value *, 16> Seconds;
    Value *Firsts = mapPromoted(C, Values(C.Args).drop_back(), [&](Values X) {
      Value *Pair = Compute(C, X);
      Seconds.push_back(C.lane(Pair, 1));
      return C.lane(Pair, 0);
    });
    return deliver(C, Firsts, C.join(Seconds));
  };
}

static Scalar pairRoutine(StringRef Name) {
  return [=](BuiltinCall &C, Values X) {
    return C.library(Name, FixedVectorType::get(X[0]->getType(), 2), X);
  };
}

static Value *nativeSinCos(BuiltinCall &C, Values X) {
  return C.join({hardware(C, Primitive::HardwareSin, X),
                 hardware(C, Primitive::HardwareCos, X)});
}

//===-- The table ---------------------------------------------------------===//

/// Adds NAME, native_NAME and half_NAME. The half_ forms have a relative bound,
/// which instructions with an absolute one miss near their zeros.
static void addWithNative(BuiltinTable &Table, StringRef Name, StringRef Shape,
                          Scalar Native, Scalar Accurate,
                          bool NativeSuitsHalf) {
  Lowering Fast = perLane([=](BuiltinCall &C, Values X) {
    return X[0]->getType()->isFloatTy() ? Native(C, X) : Accurate(C, X);
  });
  Lowering Full = perLane(choose(Native, Accurate));
  Table.add(Name, Shape, Full);
  Table.add("native_" + Name, Shape, Fast);
  Table.add("half_" + Name, Shape, NativeSuitsHalf ? Fast : Full);
}

static void addHardwareFunctions(BuiltinTable &Table) {
  auto AddRelative = [&](StringRef Name, Scalar Native, Scalar Accurate) {
    addWithNative(Table, Name, "F", Native, Accurate, true);
  };
  auto AddAbsolute = [&](StringRef Name, Scalar Native, Scalar Accurate) {
    addWithNative(Table, Name, "F", Native, Accurate, false);
  };
  AddRelative("sqrt", instruction(Primitive::HardwareSqrt), sqrtLane);
  AddRelative("rsqrt", instruction(Primitive::HardwareRsqrt),
              [](BuiltinCall &C, Values X) { return reciprocalRoot(C, X[0]); });
  AddRelative("exp", nativeExp(numbers::log2e), routine("exp"));
  AddRelative("exp10", nativeExp(numbers::ln10 / numbers::ln2),
              routine("exp10"));
  AddRelative("exp2", instruction(Primitive::HardwareExp2),
              byFigure("exp2", Primitive::HardwareExp2, &MathFigures::Exp2Ulps,
                       Exp2Ulps));
  AddAbsolute("log", nativeLog(numbers::ln2), routine("log"));
  AddAbsolute("log10", nativeLog(numbers::ln2 / numbers::ln10),
              routine("log10"));
  AddAbsolute("log2", instruction(Primitive::HardwareLog2),
              byFigure("log2", Primitive::HardwareLog2, &MathFigures::Log2Ulps,
                       Log2Ulps));
  AddAbsolute("sin", instruction(Primitive::HardwareSin), routine("sin"));
  AddAbsolute("cos", instruction(Primitive::HardwareCos), routine("cos"));
  AddAbsolute("tan", nativeTan, routine("tan"));
  addWithNative(Table, "powr", "FF", nativePowr, routine("powr"), false);

  for (StringRef Prefix : {"native_", "half_"}) {
    Table.add(Prefix + "recip", "F",
              perLane(instruction(Primitive::HardwareReciprocal)));
    Table.add(Prefix + "divide", "FF",
              perLane(instruction(Primitive::HardwareDivide)));
  }
}

void builtins::addMathBuiltins(BuiltinTable &Table) {
  addHardwareFunctions(Table);
  for (StringRef Name : {"acos", "acosh", "acospi", "asin",   "asinh", "asinpi",
                         "atan", "atanh", "atanpi", "cbrt",   "cosh",  "cospi",
                         "erf",  "erfc",  "expm1",  "lgamma", "log1p", "logb",
                         "sinh", "sinpi", "tanh",   "tanpi",  "tgamma"})
    Table.add(Name, "F", perLane(routine(Name)));
  for (StringRef Name : {"atan2", "atan2pi", "fmod", "hypot", "remainder"})
    Table.add(Name, "FF", perLane(routine(Name)));
  for (StringRef Name : {"ldexp", "rootn"})
    Table.add(Name, "Fi", perLane(routine(Name)));
  Table.add("pow", "FF",
            perLane(unrollingPowers(choose(relaxedPow, routine("pow")))));
  Table.add("pown", "Fi", perLane(unrollingPowers(routine("pown"))));
  Table.add("ilogb", "F", perLane([](BuiltinCall &C, Values X) {
              return C.library("ilogb", C.getInt32Ty(), X);
            }));
  Table.add("fma", "FFF", fusedMultiplyAdd);

  Table.add("frexp", "Fp", perLanePair(pairRoutine("frexp")));
  Table.add("lgamma_r", "Fp", perLanePair(pairRoutine("lgamma_r")));
  Table.add("remquo", "FFp", perLanePair(pairRoutine("remquo")));
  Table.add("sincos", "Fp",
            perLanePair(choose(nativeSinCos, pairRoutine("sincos"))));
}
