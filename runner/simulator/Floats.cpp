// Float instructions and conversions. They compute in doubles, which have
// enough bits that rounding the result again gives the correctly rounded float.

#include "runner/simulator/FloatFormats.h"
#include "runner/simulator/HardwareMath.h"
#include "runner/simulator/Thread.h"
#include "llvm/Support/MathExtras.h"
#include <cfenv>
#include <cmath>

using namespace llvm;

namespace kernelcc::runner::sim {
namespace {

/// Fields of %cr0.
enum : uint32_t {
  AltMode = 0x1,
  RoundingMode = 0x30,
  KeepDoubleDenormals = 0x40,
  KeepFloatDenormals = 0x80,
  KeepHalfDenormals = 0x400
};

class FloatUnit {
public:
  FloatUnit(Thread &T, const Instruction &I)
      : T(T), I(I), Control(T.word(predefined::Cr0)) {}

  void execute();

private:
  using Reals = std::array<double, MaxLanes>;

  Type executionType() const;
  bool flushes(Type Ty) const;
  void decodeIntegers(const Operand &Op, const Lanes &Bits,
                      Reals &Values) const;
  Reals source(unsigned Index);
  Lanes encodeResult();
  void arithmetic();
  void extendedMath();

  template <typename Function> void forLanes(Function Fn) const {
    for (unsigned Lane = 0, Count = I.ExecSize; Lane < Count; ++Lane)
      Fn(Lane);
  }

  /// Sets each lane of the result to Fn of as many sources as Fn takes.
  template <typename Function> void compute(Function Fn) {
    auto Each = [&](const auto &...Sources) {
      forLanes([&](unsigned Lane) { Result[Lane] = Fn(Sources[Lane]...); });
    };
    if constexpr (std::is_invocable_v<Function, double>)
      Each(source(0));
    else if constexpr (std::is_invocable_v<Function, double, double>)
      Each(source(0), source(1));
    else
      Each(source(0), source(1), source(2));
  }

