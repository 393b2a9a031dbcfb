//===----------------------------------------------------------------------===//
// The convert_ functions. Hardware only rounds to nearest (or, to integers,
// toward zero), so other modes truncate first and then step away from zero.
//===----------------------------------------------------------------------===//

#include "target/builtins/Conversions.h"
#include "target/builtins/BuiltinTable.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

std::optional<RoundingMode> builtins::parseRounding(StringRef Suffix,
                                                    RoundingMode Default) {
  return StringSwitch<std::optional<RoundingMode>>(Suffix)
      .Case("", Default)
      .Case("_rte", Nearest)
      .Case("_rtz", RoundingMode::TowardZero)
      .Case("_rtp", RoundingMode::TowardPositive)
      .Case("_rtn", RoundingMode::TowardNegative)
      .Default(std::nullopt);
}

Value *builtins::saturateInteger(BuiltinCall &C, Value *V, bool IsSigned,
                                 SourceType To) {
  unsigned FromBits = V->getType()->getScalarSizeInBits();
  unsigned ToBits = To.Data->getScalarSizeInBits();
  if (IsSigned && (!To.IsSigned || ToBits < FromBits))
    V = C.intrinsic(Intrinsic::smax,
                    {V, intLike(V, To.IsSigned ? minIntN(ToBits) : 0)});
  if (unsigned ValueBits = ToBits - To.IsSigned;
      ValueBits < FromBits - IsSigned)
    V = C.intrinsic(IsSigned ? Intrinsic::smin : Intrinsic::umin,
                    {V, intLike(V, maxUIntN(ValueBits))});
  return C.CreateIntCast(V, To.Data, IsSigned);
}

static Value *floatToInteger(BuiltinCall &C, Value *V, SourceType To,
                             bool Saturates, RoundingMode Mode) {
  V = C.promoteHalf(V);
  if (Mode != RoundingMode::TowardZero)
    V = C.intrinsic(Mode == Nearest ? Intrinsic::roundeven
                    : Mode == RoundingMode::TowardPositive ? Intrinsic::ceil
                                                           : Intrinsic::floor,
                    V);
  if (Saturates)
    return C.CreateIntrinsic(To.IsSigned ? Intrinsic::fptosi_sat
                                         : Intrinsic::fptoui_sat,
                             {To.Data, V->getType()}, V);
  return To.IsSigned ? C.CreateFPToSI(V, To.Data) : C.CreateFPToUI(V, To.Data);
}

namespace {
/// A value rounded toward zero, from which any directed rounding follows.
struct Truncated {
  Value *Bits; ///< Of the float, with its sign.
  Value *IsInexact;

  Value *round(BuiltinCall &C, RoundingMode Mode) const {
    if (Mode == RoundingMode::TowardZero)
      return Bits;
    Value *Outward = Mode == RoundingMode::TowardPositive
                         ? C.CreateIsNotNeg(Bits)
                         : C.CreateIsNeg(Bits);
    Value *Step = C.CreateAnd(Outward, IsInexact);
    return C.CreateAdd(Bits, C.CreateZExt(Step, Bits->getType()));
  }
};
} // namespace

/// Truncates \p V, given \p Rounded, a neighbour of it in a narrower type,
/// and \p Back, the same neighbour in the type of \p V.
static Truncated truncateFloat(BuiltinCall &C, Value *V, Value *Rounded,
                               Value *Back) {
  Value *Size = C.intrinsic(Intrinsic::fabs, V);
  Value *Grew = C.CreateFCmpOGT(C.intrinsic(Intrinsic::fabs, Back), Size);
  return {C.CreateSub(Rounded, C.CreateZExt(Grew, Rounded->getType())),
          C.CreateFCmpONE(Back, V)};
}

static Truncated truncateDouble(BuiltinCall &C, Value *V) {
  Value *Rounded = C.CreateFPTrunc(V, floatsLike(V));
  Value *Back = C.CreateFPExt(Rounded, V->getType());
  return truncateFloat(C, V, C.bitsOf(Rounded), Back);
}

static Truncated truncateInteger(BuiltinCall &C, Value *V, bool IsSigned,
                                 Type *To) {
  Value *Size = IsSigned ? C.intrinsic(Intrinsic::abs, {V, C.getFalse()}) : V;
  // The bits that lie more than the float's precision below the leading one.
  Value *Zeros =
      C.intrinsic(Intrinsic::ctlz, {C.CreateOr(Size, 1), C.getFalse()});
  Value *Tail = C.CreateLShr(
      C.CreateLShr(intLike(V, -1), To->getFPMantissaWidth()), Zeros);
  Value *Lost = C.CreateAnd(Size, Tail);
  Value *Kept = C.CreateUIToFP(C.CreateXor(Size, Lost), To);
  if (IsSigned) {
    Value *IsNegative = C.CreateIsNeg(V);
    Kept = C.CreateSelect(IsNegative, C.CreateFNeg(Kept), Kept);
  }
  return {C.bitsOf(Kept), C.CreateIsNotNull(Lost)};
}

