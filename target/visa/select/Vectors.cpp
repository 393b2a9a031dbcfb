//===----------------------------------------------------------------------===//
// Vectors. One that is indexed at run time or merged by a phi is an array: the
// rows of one variable. Each update makes a copy and changes that, and
// coalescing removes the copy when the old array is no longer needed.
//===----------------------------------------------------------------------===//

#include "target/visa/select/Selector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace kernelcc::visa {

/// The size of the address register.
static constexpr unsigned MaxAddresses = 16;

/// The scalar that \p Parts make, if they are side by side in each lane.
std::optional<Scalar> Selector::joined(ArrayRef<Scalar> Parts,
                                       DataType Ty) const {
  unsigned PartBytes = bytesOf(Parts.front().type());
  for (auto [Index, Part] : enumerate(Parts))
    for (auto [Slice, First] : zip(Part.Slices, Parts.front().Slices))
      if (Slice.Is != Operand::Region || Slice.Var != First.Var ||
          Slice.Offset != First.Offset + Index * PartBytes ||
          Slice.strideBytes() != First.strideBytes() ||
          (First.Offset | First.strideBytes() |
           K.Variables[First.Var].AlignBytes) %
              bytesOf(Ty))
        return std::nullopt;
  return Parts.front().as(Ty);
}

Scalar Selector::joinBits(ArrayRef<Scalar> Parts, DataType Ty, bool IsUniform) {
  if (std::optional<Scalar> InPlace = joined(Parts, Ty))
    return *InPlace;
  unsigned PartBytes = bytesOf(Parts.front().type());
  DataType PartType = integerType(PartBytes, false);
  Scalar Whole = B.scalar(Ty, IsUniform);
  B.undefine(Whole);
  for (Channels Lanes : B.groupsOf(Whole))
    for (auto [Index, Part] : enumerate(Parts))
      B.append(Opcode::Mov, Lanes,
               {B.part(Whole, Lanes.First).as(PartType, Index * PartBytes),
                B.part(Part, Lanes.First).as(PartType)});
  return Whole;
}

Elements Selector::selectBitCast(const CastInst &Cast) {
  Elements From = elements(Cast.getOperand(0)), To;
  DataType Ty = dataTypeOf(Cast.getType());
  unsigned FromBytes = bytesOf(From.front().type());
  if (FromBytes >= bytesOf(Ty)) {
    for (const Scalar &Whole : From)
      for (unsigned Offset = 0; Offset < FromBytes; Offset += bytesOf(Ty))
        To.push_back(Whole.as(Ty, Offset));
    return To;
  }
  unsigned Count = bytesOf(Ty) / FromBytes;
  for (ArrayRef Rest(From); !Rest.empty(); Rest = Rest.drop_front(Count)) {
    Elements Parts(Rest.take_front(Count));
    // No result has a stride of 8, so bytes make dwords first.
    if (Count == 8)
      Parts = {joinBits(Rest.slice(0, 4), DataType::UD, isUniform(&Cast)),
               joinBits(Rest.slice(4, 4), DataType::UD, isUniform(&Cast))};
    To.push_back(joinBits(Parts, Ty, isUniform(&Cast)));
  }
  return To;
}

Elements Selector::selectShuffle(const ShuffleVectorInst &Shuffle) {
  Elements From = elements(Shuffle.getOperand(0)), To;
  From.append(elements(Shuffle.getOperand(1)));
  for (int Index : Shuffle.getShuffleMask())
    To.push_back(From[std::max(Index, 0)]);
  return To;
}

bool Selector::isInArray(const Scalar &S) const {
  return S.front().Is == Operand::Region && Arrays.contains(S.front().Var);
}

Elements Selector::newArray(DataType Ty, unsigned Count, bool IsUniform) {
  Elements Rows = B.rows(Ty, Count, IsUniform);
  Arrays.insert(Rows.front().front().Var);
  return Rows;
}

