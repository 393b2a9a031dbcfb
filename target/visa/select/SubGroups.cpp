//===----------------------------------------------------------------------===//
// What the lanes of a thread do together: shuffles, scans, block messages and
// matrix products. A sub-group is a thread.
//===----------------------------------------------------------------------===//

#include "target/visa/select/Selector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace kernelcc::visa {

Scalar Selector::ofWholeThread(const Operand &All) const {
  Scalar S = All;
  S.Slices[1] = All.skip(B.sliceLanes() % K.SimdWidth);
  return S;
}

/// All lanes of \p S in one new variable.
Operand Selector::wholeThread(const Scalar &S, std::optional<Scalar> Inactive) {
  Operand All = Operand::region(
      B.variable(K.SimdWidth * bytesOf(S.type()), Sharing::None), S.type(), 1);
  if (Inactive)
    B.append(Opcode::Mov, {K.SimdWidth}, {All, Inactive->front()});
  B.emit(Opcode::Mov, ofWholeThread(All), S);
  return All;
}

Scalar Selector::ballot(const Value *Condition) {
  Scalar Mask = Condition ? mask(Condition) : immediate(-1);
  Scalar Flag = B.flag();
  DataType Ty = K.SimdWidth == 32 ? DataType::UD : DataType::UW;
  B.append(Opcode::Setp, {K.SimdWidth},
           {Flag.front(), Operand::immediate(0, Ty)});
  B.emit(Opcode::Cmp, Flag, {B.inRegister(Mask), immediate(0)}, {".ne"});
  Scalar Bits = B.scalar(Ty, true);
  B.emit(Opcode::Mov, Bits, Flag);
  return B.compute(
      Opcode::And, DataType::UD,
      {Bits, immediate(maskTrailingOnes<unsigned>(K.SimdWidth), DataType::UD)});
}

Scalar Selector::laneOf(const Value *V, Scalar Lane, bool IsUniform) {
  Scalar From = scalar(V);
  if (From.isUniform())
    return From;
  Scalar Result = B.scalar(From.type(), IsUniform);
  if (Lane.isImmediate()) {
    Operand One = B.part(From, Lane.front().Bits % K.SimdWidth);
    One.Stride = 0;
    B.emit(Opcode::Mov, Result, Scalar(One));
    return Result;
  }
  Operand All = B.sliceCount() == 1 && From.front().Stride == 1
                    ? From.front()
                    : wholeThread(From);
  All.Stride = 0;
  Extras AllLanes;
  AllLanes.AllLanes = true;
  Lane = B.compute(
      Opcode::And, DataType::UW,
      {Lane.as(DataType::UW), immediate(K.SimdWidth - 1, DataType::UW)},
      AllLanes);
  gather(Result, All,
         B.compute(Opcode::Shl, DataType::UW,
                   {Lane, immediate(Log2_32(bytesOf(All.Ty)), DataType::UW)},
                   AllLanes));
  return Result;
}

Scalar Selector::selectBroadcast(const CallInst &Call) {
  const Value *Index = Call.getArgOperand(1);
  Scalar Lane = scalar(Index);
  if (!Lane.isUniform())
    Lane = laneOf(Index, B.compute(Opcode::Fbl, DataType::UD, ballot(nullptr)),
                  true);
  return laneOf(Call.getArgOperand(0), Lane, true);
}

namespace {
struct GroupStep {
  Opcode Op;
  bool IsSigned;
  uint32_t Identity, FloatIdentity;
};
} // namespace

