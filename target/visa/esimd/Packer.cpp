#include "target/visa/esimd/Packer.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace llvm;

namespace kernelcc::visa {

/// The largest stride within a row, and from row to row.
static constexpr unsigned MaxStride = 4, MaxRowStride = 32;
/// Each takes up to two registers for as long as it is shared.
static constexpr unsigned MaxSharedConstants = 8;
/// The elements of a packed immediate.
static constexpr unsigned PackedLanes = 8;

SmallVector<Slice> slicesOf(unsigned Count, unsigned Most) {
  SmallVector<Slice> Slices;
  for (unsigned First = 0; First < Count; First += Slices.back().Count)
    Slices.push_back({First, bit_floor(std::min(Count - First, Most))});
  return Slices;
}

Elements lanesOf(const Operand &Region, unsigned Count) {
  Elements Lanes;
  for (unsigned Index : seq(Count)) {
    Operand One = Region.skip(Index);
    One.Stride = 0;
    Lanes.push_back(One);
  }
  return Lanes;
}

/// Whether \p Value is \p Distance elements after \p First, or is the same
/// immediate.
static bool isAt(const Scalar &Value, const Operand &First, unsigned Distance) {
  const Operand &O = Value.front();
  if (O.Is != First.Is)
    return false;
  return Value.isImmediate()
             ? O.Bits == First.Bits
             : O.Var == First.Var &&
                   O.Offset == First.Offset + Distance * bytesOf(O.Ty);
}

static bool areSideBySide(ArrayRef<Scalar> Values) {
  return !Values.front().isImmediate() &&
         all_of(seq<unsigned>(Values.size()), [&](unsigned Index) {
           return isAt(Values[Index], Values.front().front(), Index);
         });
}

static Operand strided(Operand O, unsigned Stride) {
  O.Stride = Stride;
  return O;
}

Operand Packer::variable(DataType Ty, unsigned Count) {
  unsigned Bytes = Count * bytesOf(Ty);
  return Operand::region(B.variable(Bytes, Sharing::PerThread,
                                    std::min(bit_ceil(Bytes), K.RegisterBytes)),
                         Ty, 1);
}

/// The region of every \p Step'th of \p Values, in rows of \p Width.
std::optional<Operand> Packer::regionOf(ArrayRef<Scalar> Values, unsigned Count,
                                        unsigned Step, unsigned Width) const {
  Operand Region = Values.front().front();
  auto DistanceTo = [&](unsigned Lane) {
    return Lane >= Count || Values.front().isImmediate()
               ? 0
               : (Values[Lane * Step].front().Offset - Region.Offset) /
                     bytesOf(Region.Ty);
  };
  unsigned Stride = Width > 1 ? DistanceTo(1) : 0;
  unsigned RowStride = DistanceTo(Width), Last = 0;
  if (Stride > MaxStride || RowStride > MaxRowStride || popcount(Stride) > 1 ||
      popcount(RowStride) > 1)
    return std::nullopt;
  for (unsigned Lane : seq(Count)) {
    Last = Lane / Width * RowStride + Lane % Width * Stride;
    if (!isAt(Values[Lane * Step], Region, Last))
      return std::nullopt;
  }
  if (Values.front().isImmediate())
    return Region;
  if (Width == 1)
    return strided(Region, RowStride);
  Region.Width = Width;
  Region.RowStride = RowStride;
  return strided(Region, Stride);
}

/// The move that writes element \p First and the most after it.
Packer::Move Packer::longestMove(ArrayRef<Scalar> Values,
                                 unsigned First) const {
  Values = Values.drop_front(First);
  unsigned MostStep = bytesOf(Values.front().type()) == 8 ? 1 : MaxStride;
  for (unsigned Count = bit_floor(Values.size()); Count > 1; Count /= 2)
    for (unsigned Step = 1;
         Step <= MostStep && (Count - 1) * Step < Values.size(); Step *= 2)
      for (unsigned Width = 1; Width < Count; Width *= 2)
        if (auto From = regionOf(Values, Count, Step, Width))
          return {First, Count, Step, *From};
  return {First, 1, 1, Values.front().front()};
}

static bool isLaneOf(const Scalar &Value, const Operand &Region,
                     unsigned Lane) {
  return isAt(Value, Region, Lane * Region.Stride);
}

/// A region or an immediate that has most of \p Values in their places.
std::optional<Operand> Packer::mostlyFrom(ArrayRef<Scalar> Values) const {
  unsigned Count = Values.size(), Bytes = bytesOf(Values.front().type());
  for (unsigned Stride : {1, 0, 2, 4})
    for (unsigned Index : seq(Count / 2)) {
      Operand Start = strided(Values[Index].front(), Stride);
      Start.Offset -= Index * Stride * Bytes;
      uint64_t End =
          uint64_t(Start.Offset) + ((Count - 1) * Stride + 1) * Bytes;
      bool Exists = Values[Index].isImmediate()
                        ? !Stride
                        : End <= K.Variables[Start.Var].Size;
      if (Exists && count_if(seq(Count), [&](unsigned Lane) {
                      return isLaneOf(Values[Lane], Start, Lane);
                    }) > Count / 2)
        return Start;
    }
  return std::nullopt;
}

/// Moves that write \p Values: \p Base if any, and then what that gets wrong.
Packer::Plan Packer::planOver(ArrayRef<Scalar> Values,
                              std::optional<Operand> Base) const {
  unsigned Count = Values.size();
  SmallBitVector Done(Count);
  Plan Moves;
  if (Base) {
    Moves.push_back({0, Count, 1, *Base});
    for (unsigned Lane : seq(Count))
      Done[Lane] = isLaneOf(Values[Lane], *Base, Lane);
  }
  while (!Done.all()) {
    Move Next = longestMove(Values, Done.find_first_unset());
    for (unsigned Lane : seq(Next.Count))
      Done.set(Next.First + Lane * Next.Step);
    Moves.push_back(Next);
  }
  return Moves;
}

/// The shortest of a few ways to write \p Values, a power of two of them.
Packer::Plan Packer::plan(ArrayRef<Scalar> Values) const {
  Plan Best = planOver(Values, std::nullopt);
  if (Best.size() == 1)
    return Best;
  // A copy to start from often costs nothing, so it wins a tie.
  if (Plan Other = planOver(Values, mostlyFrom(Values));
      Other.size() <= Best.size())
    Best = Other;
  unsigned Half = Values.size() / 2;
  if (Half < PackedLanes || Best.size() == 2)
    return Best;
  Plan Halves = plan(Values.take_front(Half));
  for (Move Next : plan(Values.drop_front(Half))) {
    Next.First += Half;
    Halves.push_back(Next);
  }
  return Halves.size() < Best.size() ? Halves : Best;
}

/// Makes constant integers from a packed immediate, or their second half from
/// their first, if they have such a pattern.
bool Packer::fillPattern(const Operand &To, ArrayRef<Scalar> Values) {
  unsigned Count = Values.size(), Half = Count / 2, Bits = 8 * bytesOf(To.Ty);
  if (Count < 4 || isFloat(To.Ty) || (Bits != 16 && Bits != 32) ||
      !all_of(Values, std::mem_fn(&Scalar::isImmediate)))
    return false;
  auto At = [&](unsigned Lane) {
    return APInt(Bits, Values[Lane].front().Bits);
  };
  auto Apply = [&](Opcode Op, Slice S, const APInt &With) {
    B.append(
        Op, {S.Count},
        {To.skip(S.First), To, Operand::immediate(With.getZExtValue(), To.Ty)});
  };
  if (Count <= PackedLanes) {
    APInt Least = At(0), Scale(Bits, 0);
    for (unsigned Lane : seq(Count))
      Least = APIntOps::smin(Least, At(Lane));
    for (unsigned Lane : seq(Count))
      Scale = APIntOps::GreatestCommonDivisor(Scale, At(Lane) - Least);
    auto Digit = [&](unsigned Lane) { return (At(Lane) - Least).udiv(Scale); };
    if (!Scale.isZero() && all_of(seq(Count), [&](unsigned Lane) {
          return Digit(Lane).ult(16);
        })) {
      uint32_t Digits = 0;
      for (unsigned Lane : seq(Count))
        Digits |= Digit(Lane).getZExtValue() << 4 * Lane;
      B.append(Opcode::Mov, {Count},
               {To, Operand::immediate(Digits, DataType::UV)});
      if (!Scale.isOne())
        Apply(Opcode::Mul, {0, Count}, Scale);
      if (!Least.isZero())
        Apply(Opcode::Add, {0, Count}, Least);
      return true;
    }
  }
  APInt Step = At(Half) - At(0);
  APInt Shift(Bits, (At(Half).countr_zero() - At(0).countr_zero()) % Bits);
  bool Adds = all_of(seq(Half), [&](unsigned Lane) {
    return At(Half + Lane) == At(Lane) + Step;
  });
  if (!Adds && !all_of(seq(Half), [&](unsigned Lane) {
        return At(Half + Lane) == At(Lane).shl(Shift);
      }))
    return false;
  fillSlice(To, Values.take_front(Half));
  Apply(Adds ? Opcode::Add : Opcode::Shl, {Half, Half}, Adds ? Step : Shift);
  return true;
}

void Packer::fillSlice(const Operand &To, ArrayRef<Scalar> Values) {
  Plan Moves = plan(Values);
  unsigned Bytes = Values.size() * bytesOf(To.Ty);
  bool TakesPattern = Moves.size() > 2 && Values.front().isImmediate();
  if (K.Variables[To.Var].Size == Bytes &&
      (TakesPattern || Moves.front().Count < Values.size()))
    B.append(Opcode::Undefine, {}, Operand::raw(To.Var, To.Ty, Bytes));
  if (TakesPattern && fillPattern(To, Values))
    return;
  for (const Move &M : Moves)
    B.append(Opcode::Mov, {M.Count},
             {strided(To.skip(M.First), M.Step), M.From.as(To.Ty)});
}

void Packer::fill(const Operand &To, ArrayRef<Scalar> Values) {
  const Operand &From = Values.front().front();
  unsigned Count = Values.size(), Bytes = Count * bytesOf(To.Ty);
  // Only a copy of all of a variable lets it be updated in place.
  if (Count > maxLanes() && areSideBySide(Values) &&
      K.Variables[From.Var].Size == Bytes &&
      K.Variables[To.Var].Size == Bytes) {
    B.append(Opcode::Copy, {std::gcd(Count, maxLanes())},
             {Operand::raw(To.Var, To.Ty, Bytes),
              Operand::raw(From.Var, To.Ty, Bytes)});
    return;
  }
  for (Slice S : slicesOf(Count, maxLanes()))
    fillSlice(To.skip(S.First), Values.slice(S.First, S.Count));
}

Operand Packer::copy(ArrayRef<Scalar> Values, unsigned Spare) {
  Operand To = variable(Values.front().type(), Values.size() + Spare);
  fill(To, Values);
  return To;
}

Operand Packer::source(ArrayRef<Scalar> Values) {
  std::optional<Operand> Region = regionOf(Values, Values.size(), 1, 1);
  if (Region && Region->Stride <= MaxStride)
    return *Region;
  if (!all_of(Values, std::mem_fn(&Scalar::isImmediate)))
    return copy(Values);
  DataType Ty = Values.front().type();
  std::vector<uint64_t> Key = {B.constantHome(), bytesOf(Ty)};
  for (const Scalar &Value : Values)
    Key.push_back(Value.front().Bits);
  if (auto Known = Constants.find(Key); Known != Constants.end())
    return Known->second.as(Ty);
  if (Constants.size() == MaxSharedConstants)
    return copy(Values);
  return Constants[Key] = B.atConstantHome([&] { return copy(Values); });
}

Operand Packer::dense(ArrayRef<Scalar> Values, unsigned AlignBytes) {
  const Operand &First = Values.front().front();
  if (areSideBySide(Values) &&
      (First.Offset | K.Variables[First.Var].AlignBytes) % AlignBytes == 0)
    return strided(First, 1);
  Operand Copy = copy(Values);
  unsigned &Own = K.Variables[Copy.Var].AlignBytes;
  Own = std::max(Own, AlignBytes);
  return Copy;
}

Operand Packer::raw(ArrayRef<Scalar> Values) {
  Operand All = dense(Values, K.RegisterBytes);
  return Operand::raw(All.Var, All.Ty, Values.size() * bytesOf(All.Ty),
                      All.Offset);
}

Elements Packer::regroup(ArrayRef<Scalar> Values, DataType Ty) {
  unsigned FromBytes = bytesOf(Values.front().type());
  Elements To;
  if (FromBytes >= bytesOf(Ty)) {
    for (const Scalar &Whole : Values)
      for (unsigned Offset = 0; Offset < FromBytes; Offset += bytesOf(Ty))
        To.push_back(Whole.as(Ty, Offset));
    return To;
  }
  unsigned Ratio = bytesOf(Ty) / FromBytes;
  for (Slice S : slicesOf(Values.size() / Ratio, maxLanes())) {
    Operand Parts =
        dense(Values.slice(S.First * Ratio, S.Count * Ratio), bytesOf(Ty));
    Parts.Ty = Ty;
    To.append(lanesOf(Parts, S.Count));
  }
  return To;
}

Elements Packer::allocate(DataType Ty, unsigned Count, unsigned PerVariable) {
  if (PerVariable == Count)
    return lanesOf(variable(Ty, Count), Count);
  Elements All;
  for (Slice S : slicesOf(Count, PerVariable))
    All.append(lanesOf(variable(Ty, S.Count), S.Count));
  return All;
}

void Packer::assign(ArrayRef<Scalar> To, ArrayRef<Scalar> From) {
  while (!To.empty()) {
    const Operand &First = To.front().front();
    unsigned Count = K.Variables[First.Var].Size / bytesOf(First.Ty);
    fill(strided(First, 1), From.take_front(Count));
    To = To.drop_front(Count);
    From = From.drop_front(Count);
  }
}

} // namespace kernelcc::visa
