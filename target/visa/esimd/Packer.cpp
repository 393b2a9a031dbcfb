#include "target/visa/esimd/Packer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace llvm;

namespace kernelcc::visa {

/// The largest stride within a row, and from row to row.
static constexpr unsigned MaxStride = 4, MaxRowStride = 32;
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

/// The move that writes the first of \p Values and the most after it.
Packer::Move Packer::longestMove(ArrayRef<Scalar> Values) const {
  unsigned Bytes = bytesOf(Values.front().type());
  for (unsigned Count = bit_floor(Values.size()); Count > 1; Count /= 2)
    for (unsigned Step = 1; Step <= (Bytes == 8 ? 1 : MaxStride) &&
                            (Count - 1) * Step < Values.size();
         Step *= 2)
      for (unsigned Width = 1; Width < Count; Width *= 2)
        if (auto From = regionOf(Values, Count, Step, Width))
          return {Count, Step, *From};
  return {1, 1, Values.front().front()};
}

/// A dense region that has at least half of \p Values in their places.
std::optional<Operand> Packer::mostlyFrom(ArrayRef<Scalar> Values) const {
  for (auto [Index, Value] : enumerate(Values)) {
    Operand Start = Value.front();
    unsigned Bytes = bytesOf(Start.Ty);
    if (Value.isImmediate() || Start.Offset < Index * Bytes)
      continue;
    Start.Offset -= Index * Bytes;
    if (Start.Offset + Values.size() * Bytes <= K.Variables[Start.Var].Size &&
        2 * size_t(count_if(seq<unsigned>(Values.size()),
                            [&](unsigned Lane) {
                              return isAt(Values[Lane], Start, Lane);
                            })) >
            Values.size())
      return strided(Start, 1);
  }
  return std::nullopt;
}

/// Makes integers that go up or down in equal steps from a packed immediate.
bool Packer::fillProgression(const Operand &To, ArrayRef<Scalar> Values) {
  unsigned Count = Values.size();
  if (Count < 4 || isFloat(To.Ty) || bytesOf(To.Ty) == 1 || bytesOf(To.Ty) == 8)
    return false;
  uint64_t First = Values[0].front().Bits,
           Step = Values[1].front().Bits - First;
  auto Number = [&](uint64_t Bits) { return Operand::immediate(Bits, To.Ty); };
  if (!Step || !all_of(seq(Count), [&](unsigned Lane) {
        return isAt(Values[Lane], Number(First + Lane * Step), 0);
      }))
    return false;
  Channels Lanes = {std::min(Count, PackedLanes)};
  B.append(Opcode::Mov, Lanes,
           {To, Operand::immediate(0x76543210, DataType::UV)});
  if (Step != 1)
    B.append(Opcode::Mul, Lanes, {To, To, Number(Step)});
  if (First)
    B.append(Opcode::Add, Lanes, {To, To, Number(First)});
  for (unsigned Done = Lanes.Count; Done < Count; Done *= 2)
    B.append(Opcode::Add, {Done}, {To.skip(Done), To, Number(Done * Step)});
  return true;
}

void Packer::fillSlice(const Operand &To, ArrayRef<Scalar> Values) {
  unsigned Count = Values.size();
  SmallBitVector Done(Count);
  if (std::optional<Operand> Base = mostlyFrom(Values)) {
    B.append(Opcode::Mov, {Count}, {To, Base->as(To.Ty)});
    for (unsigned Lane : seq(Count))
      Done[Lane] = isAt(Values[Lane], *Base, Lane);
  } else if (longestMove(Values).Count < Count) {
    if (K.Variables[To.Var].Size == Count * bytesOf(To.Ty))
      B.append(Opcode::Undefine, {},
               Operand::raw(To.Var, To.Ty, K.Variables[To.Var].Size));
    if (fillProgression(To, Values))
      return;
  }
  for (int First; (First = Done.find_first_unset()) >= 0;) {
    Move Next = longestMove(Values.drop_front(First));
    B.append(Opcode::Mov, {Next.Count},
             {strided(To.skip(First), Next.Step), Next.From.as(To.Ty)});
    for (unsigned Lane : seq(Next.Count))
      Done.set(First + Lane * Next.Step);
  }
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
  return Region && Region->Stride <= MaxStride ? *Region : copy(Values);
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