Scalar Selector::scan(Scalar From, GroupOperation Operation, bool Reduces) {
  static constexpr GroupStep Steps[] = {
      {Opcode::Add, true, 0, 0x80000000},
      {Opcode::Mul, true, 1, 0x3f800000},
      {Opcode::Min, true, INT32_MAX, 0x7fc00000},
      {Opcode::Max, true, 1u << 31, 0x7fc00000},
      {Opcode::Min, false, ~0u, 0},
      {Opcode::Max, false, 0, 0},
      {Opcode::And, false, ~0u, 0},
      {Opcode::Or, false, 0, 0},
      {Opcode::Xor, false, 0, 0}};
  const GroupStep &Step = Steps[static_cast<unsigned>(Operation)];
  bool IsFloat = isFloat(From.type());
  if (!IsFloat)
    From = From.withSign(Step.IsSigned);
  Operand All =
      wholeThread(From, immediate(IsFloat ? Step.FloatIdentity : Step.Identity,
                                  From.type()));
  auto Strided = [&](unsigned First, unsigned Stride) {
    Operand Part = All.skip(First);
    Part.Stride = Stride;
    return Part;
  };
  auto Update = [&](unsigned Count, const Operand &To, const Operand &With) {
    B.append(Step.Op, {Count}, {To, To, With});
  };
  if (Reduces) {
    for (unsigned Half = K.SimdWidth / 2; Half; Half /= 2)
      Update(Half, All, All.skip(Half));
    return B.compute(Opcode::Mov, All.Ty, Scalar(Strided(0, 0)));
  }
  // The upper half of each block of 2, 4, 8... takes in the end of the lower.
  Update(K.SimdWidth / 2, Strided(1, 2), Strided(0, 2));
  for (unsigned Upper : {2, 3})
    Update(K.SimdWidth / 4, Strided(Upper, 4), Strided(1, 4));
  for (unsigned Half = 4; Half < K.SimdWidth; Half *= 2)
    for (unsigned Upper = Half; Upper < K.SimdWidth; Upper += 2 * Half)
      Update(Half, All.skip(Upper), Strided(Upper - 1, 0));
  return B.compute(Opcode::Mov, All.Ty, ofWholeThread(All));
}

/// For the operands of what a whole sub-group does, which all its lanes share.
Scalar Selector::firstLane(const Scalar &S) {
  Operand First = S.front();
  First.Stride = 0;
  return First;
}

Operand Selector::firstAddress(ArrayRef<Scalar> Words, unsigned OffsetBytes) {
  Elements First;
  for (const Scalar &Word : Words)
    First.push_back(firstLane(Word).withSign(false));
  if (!OffsetBytes)
    return wordsPayload(First, {});
  Scalar Offset = immediate(OffsetBytes, DataType::UD);
  First[0] =
      binary(Opcode::Add, B.scalar(DataType::UD, true), First[0], Offset);
  if (First.size() == 2) {
    Scalar Carry =
        B.compute(Opcode::Cmp, DataType::D, {First[0], Offset}, {".lt"});
    First[1] = binary(Opcode::Add, B.scalar(DataType::UD, true), First[1],
                      Carry.negated());
  }
  return wordsPayload(First, {});
}

/// All lanes of each of \p Values in turn, with no gaps.
Operand Selector::denseRows(ArrayRef<Scalar> Values) {
  if (B.isEsimd())
    return Pack.raw(Values);
  DataType Ty = Values.front().type();
  unsigned RowBytes = K.SimdWidth * bytesOf(Ty);
  if (B.sliceCount() == 1 && bytesOf(Ty) > 1)
    return B.payload(Values, B.groups().front(), bytesOf(Ty), RowBytes);
  Operand Dense =
      Operand::raw(B.variable(Values.size() * RowBytes, Sharing::None),
                   integerType(bytesOf(Ty), false), Values.size() * RowBytes);
  for (auto [Row, Value] : zip(rowsOf(Dense, Ty, Values.size()), Values))
    for (Channels Lanes : B.groups())
      B.append(Opcode::Mov, Lanes,
               {B.part(Row, Lanes.First), B.part(Value, Lanes.First)});
  return Dense;
}

Elements Selector::rowsOf(const Operand &Dense, DataType Ty,
                          unsigned Count) const {
  Elements Rows;
  for (unsigned Index : seq(Count))
    Rows.push_back(ofWholeThread(Operand::region(Dense.Var, Ty, 1, Dense.Offset)
                                     .skip(Index * K.SimdWidth)));
  return Rows;
}

