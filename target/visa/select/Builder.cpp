#include "target/visa/select/Builder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace kernelcc::visa {

Scalar Scalar::as(DataType Narrow, unsigned OffsetBytes) const {
  Scalar S;
  for (auto [To, From] : zip(S.Slices, Slices))
    To = From.as(Narrow, OffsetBytes);
  return S;
}

Scalar Scalar::withSign(bool IsSigned) const {
  return as(integerType(bytesOf(type()), IsSigned));
}

Scalar Scalar::with(Modifier Mod) const {
  Scalar S = *this;
  for (Operand &Slice : S.Slices)
    Slice.Mod = Mod;
  return S;
}

Scalar Scalar::negated() const {
  if (isImmediate())
    return immediate(isFloat(type())
                         ? front().Bits ^ 1ull << (8 * bytesOf(type()) - 1)
                         : -front().Bits,
                     type());
  static constexpr Modifier Opposites[] = {Modifier::Negate, Modifier::None,
                                           Modifier::NegateAbs, Modifier::Abs};
  return with(Opposites[static_cast<unsigned>(front().Mod)]);
}

Scalar Scalar::inverted() const {
  if (isImmediate())
    return immediate(~front().Bits, type());
  return with(front().Mod == Modifier::Not ? Modifier::None : Modifier::Not);
}

SmallVector<Channels, 4> Builder::groups(unsigned MaxLanes) const {
  SmallVector<Channels, 4> Groups;
  unsigned Count = std::min(MaxLanes, SliceLanes);
  for (unsigned First = 0; First < K.SimdWidth; First += Count)
    Groups.push_back({Count, First, IsEsimd});
  return Groups;
}

void Builder::setBlock(unsigned Number, unsigned ConstantsIn) {
  Current = Number;
  ConstantHome = ConstantsIn;
}

void Builder::setSource(const Instruction *I, std::string Name) {
  Source = I;
  Hint = std::move(Name);
}

VariableId Builder::variable(unsigned Bytes, Sharing Shares,
                             unsigned AlignBytes) {
  if (!AlignBytes)
    AlignBytes = K.RegisterBytes;
  if (IsEsimd && Shares == Sharing::PerLane)
    Shares = Sharing::PerThread;
  return K.add({Hint, Storage::General, Bytes, AlignBytes, Shares, {}});
}

Scalar Builder::scalar(DataType Ty, bool IsUniform) {
  return rows(Ty, 1, IsUniform).front();
}

Elements Builder::rows(DataType Ty, unsigned Count, bool IsUniform) {
  DataType Stored = storedType(Ty);
  unsigned RowBytes = bytesOf(Stored) * (IsUniform ? 1 : SliceLanes);
  Elements Rows(Count);
  VariableId Var = 0;
  for (unsigned Slice : {0, 1}) {
    if (Slice == 0 || (!IsUniform && Slice < sliceCount()))
      Var = variable(Count * RowBytes,
                     IsUniform ? Sharing::PerThread : Sharing::PerLane,
                     Count == 1 ? std::min(RowBytes, K.RegisterBytes) : 0);
    for (auto [Index, Row] : enumerate(Rows))
      Row.Slices[Slice] =
          Operand::region(Var, Stored, !IsUniform, Index * RowBytes).as(Ty);
  }
  return Rows;
}

Scalar Builder::flag(bool OneLane) {
  return state(Storage::Flag, OneLane ? 1 : K.SimdWidth);
}

Operand Builder::state(Storage Class, unsigned Count) {
  return Operand::named(K.add({Hint, Class, Count, 1, Sharing::None, {}}));
}

Operand Builder::part(const Scalar &S, unsigned First) const {
  return S.Slices[First / SliceLanes].skip(First % SliceLanes);
}

Inst &Builder::append(Opcode Op, Channels Lanes, ArrayRef<Operand> Operands,
                      std::string Suffix) {
  Inst &I = K.Blocks[Current].Insts.emplace_back();
  I.Op = Op;
  I.Lanes = Lanes;
  I.Operands.assign(Operands.begin(), Operands.end());
  I.Suffix = std::move(Suffix);
  I.Source = Source;
  return I;
}