/// A new array of \p Values. If they are mostly the rows of an older one, it
/// starts as a copy of that.
Elements Selector::toArray(ArrayRef<Scalar> Values, bool IsUniform) {
  Elements Rows = newArray(Values.front().type(), Values.size(), IsUniform);
  auto IsRowOf = [&](const Scalar &Base, unsigned Index) {
    const Operand &Value = Values[Index].front(), &Row = Rows[Index].front();
    return Value.Is == Operand::Region && Value.Var == Base.front().Var &&
           Value.Offset == Row.Offset && Value.Stride == Row.Stride &&
           Values[Index].Slices[1].Var == Base.Slices[1].Var &&
           Values[Index].Slices[1].Offset == Row.Offset &&
           K.Variables[Value.Var].Size == K.Variables[Row.Var].Size;
  };
  const Scalar *Base = B.areAllRows(Values) && IsRowOf(Values.front(), 0)
                           ? Values.begin()
                           : nullptr;
  for (auto [Index, Value] : enumerate(Values))
    if (!Base && isInArray(Value) && IsRowOf(Value, Index))
      Base = &Value;
  if (Base)
    B.copyRows(Rows, *Base);
  else
    B.undefine(Rows.front());
  for (unsigned Index : seq(Values.size()))
    if (!Base || !IsRowOf(*Base, Index))
      B.copy(Rows[Index], Values[Index]);
  return Rows;
}

/// A vector that is read at a run-time index becomes an array where it is made.
/// Its readers may be many, or in a loop.
Elements Selector::readyForIndexing(const Instruction &I, Elements Parts) {
  bool IsIndexed = I.getType()->isVectorTy() && any_of(I.users(), [](auto *U) {
                     return isa<ExtractElementInst>(U) &&
                            !isa<ConstantInt>(U->getOperand(1));
                   });
  if (!IsIndexed || I.getType()->isIntOrIntVectorTy(1) || B.areAllRows(Parts))
    return Parts;
  return toArray(Parts, all_of(Parts, std::mem_fn(&Scalar::isUniform)));
}

/// Offsets in bytes, which are within the array even in inactive lanes: an
/// index may be out of range where its result goes unused.
Scalar Selector::offsetInArray(const Value *Index, ArrayRef<Scalar> Rows) {
  unsigned LaneBytes = bytesOf(storedType(Rows.front().type()));
  bool HasLanes = !Rows.front().isUniform();
  Scalar Row = scalar(Index).withSign(false);
  if (bytesOf(Row.type()) > 2)
    Row = Row.as(DataType::UW);
  Extras AllLanes;
  AllLanes.AllLanes = true;
  auto Compute = [&](Opcode Op, const Scalar &Left, const Scalar &Right) {
    return B.compute(Op, DataType::UW, {Left, Right}, AllLanes);
  };
  if (!Row.isUniform() || computeKnownBits(Index, Current->getDataLayout())
                              .getMaxValue()
                              .uge(Rows.size()))
    Row = Compute(Opcode::Min, B.inRegister(Row),
                  immediate(Rows.size() - 1, DataType::UW));
  unsigned RowBytes = LaneBytes * (HasLanes ? B.sliceLanes() : 1);
  Scalar Offsets = Compute(Opcode::Shl, B.inRegister(Row),
                           immediate(Log2_32(RowBytes), DataType::UW));
  if (Offsets.isUniform() || !HasLanes)
    return Offsets;
  Scalar InSlice = B.laneNumbers().front();
  return Compute(Opcode::Add, Offsets,
                 Compute(Opcode::Shl, InSlice,
                         immediate(Log2_32(LaneBytes), DataType::UW)));
}

/// The region \p Start, moved by one offset or by one for each of \p Lanes.
Operand Selector::indirect(const Operand &Start, const Operand &Offsets,
                           unsigned Lanes) {
  Operand Addresses = B.state(Storage::Address, Lanes), Base = Start;
  Base.Is = Operand::AddressOf;
  B.append(Opcode::AddrAdd, {Lanes}, {Addresses, Base, Offsets});
  Operand Moved = Start;
  Moved.Is = Operand::Indirect;
  Moved.Index = Addresses.Var;
  Moved.Offset = 0;
  if (Lanes > 1) {
    Moved.Width = 1;
    Moved.Stride = 0;
  }
  return Moved;
}