Elements Selector::selectBlockAccess(const CallInst &Call, bool IsStore) {
  Type *Ty = IsStore ? Call.getArgOperand(FirstDataOperand)->getType()
                     : Call.getType();
  unsigned Count = elementCount(Ty);
  unsigned Bytes = Count * K.SimdWidth * bytesOf(dataTypeOf(Ty));
  Operand Data = IsStore
                     ? denseRows(elements(Call.getArgOperand(FirstDataOperand)))
                     : B.response(DataType::UD, Bytes, false);
  sendBlock(Call, Data, Bytes, IsStore);
  return IsStore ? Elements() : rowsOf(Data, dataTypeOf(Ty), Count);
}

Elements Selector::selectBlock2D(const CallInst &Call, bool IsStore) {
  enum {
    Base,
    Width,
    Height,
    Pitch,
    X,
    Y,
    Bits,
    Columns,
    Rows,
    Blocks,
    Layout,
    Stored
  };
  static constexpr StringLiteral Layouts[] = {"nn", "tn", "nt"};
  auto Number = [&](unsigned Index) { return constantOperand(Call, Index); };
  Type *Ty = IsStore ? Call.getArgOperand(Stored)->getType() : Call.getType();
  unsigned Count = elementCount(Ty) / Number(Blocks);
  // Each block starts a register.
  unsigned BlockBytes =
      alignTo(Count * K.SimdWidth * bytesOf(dataTypeOf(Ty)), K.RegisterBytes);
  Operand Data =
      IsStore ? denseRows(elements(Call.getArgOperand(Stored)))
              : B.response(DataType::UD, Number(Blocks) * BlockBytes, false);
  SmallVector<Operand, 7> Operands = {
      Data, firstAddress(elements(Call.getArgOperand(Base)))};
  for (unsigned Index : seq_inclusive<unsigned>(Width, Y))
    Operands.push_back(firstLane(scalar(Call.getArgOperand(Index))).front());
  B.append(IsStore ? Opcode::LscStoreBlock2D : Opcode::LscLoadBlock2D, {},
           Operands, ".ugm")
      .Shape = formatv("d{0}.{1}{2}x{3}{4}", Number(Bits),
                       IsStore ? "" : utostr(Number(Blocks)) + "x",
                       Number(Columns), Number(Rows), Layouts[Number(Layout)]);
  Elements Got;
  for (; !IsStore && Data.Offset < Data.Bytes; Data.Offset += BlockBytes)
    Got.append(rowsOf(Data, dataTypeOf(Ty), Count));
  return Got;
}

Elements Selector::selectDpas(const CallInst &Call) {
  static constexpr StringLiteral Precisions[] = {"s4", "u4", "s8",  "u8",
                                                 "hf", "bf", "tf32"};
  auto Matrix = [&](unsigned Index) {
    Operand Dense = denseRows(elements(Call.getArgOperand(Index)));
    Dense.Ty = DataType::UD;
    return Dense;
  };
  DataType Ty = dataTypeOf(Call.getType());
  unsigned Count = elementCount(Call.getType());
  unsigned Rows = Count * K.SimdWidth / Figures.DpasLanes;
  Operand Left = Matrix(0), Right = Matrix(1), Sum = Matrix(2);
  Sum.Ty = Ty == DataType::W ? DataType::BF : Ty;
  Elements Result = newArray(Ty, Count, false);
  B.append(Opcode::Dpas, {Figures.DpasLanes, 0, B.isEsimd()},
           {Operand::raw(Result.front().front().Var, Sum.Ty, Sum.Bytes), Sum,
            Right, Left},
           formatv(".{0}.{1}.8.{2}", Precisions[constantOperand(Call, 4)],
                   Precisions[constantOperand(Call, 3)], Rows));
  return Result;
}

} // namespace kernelcc::visa