/// A byte that has a word to itself is written as that word.
static Operand widened(Operand O) {
  if (O.Is == Operand::Region && bytesOf(O.Ty) == 1) {
    O.Ty = storedType(O.Ty);
    O.Stride /= 2;
  }
  return O;
}

void Builder::emit(Opcode Op, const Scalar &Result, ArrayRef<Scalar> Sources,
                   const Extras &X) {
  for (Channels Lanes : groups()) {
    bool IsOne = Result.isUniform() || X.OneLane;
    Lanes.NoMask |= X.AllLanes;
    Inst &I = append(Op, IsOne ? Channels() : Lanes,
                     widened(part(Result, Lanes.First)), X.Suffix);
    for (const Scalar &S : Sources)
      I.Operands.push_back(part(S, Lanes.First));
    I.Predicate = X.Predicate.front();
    I.Saturate = X.Saturate;
    if (IsOne)
      return;
  }
}

Scalar Builder::compute(Opcode Op, DataType Ty, ArrayRef<Scalar> Sources,
                        const Extras &X) {
  Scalar Result = scalar(Ty, all_of(Sources, std::mem_fn(&Scalar::isUniform)));
  emit(Op, Result, Sources, X);
  return Result;
}

Operand Builder::wholeOf(const Operand &Row) const {
  DataType Ty = integerType(bytesOf(storedType(Row.Ty)), false);
  return Operand::raw(Row.Var, Ty, K.Variables[Row.Var].Size);
}

void Builder::undefine(const Scalar &S) {
  for (unsigned Slice = 0; Slice < (S.isUniform() ? 1 : sliceCount()); ++Slice)
    append(Opcode::Undefine, {}, wholeOf(S.Slices[Slice]));
}

/// \p From as the source of a move to \p To: bytes go as the words that hold
/// them where they can, so that coalescing sees a copy.
static Operand copySource(const Operand &To, const Operand &From) {
  bool HoldsWords = bytesOf(From.Ty) == 1 && bytesOf(To.Ty) == 2 &&
                    From.Stride == 2 && From.Offset % 2 == 0;
  return HoldsWords ? widened(From).as(To.Ty) : From;
}

void Builder::copy(const Scalar &To, const Scalar &From) {
  Scalar Moved = From.as(To.type());
  for (Operand &Slice : Moved.Slices)
    Slice = copySource(widened(To.front()), Slice);
  emit(Opcode::Mov, To, Moved);
}

void Builder::copyRows(ArrayRef<Scalar> To, ArrayRef<Scalar> From) {
  for (Channels Lanes : groupsOf(To.front()))
    append(Opcode::Copy, Lanes,
           {wholeOf(part(To.front(), Lanes.First)),
            wholeOf(part(From.front(), Lanes.First))});
}

bool Builder::areAllRows(ArrayRef<Scalar> Values) const {
  bool IsUniform = Values.front().isUniform();
  unsigned LaneBytes = bytesOf(storedType(Values.front().type()));
  unsigned RowBytes = LaneBytes * (IsUniform ? 1 : SliceLanes);
  for (auto [Index, Value] : enumerate(Values))
    for (auto [Row, First] : zip(Value.Slices, Values.front().Slices))
      if (Row.Is != Operand::Region || Row.Var != First.Var ||
          Row.Offset != Index * RowBytes ||
          Row.strideBytes() != (IsUniform ? 0 : LaneBytes) ||
          K.Variables[Row.Var].Size != Values.size() * RowBytes ||
          K.Variables[Row.Var].InputOffset)
        return false;
  return true;
}

Operand Builder::atConstantHome(function_ref<Operand()> Make) {
  SaveAndRestore Block(Current, ConstantHome);
  SaveAndRestore<std::string> Name(Hint, "constant");
  return Make();
}