  Thread &T;
  const Instruction &I;
  uint32_t Control;
  Reals Result;
};

/// Halves and floats may be mixed, which computes in floats.
Type FloatUnit::executionType() const {
  Type First = I.Src.front().Ty;
  bool IsUniform =
      all_of(I.Src, [&](const Operand &Op) { return Op.Ty == First; });
  bool Widens = I.Dst.Ty == Type::F && First == Type::HF;
  return IsUniform && !Widens && First != Type::BF ? First : Type::F;
}

bool FloatUnit::flushes(Type Ty) const {
  uint32_t Keep = Ty == Type::F    ? KeepFloatDenormals
                  : Ty == Type::DF ? KeepDoubleDenormals
                                   : KeepHalfDenormals;
  // Conversions to and from the short types always keep their denormals.
  bool IsConversion = I.Op == Opcode::Mov && I.Dst.Ty != I.Src[0].Ty;
  return !(Control & Keep) && Ty != Type::BF &&
         !(IsConversion && Ty == Type::HF);
}

/// Rounds a quadword straight to the destination, as twice could differ.
void FloatUnit::decodeIntegers(const Operand &Op, const Lanes &Bits,
                               Reals &Values) const {
  bool IsAbs = Op.Mod == Modifier::Abs || Op.Mod == Modifier::NegateAbs;
  bool IsNegated = Op.Mod == Modifier::Negate || Op.Mod == Modifier::NegateAbs;
  forLanes([&](unsigned Lane) {
    __int128_t X =
        Op.Ty == Type::UQ ? __int128_t(uint64_t(Bits[Lane])) : Bits[Lane];
    if ((IsAbs && X < 0) != IsNegated)
      X = -X;
    if (sizeOf(Op.Ty) < 8)
      Values[Lane] = int64_t(X);
    else
      Values[Lane] = I.Dst.Ty == Type::F ? float(X) : double(X);
  });
}

FloatUnit::Reals FloatUnit::source(unsigned Index) {
  const Operand &Op = I.Src[Index];
  Lanes Bits = T.read(Op);
  Reals Values;
  if (!isFloat(Op.Ty)) {
    decodeIntegers(Op, Bits, Values);
    return Values;
  }
  if (flushes(Op.Ty))
    forLanes([&](unsigned L) { Bits[L] = flushDenormal(Op.Ty, Bits[L]); });
  if (Op.Ty == Type::F) // The common case, with the type known to the compiler.
    forLanes([&](unsigned L) { Values[L] = decodeFloat(Type::F, Bits[L]); });
  else
    forLanes([&](unsigned L) { Values[L] = decodeFloat(Op.Ty, Bits[L]); });
  if (Op.Mod == Modifier::Abs || Op.Mod == Modifier::NegateAbs)
    forLanes([&](unsigned L) { Values[L] = std::fabs(Values[L]); });
  if (Op.Mod == Modifier::Negate || Op.Mod == Modifier::NegateAbs)
    forLanes([&](unsigned L) { Values[L] = -Values[L]; });
  return Values;
}

/// Truncates and saturates; a NaN gives 0.
int64_t toInteger(Type Ty, double X) {
  unsigned Bits = 8 * sizeOf(Ty) - isSigned(Ty);
  double Limit = 2 * double(uint64_t(1) << (Bits - 1));
  if (X >= Limit)
    return maxUIntN(Bits);
  if (X > 0)
    return uint64_t(X);
  return isSigned(Ty) && X < 0 ? int64_t(std::max(X, -Limit)) : 0;
}

Lanes FloatUnit::encodeResult() {
  Lanes Bits;
  Type Ty = I.Dst.Ty;
  if (I.Op == Opcode::Cmp) {
    forLanes([&](unsigned L) { Bits[L] = Result[L] ? -1 : 0; });
    return Bits;
  }
  if (!isFloat(Ty)) {
    forLanes([&](unsigned L) { Bits[L] = toInteger(Ty, Result[L]); });
    return Bits;
  }
  if (I.Saturate)
    forLanes([&](unsigned L) {
      Result[L] = Result[L] > 0 ? std::min(Result[L], 1.0) : 0;
    });
  if (Ty == Type::F)
    forLanes([&](unsigned L) { Bits[L] = encodeFloat(Type::F, Result[L]); });
  else if (Type Exact = I.Op == Opcode::Mov ? Type::DF : executionType();
           Exact == Type::F)
    forLanes([&](unsigned L) { Bits[L] = encodeFloat(Ty, float(Result[L])); });
  else
    forLanes([&](unsigned L) { Bits[L] = encodeFloat(Ty, Result[L]); });
  if (flushes(Ty))
    forLanes([&](unsigned L) { Bits[L] = flushDenormal(Ty, Bits[L]); });
  return Bits;
}

Outcome compare(double A, double B) {
  return A < B ? Less : A > B ? Greater : A == B ? Equal : Unordered;
}

/// Whatever the rounding mode.
double roundToEven(double X) {
  return std::copysign(std::isfinite(X) ? X - std::remainder(X, 1) : X, X);
}

void FloatUnit::arithmetic() {
  switch (I.Op) {
  case Opcode::Mov:
    return compute([](double A) { return A; });
  case Opcode::Sel:
    return compute(
        [Bits = uint64_t(T.predicate()) << 1](double A, double B) mutable {
          return (Bits >>= 1) & 1 ? A : B;
        });
  case Opcode::Cmp:
    return compute(
        [&](double A, double B) { return I.Function & compare(A, B); });
  case Opcode::Add:
    return compute([](double A, double B) { return A + B; });
  case Opcode::Mul:
    return compute([](double A, double B) { return A * B; });
  case Opcode::Mad:
    if (executionType() == Type::F)
      return compute(
          [](float A, float B, float C) { return std::fma(A, B, C); });
    return compute(
        [](double A, double B, double C) { return std::fma(A, B, C); });
  case Opcode::Min:
    return compute(minimumNumber);
  case Opcode::Max:
    return compute(maximumNumber);
  case Opcode::Lrp:
    return compute([](double Share, double A, double B) {
      return A * Share + B * (1 - Share);
    });
  case Opcode::Frc:
    return compute([](double A) { return A - std::floor(A); });
  case Opcode::Rndd:
    return compute([](double A) { return std::floor(A); });
  case Opcode::Rndu:
    return compute([](double A) { return std::ceil(A); });
  case Opcode::Rndz:
    return compute([](double A) { return std::trunc(A); });
  case Opcode::Rnde:
    return compute(roundToEven);
  default:
    return extendedMath();
  }
}

/// For doubles, the finalizer expands these into correctly rounded sequences.
void FloatUnit::extendedMath() {
  Type Ty = executionType();
  bool IsExact =
      Ty == Type::DF || I.Op == Opcode::Divm || I.Op == Opcode::Sqrtm;
  switch (I.Op) {
  case Opcode::Div:
  case Opcode::Divm:
    return compute([&](double A, double B) {
      if (IsExact)
        return A / B;
      uint64_t Inverse = encodeFloat(Ty, hardware::inv(B));
      return A * decodeFloat(Ty, flushes(Ty) ? flushDenormal(Ty, Inverse)
                                             : Inverse);
    });
  case Opcode::Inv:
    return compute(
        [&](double A) { return IsExact ? 1 / A : hardware::inv(A); });
  case Opcode::Sqrt:
  case Opcode::Sqrtm:
    return compute(
        [&](double A) { return IsExact ? std::sqrt(A) : hardware::sqrt(A); });
  case Opcode::Rsqrt:
    return compute([&](double A) {
      return IsExact ? 1 / std::sqrt(A) : hardware::rsqrt(A);
    });
  case Opcode::Exp:
    return compute(hardware::exp2);
  case Opcode::Log:
    return compute(hardware::log2);
  case Opcode::Pow:
    return compute(hardware::pow);
  case Opcode::Sin:
    return compute(hardware::sin);
  case Opcode::Cos:
    return compute(hardware::cos);
  default:
    llvm_unreachable("not a float instruction");
  }
}

void FloatUnit::execute() {
  static constexpr int HostModes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD,
                                      FE_TOWARDZERO};
  if (Control & AltMode)
    return T.stop("the ALT floating-point mode is not supported");
  unsigned Mode = (Control & RoundingMode) >> 4;
  if (Mode)
    std::fesetround(HostModes[Mode]);
  arithmetic();
  T.write(I.Dst, encodeResult());
  if (Mode)
    std::fesetround(FE_TONEAREST);
}

} // namespace

void executeFloat(Thread &T, const Instruction &I) {
  FloatUnit(T, I).execute();
}

} // namespace kernelcc::runner::sim