Value *builtins::unpackHalf(BuiltinCall &C, Value *Bits) {
  Type *Ty = Bits->getType();
  if (C.Target.Math.HalfConversions)
    return C.CreateFPExt(
        C.CreateBitCast(Bits, Ty->getWithNewType(C.getHalfTy())),
        floatsLike(Bits));
  return C.mapLanes(C.CreateZExt(Bits, Ty->getWithNewBitWidth(32)),
                    [&](Values Word) {
                      return C.library("unpack_half", C.getFloatTy(), Word);
                    });
}

static Value *packHalfNearest(BuiltinCall &C, Value *V) {
  Type *Ty = V->getType();
  if (C.Target.Math.HalfConversions)
    return C.bitsOf(C.CreateFPTrunc(V, Ty->getWithNewType(C.getHalfTy())));
  Value *Words = C.mapLanes(V, [&](Values Lane) {
    return C.library("pack_half", C.getInt32Ty(), Lane);
  });
  return C.CreateTrunc(Words, Ty->getWithNewType(C.getInt16Ty()));
}

Value *builtins::packHalf(BuiltinCall &C, Value *V, RoundingMode Mode) {
  Value *Narrow = V;
  if (V->getType()->getScalarType()->isDoubleTy()) {
    // Rounding to odd leaves the second rounding all that it needs to know.
    Truncated Float = truncateDouble(C, V);
    Value *Odd = C.CreateZExt(Float.IsInexact, Float.Bits->getType());
    Narrow = C.CreateBitCast(C.CreateOr(Float.Bits, Odd), floatsLike(V));
  }
  Value *Rounded = packHalfNearest(C, Narrow);
  if (Mode == Nearest)
    return Rounded;
  Value *Back = C.CreateFPExt(unpackHalf(C, Rounded), V->getType());
  return truncateFloat(C, V, Rounded, Back).round(C, Mode);
}

static Value *floatToFloat(BuiltinCall &C, Value *V, Type *To,
                           RoundingMode Mode) {
  if (To->getScalarSizeInBits() >= V->getType()->getScalarSizeInBits())
    return C.CreateFPExt(V, To);
  if (To->getScalarType()->isHalfTy())
    return C.CreateBitCast(packHalf(C, V, Mode), To);
  if (Mode == Nearest)
    return C.CreateFPTrunc(V, To);
  return C.CreateBitCast(truncateDouble(C, V).round(C, Mode), To);
}

static Value *integerToFloat(BuiltinCall &C, Value *V, Type *To,
                             RoundingMode Mode) {
  // An integer that a float can't hold is far too large for a half.
  if (To->getScalarType()->isHalfTy())
    return floatToFloat(C, integerToFloat(C, V, floatsLike(V), Nearest), To,
                        Mode);
  int Bits = V->getType()->getScalarSizeInBits();
  if (Mode == Nearest || Bits <= To->getFPMantissaWidth())
    return C.isSigned() ? C.CreateSIToFP(V, To) : C.CreateUIToFP(V, To);
  return C.CreateBitCast(truncateInteger(C, V, C.isSigned(), To).round(C, Mode),
                         To);
}

static Value *convert(BuiltinCall &C) {
  StringRef Suffix = C.Suffix;
  Value *V = C.Args[0];
  SourceType To = consumeTypeName(Suffix, C.getContext());
  if (!To.Data || laneCount(To.Data) != laneCount(V->getType()))
    return nullptr;
  bool Saturates = Suffix.consume_front("_sat");
  bool FromFloat = V->getType()->isFPOrFPVectorTy();
  bool ToFloat = To.Data->isFPOrFPVectorTy();
  std::optional<RoundingMode> Mode =
      parseRounding(Suffix, ToFloat ? Nearest : RoundingMode::TowardZero);
  if (!Mode)
    return nullptr;
  if (ToFloat)
    return FromFloat ? floatToFloat(C, V, To.Data, *Mode)
                     : integerToFloat(C, V, To.Data, *Mode);
  if (FromFloat)
    return floatToInteger(C, V, To, Saturates, *Mode);
  return Saturates ? saturateInteger(C, V, C.isSigned(), To)
                   : C.CreateIntCast(V, To.Data, C.isSigned());
}

void builtins::addConversionBuiltins(BuiltinTable &Table) {
  Table.addFamily("convert_", "n", convert);
}