Scalar Builder::inRegister(const Scalar &S) {
  if (!S.isImmediate())
    return S;
  Operand &Known = Constants[{ConstantHome, bytesOf(S.type()), S.front().Bits}];
  if (Known.Is == Operand::Null)
    Known = atConstantHome(
        [&] { return compute(Opcode::Mov, S.type(), S).front(); });
  return Known.as(S.type());
}

Scalar Builder::laneNumbers() {
  Scalar &Numbers = LaneNumbers[ConstantHome];
  if (!Numbers.isNull())
    return Numbers;
  SaveAndRestore Block(Current, ConstantHome);
  SaveAndRestore<std::string> Name(Hint, "lane");
  Operand All = Operand::region(variable(2 * K.SimdWidth, Sharing::None),
                                DataType::UW, 1);
  append(Opcode::Mov, {8}, {All, Operand::immediate(0x76543210, DataType::UV)});
  for (unsigned Done = 8; Done < K.SimdWidth; Done *= 2)
    append(Opcode::Add, {Done},
           {All.skip(Done), All, Operand::immediate(Done, DataType::UW)});
  Numbers.Slices = {All, All.skip(SliceLanes % K.SimdWidth)};
  return Numbers;
}

/// Finds \p Values already laid out as a payload. A lone variable is copied all
/// the same if it isn't aligned; coalescing then aligns it.
std::optional<Operand> Builder::findPayload(ArrayRef<Scalar> Values,
                                            Channels Lanes, unsigned LaneBytes,
                                            unsigned RowBytes) const {
  Operand First = part(Values.front(), Lanes.First);
  unsigned Bytes = (Values.size() - 1) * RowBytes + Lanes.Count * LaneBytes;
  if (First.Is != Operand::Region || First.Offset % K.RegisterBytes ||
      K.Variables[First.Var].AlignBytes < K.RegisterBytes ||
      First.Offset + Bytes > K.Variables[First.Var].Size)
    return std::nullopt;
  for (auto [Index, Value] : enumerate(Values)) {
    Operand Row = part(Value, Lanes.First);
    if (Row.Is != Operand::Region || Row.Var != First.Var ||
        Row.Offset != First.Offset + Index * RowBytes ||
        (Lanes.Count > 1 && Row.strideBytes() != LaneBytes))
      return std::nullopt;
  }
  return Operand::raw(First.Var, integerType(LaneBytes, false), Bytes,
                      First.Offset);
}

Operand Builder::payload(ArrayRef<Scalar> Values, Channels Lanes,
                         unsigned LaneBytes, unsigned RowBytes) {
  if (std::optional<Operand> Found =
          findPayload(Values, Lanes, LaneBytes, RowBytes))
    return *Found;
  DataType Ty = integerType(LaneBytes, false);
  unsigned Bytes = (Values.size() - 1) * RowBytes + Lanes.Count * LaneBytes;
  VariableId Var =
      variable(Bytes, Lanes.NoMask ? Sharing::PerThread : Sharing::PerLane);
  for (auto [Index, Value] : enumerate(Values)) {
    Operand From = part(Value, Lanes.First);
    Operand To = Operand::region(Var, Ty, Lanes.Count > 1, Index * RowBytes);
    if (bytesOf(From.Ty) == LaneBytes)
      To.Ty = From.Ty;
    else
      From = From.as(integerType(bytesOf(From.Ty), false));
    append(Opcode::Mov, Lanes, {To, From});
  }
  return Operand::raw(Var, Ty, Bytes);
}

Operand Builder::payload(ArrayRef<Scalar> Values, Channels Lanes) {
  unsigned LaneBytes = std::max(bytesOf(Values.front().type()), 4u);
  return payload(Values, Lanes, LaneBytes,
                 alignTo(Lanes.Count * LaneBytes, K.RegisterBytes));
}

Operand Builder::response(DataType Ty, unsigned Bytes, bool IsUniform) {
  Bytes = alignTo(Bytes, K.RegisterBytes);
  return Operand::raw(
      variable(Bytes, IsUniform ? Sharing::PerThread : Sharing::PerLane), Ty,
      Bytes);
}

} // namespace kernelcc::visa