void Selector::gather(const Scalar &Result, const Scalar &Start,
                      const Scalar &Offsets, bool AllLanes) {
  if (bytesOf(Result.type()) == 8 && !Offsets.isUniform()) {
    B.undefine(Result);
    for (unsigned Half : {0, 4})
      gather(Result.as(DataType::UD, Half), Start.as(DataType::UD, Half),
             Offsets, AllLanes);
    return;
  }
  DataType Ty = storedType(Result.type());
  for (Channels Lanes :
       B.groupsOf(Result, Offsets.isUniform() ? K.SimdWidth : MaxAddresses)) {
    Lanes.NoMask |= AllLanes;
    Operand From = indirect(Start.Slices[Lanes.First / B.sliceLanes()].as(Ty),
                            B.part(Offsets, Lanes.First),
                            Offsets.isUniform() ? 1 : Lanes.Count);
    B.append(Opcode::Mov, Lanes, {B.part(Result, Lanes.First).as(Ty), From});
  }
}

/// An instruction can't write to a different address in each lane, so lanes
/// write one at a time. The inactive ones write back what is there.
void Selector::scatter(const Scalar &Start, const Scalar &Offsets,
                       const Scalar &Value) {
  DataType Ty = storedType(Start.type());
  if (Offsets.isUniform()) {
    for (Channels Lanes : B.groupsOf(Start))
      B.append(Opcode::Mov, Lanes,
               {indirect(B.part(Start, Lanes.First).as(Ty), Offsets.front(), 1),
                B.part(Value, Lanes.First)});
    return;
  }
  Scalar Written = B.scalar(Ty, false);
  for (const Operand &Slice : Written.Slices)
    K.Variables[Slice.Var].Shares = Sharing::None;
  gather(Written, Start, Offsets, true);
  B.emit(Opcode::Mov, Written, Value);
  for (Channels Lanes : B.groups(MaxAddresses)) {
    Operand To = indirect(Start.Slices[Lanes.First / B.sliceLanes()].as(Ty),
                          B.part(Offsets, Lanes.First), Lanes.Count);
    To.Width = 0;
    for (; To.Offset < Lanes.Count; ++To.Offset) {
      Operand From = B.part(Written, Lanes.First + To.Offset);
      From.Stride = 0;
      B.append(Opcode::Mov, {}, {To, From});
    }
  }
}

Scalar Selector::selectExtract(const ExtractElementInst &Extract) {
  Elements From = elements(Extract.getVectorOperand());
  const Value *Index = Extract.getIndexOperand();
  if (const auto *Fixed = dyn_cast<ConstantInt>(Index)) {
    Scalar Element = From[Fixed->getLimitedValue(From.size() - 1)];
    // Reading the row later could keep the array from changing in place.
    if (!isInArray(Element))
      return Element;
    Scalar Result = B.scalar(Element.type(), Element.isUniform());
    B.copy(Result, Element);
    return Result;
  }
  if (!B.areAllRows(From))
    From = toArray(From, all_of(From, std::mem_fn(&Scalar::isUniform)));
  Scalar Result = resultOf(Extract);
  gather(Result, From.front(), offsetInArray(Index, From));
  return Result;
}

Elements Selector::selectInsert(const InsertElementInst &Insert) {
  const Value *Old = Insert.getOperand(0), *Index = Insert.getOperand(2);
  Elements Rows = elements(Old);
  Scalar Value = scalar(Insert.getOperand(1));
  if (const auto *Fixed = dyn_cast<ConstantInt>(Index)) {
    Rows[Fixed->getLimitedValue(Rows.size() - 1)] = Value;
    return Rows;
  }
  if (isa<UndefValue>(Old) && isUniform(Index)) {
    Rows = newArray(Value.type(), Rows.size(), isUniform(&Insert));
    B.undefine(Rows.front());
  } else {
    Rows = toArray(Rows, isUniform(&Insert));
  }
  scatter(Rows.front(), offsetInArray(Index, Rows), Value);
  return Rows;
}

} // namespace kernelcc::visa
