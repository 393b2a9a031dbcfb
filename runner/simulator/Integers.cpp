// Integer instructions. As in the hardware, sources are extended by their own
// types, the result is exact, and only the destination truncates or saturates.

#include "runner/simulator/Thread.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

using namespace llvm;

namespace kernelcc::runner::sim {
namespace {

template <typename Int> class IntegerUnit {
public:
  IntegerUnit(Thread &T, const Instruction &I) : T(T), I(I) {}

  void execute();

private:
  using Values = std::array<Int, MaxLanes>;

  Values source(unsigned Index);
  void arithmetic();
  void withCarry();
  void logic();
  void shift();
  void bitField();

  /// Sets each lane of the result to Fn of as many sources as Fn takes.
  template <typename Function> void compute(Function Fn) {
    auto Each = [&](const auto &...Sources) {
      for (unsigned Lane = 0, Count = I.ExecSize; Lane < Count; ++Lane)
        Result[Lane] = narrow(Fn(Sources[Lane]...));
    };
    if constexpr (std::is_invocable_v<Function, Int>)
      Each(source(0));
    else if constexpr (std::is_invocable_v<Function, Int, Int>)
      Each(source(0), source(1));
    else if constexpr (std::is_invocable_v<Function, Int, Int, Int>)
      Each(source(0), source(1), source(2));
    else
      Each(source(0), source(1), source(2), source(3));
  }

  static constexpr bool IsWide = sizeof(Int) > sizeof(int64_t);

  int64_t narrow(Int Value) const {
    if (!IsWide || !I.Saturate)
      return Value;
    unsigned Bits = 8 * sizeOf(I.Dst.Ty);
    if (isSigned(I.Dst.Ty))
      return std::clamp<Int>(Value, minIntN(Bits), maxIntN(Bits));
    return std::clamp<Int>(Value, 0, maxUIntN(Bits));
  }

  Thread &T;
  const Instruction &I;
  Lanes Result;
};

template <typename Int>
auto IntegerUnit<Int>::source(unsigned Index) -> Values {
  const Operand &Op = I.Src[Index];
  Values V = [&] {
    if constexpr (IsWide) {
      Lanes Raw = T.read(Op);
      Values Extended;
      for (unsigned Lane = 0; Lane < I.ExecSize; ++Lane)
        Extended[Lane] =
            Op.Ty == Type::UQ ? Int(uint64_t(Raw[Lane])) : Raw[Lane];
      return Extended;
    } else {
      return T.read(Op);
    }
  }();
  if (Op.Mod == Modifier::None)
    return V;
  bool IsAbs = Op.Mod == Modifier::Abs || Op.Mod == Modifier::NegateAbs;
  for (Int &X : MutableArrayRef(V.data(), I.ExecSize)) {
    if (IsAbs && isSigned(Op.Ty) && X < 0)
      X = -X;
    if (Op.Mod != Modifier::Abs)
      X = Op.Mod == Modifier::Not ? ~X : -X;
  }
  return V;
}

/// Division by zero gives the extreme value, as the hardware does.
template <typename Int> Int quotient(Int A, Int B, bool IsSigned) {
  if (B)
    return A / B;
  return !IsSigned ? UINT32_MAX : A < 0 ? INT32_MIN : INT32_MAX;
}

int64_t dotOfBytes(uint32_t A, Type TypeA, uint32_t B, Type TypeB) {
  auto Extend = [](uint8_t Byte, Type Ty) {
    return isSigned(Ty) ? int8_t(Byte) : int(Byte);
  };
  int64_t Sum = 0;
  for (unsigned Shift = 0; Shift < 32; Shift += 8)
    Sum += Extend(A >> Shift, TypeA) * Extend(B >> Shift, TypeB);
  return Sum;
}

template <typename Int> void IntegerUnit<Int>::arithmetic() {
  switch (I.Op) {
  case Opcode::Mov:
    return compute([](Int A) { return A; });
  case Opcode::Sel:
    return compute([Bits = uint64_t(T.predicate()) << 1](Int A, Int B) mutable {
      return (Bits >>= 1) & 1 ? A : B;
    });
  case Opcode::Cmp:
    return compute([Relation = I.Function](Int A, Int B) {
      return Relation & (A < B ? Less : A == B ? Equal : Greater) ? -1 : 0;
    });
  case Opcode::Add:
    return compute([](Int A, Int B) { return A + B; });
  case Opcode::Add3:
    return compute([](Int A, Int B, Int C) { return A + B + C; });
  case Opcode::Avg:
    return compute([](Int A, Int B) { return (A + B + 1) >> 1; });
  case Opcode::Mul:
    return compute([](Int A, Int B) { return A * B; });
  case Opcode::Mulh:
    return compute([](Int A, Int B) { return A * B >> 32; });
  case Opcode::Mad:
    return compute([](Int A, Int B, Int C) { return A * B + C; });
  case Opcode::Div:
    return compute(
        [&](Int A, Int B) { return quotient(A, B, isSigned(I.Src[0].Ty)); });
  case Opcode::Mod:
    return compute([&](Int A, Int B) {
      return B ? A % B : quotient(A, B, isSigned(I.Src[0].Ty));
    });
  case Opcode::Min:
    return compute([](Int A, Int B) { return std::min(A, B); });
  case Opcode::Max:
    return compute([](Int A, Int B) { return std::max(A, B); });
  case Opcode::Dp4a:
    return compute([&](Int Sum, Int A, Int B) {
      return Sum + dotOfBytes(A, I.Src[1].Ty, B, I.Src[2].Ty);
    });
  case Opcode::AddrAdd:
    return compute(
        [](Int A, Int B) { return (A & ~0xffff) | uint16_t(A + B); });
  case Opcode::Addc:
  case Opcode::Subb:
  case Opcode::Madw:
    return withCarry();
  default:
    return logic();
  }
}

template <typename Int> void IntegerUnit<Int>::withCarry() {
  if (I.Op == Opcode::Madw)
    compute([](Int A, Int B, Int C) { return A * B + C; });
  else if (I.Op == Opcode::Addc)
    compute([](uint32_t A, uint32_t B) { return int64_t(A) + B; });
  else
    compute([](uint32_t A, uint32_t B) { return int64_t(A) - B; });
  Lanes High;
  int64_t Kept = I.Op == Opcode::Madw ? -1 : 1;
  for (unsigned Lane = 0; Lane < I.ExecSize; ++Lane)
    High[Lane] = Result[Lane] >> 32 & Kept;
  T.write(I.SecondDst, High);
}

uint64_t applyTruthTable(uint8_t Table, uint64_t A, uint64_t B, uint64_t C) {
  uint64_t Bits = 0;
  forEachLane(Table, [&](unsigned Row) {
    Bits |= (Row & 1 ? A : ~A) & (Row & 2 ? B : ~B) & (Row & 4 ? C : ~C);
  });
  return Bits;
}

template <typename Int> void IntegerUnit<Int>::logic() {
  switch (I.Op) {
  case Opcode::And:
    return compute([](Int A, Int B) { return A & B; });
  case Opcode::Or:
    return compute([](Int A, Int B) { return A | B; });
  case Opcode::Xor:
    return compute([](Int A, Int B) { return A ^ B; });
  case Opcode::Not:
    return compute([](Int A) { return ~A; });
  case Opcode::Bfn:
    return compute([&](Int A, Int B, Int C) {
      return int64_t(applyTruthTable(I.Function, A, B, C));
    });
  case Opcode::Setp:
    return compute([Lane = 0](Int Bits) mutable { return Bits >> Lane++; });
  case Opcode::Shl:
  case Opcode::Shr:
  case Opcode::Asr:
  case Opcode::Rol:
  case Opcode::Ror:
    return shift();
  default:
    return bitField();
  }
}

template <typename Int> void IntegerUnit<Int>::shift() {
  unsigned SourceBits = 8 * sizeOf(I.Src[0].Ty);
  unsigned Bits = std::max({32u, SourceBits, 8 * sizeOf(I.Dst.Ty)});
  unsigned CountMask = Bits - 1;
  switch (I.Op) {
  case Opcode::Shl:
    return compute(
        [=](Int A, Int N) { return A * Int(uint64_t(1) << (N & CountMask)); });
  case Opcode::Shr:
    return compute([=, Kept = maxUIntN(Bits)](uint64_t A, Int N) {
      return (A & Kept) >> (N & CountMask);
    });
  case Opcode::Asr:
    return compute([=](Int A, Int N) { return A >> (N & CountMask); });
  default:
    return compute([=, IsLeft = I.Op == Opcode::Rol](uint64_t A, Int N) {
      unsigned Left = (IsLeft ? N : -N) & (SourceBits - 1);
      A &= maxUIntN(SourceBits);
      return (A << Left | A >> (-Left & (SourceBits - 1))) &
             maxUIntN(SourceBits);
    });
  }
}

template <typename Int> void IntegerUnit<Int>::bitField() {
  Type SourceType = I.Src[0].Ty;
  switch (I.Op) {
  case Opcode::Bfe:
    return compute([IsSigned = isSigned(I.Dst.Ty)](Int Width, Int Offset,
                                                   uint32_t A) -> int64_t {
      if (!(Width &= 31))
        return 0;
      uint64_t Field = (IsSigned ? int32_t(A) : int64_t(A)) >> (Offset & 31);
      return IsSigned ? SignExtend64(Field, Width) : Field & maxUIntN(Width);
    });
  case Opcode::Bfi:
    return compute([](Int Width, Int Offset, uint32_t Field, uint32_t Into) {
      uint32_t Mask = maskTrailingOnes<uint32_t>(Width & 31) << (Offset & 31);
      return (Field << (Offset & 31) & Mask) | (Into & ~Mask);
    });
  case Opcode::Bfrev:
    return compute([](uint32_t A) { return reverseBits(A); });
  case Opcode::Cbit:
    return compute([Kept = maxUIntN(8 * sizeOf(SourceType))](uint64_t A) {
      return popcount(A & Kept);
    });
  case Opcode::Lzd:
    return compute([](uint32_t A) { return countl_zero(A); });
  case Opcode::Fbh:
    return compute([](Int A) {
      uint32_t Bits = A < 0 ? ~A : A;
      return Bits ? countl_zero(Bits) : -1;
    });
  case Opcode::Fbl:
    return compute([](uint32_t A) { return A ? countr_zero(A) : -1; });
  default:
    llvm_unreachable("not an integer instruction");
  }
}

template <typename Int> void IntegerUnit<Int>::execute() {
  arithmetic();
  T.write(I.Dst, Result);
}

} // namespace

void executeInteger(Thread &T, const Instruction &I) {
  IntegerUnit<int64_t>(T, I).execute();
}

void executeWideInteger(Thread &T, const Instruction &I) {
  IntegerUnit<__int128_t>(T, I).execute();
}

} // namespace kernelcc::runner::sim
