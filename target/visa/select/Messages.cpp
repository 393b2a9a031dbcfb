//===----------------------------------------------------------------------===//
// Loads, stores, atomics and fences, as legacy or LSC messages. An access whose
// address and data are uniform is made once for the thread.
//===----------------------------------------------------------------------===//

#include "target/visa/select/Selector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;

namespace kernelcc::visa {

Selector::Access Selector::accessOf(const CallInst &Call) {
  Type *Data = Call.getType()->isVoidTy()
                   ? Call.getArgOperand(FirstDataOperand)->getType()
                   : Call.getType();
  return {constantOperand<Memory>(Call, MemoryOperand),
          constantOperand(Call, ArgumentOperand),
          elements(Call.getArgOperand(AddressOperand)), dataTypeOf(Data),
          elementCount(Data)};
}

Operand Selector::bind(Storage Class, unsigned Index) {
  Operand &State = Class == Storage::Sampler ? SamplerState : SurfaceState;
  if (State.Is == Operand::Null)
    State = B.state(Class);
  B.append(Opcode::Movs, {}, {State, Operand::immediate(Index)});
  return State;
}

Operand Selector::surfaceOf(const Access &A) {
  if (A.To == Memory::Buffer) {
    unsigned Slot = Interface.bindingOf(A.Argument);
    return Figures.hasLsc() ? Operand::immediate(Slot)
                            : bind(Storage::Surface, Slot);
  }
  if (A.To == Memory::Scratch)
    return Figures.hasLsc() ? ScratchBase.front() : Scratch;
  return A.To == Memory::Local && !Figures.hasLsc() ? LocalMemory : Operand();
}

/// A dword, or a pair of them side by side, for each of \p Lanes.
Operand Selector::wordsPayload(ArrayRef<Scalar> Words, Channels Lanes) {
  if (Words.size() == 1)
    return B.payload(Words, Lanes);
  if (std::optional<Scalar> Whole = joined(Words, DataType::UQ))
    return B.payload(*Whole, Lanes);
  Operand Pairs = Operand::region(B.variable(8 * Lanes.Count, Sharing::None),
                                  DataType::UQ, 1);
  for (auto [Index, Word] : enumerate(Words))
    B.append(Opcode::Mov, Lanes,
             {Pairs.as(Word.type(), 4 * Index), B.part(Word, Lanes.First)});
  return Operand::raw(Pairs.Var, DataType::UQ, 8 * Lanes.Count);
}

static std::string lscUnit(Memory To) {
  return To == Memory::Local ? ".slm" : ".ugm";
}

void Selector::sendLsc(const Access &A, Channels Lanes, const Operand &Data,
                       bool IsStore) {
  unsigned Bytes = bytesOf(A.Ty);
  Operand Address = wordsPayload(A.Address, Lanes);
  std::string Shape = "d" + utostr(8 * Bytes) + (Bytes < 4 ? "c32" : "");
  if (A.Count > 1)
    Shape += "x" + utostr(A.Count) + (Lanes.Count == 1 ? "t" : "");
  B.append(IsStore ? Opcode::LscStore : Opcode::LscLoad, Lanes,
           {Data, Address, surfaceOf(A)}, lscUnit(A.To))
      .Shape = Shape;
}

void Selector::sendLegacy(const Access &A, Channels Lanes, Operand Data,
                          bool IsStore) {
  unsigned Bytes = bytesOf(A.Ty);
  Operand Address = wordsPayload(A.Address, Lanes);
  bool ByChannel = Bytes == 4 && Lanes.Count >= 8;
  std::string Channels = std::string(".RGBA", 1 + A.Count);
  if (A.To != Memory::Flat) {
    Opcode Op = ByChannel
                    ? (IsStore ? Opcode::Scatter4Scaled : Opcode::Gather4Scaled)
                    : (IsStore ? Opcode::ScatterScaled : Opcode::GatherScaled);
    B.append(Op, Lanes, {Data, Address, surfaceOf(A)},
             ByChannel ? Channels : "." + utostr(Bytes));
  } else if (A.Count > 1) {
    B.append(IsStore ? Opcode::SvmScatter4 : Opcode::SvmGather4, Lanes,
             {Data, Address}, Channels);
  } else {
    if (Bytes < 4)
      Data.Ty = DataType::UB;
    B.append(IsStore ? Opcode::SvmScatter : Opcode::SvmGather, Lanes,
             {Data, Address}, Bytes < 4 ? ".1." + utostr(Bytes) : ".4.1");
  }
}

void Selector::send(const Access &A, Channels Lanes, const Operand &Data,
                    bool IsStore) {
  if (Figures.hasLsc())
    sendLsc(A, Lanes, Data, IsStore);
  else
    sendLegacy(A, Lanes, Data, IsStore);
}

/// Moves \p Bytes of consecutive memory, in as few messages as possible.
void Selector::sendBlock(const CallInst &Call, const Operand &Data,
                         unsigned Bytes, bool IsStore) {
  Access A = accessOf(Call);
  unsigned Step = std::min(Bytes, Figures.hasLsc() ? 256u : 128u);
  for (unsigned Done = 0; Done < Bytes; Done += Step) {
    Operand Part =
        Operand::raw(Data.Var, DataType::UD, Step, Data.Offset + Done);
    Operand Address = firstAddress(A.Address, Done);
    if (Figures.hasLsc()) {
      B.append(IsStore ? Opcode::LscStore : Opcode::LscLoad, {},
               {Part, Address, surfaceOf(A)}, lscUnit(A.To))
          .Shape = "d32x" + utostr(Step / 4) + "t";
      continue;
    }
    Address = Operand::region(Address.Var, Address.Ty, 0, Address.Offset);
    B.append(IsStore ? Opcode::SvmBlockStore : Opcode::OwordLoad, {},
             {Part, Address, surfaceOf(A)})
        .Shape = utostr(Step / 16);
  }
}

Elements Selector::receive(DataType Ty, unsigned Count, unsigned MaxLanes,
                           function_ref<void(Channels, const Operand &)> Send) {
  DataType Lane = bytesOf(Ty) < 4 ? DataType::UD : Ty;
  // Narrower responses have to be put together.
  bool InPieces = MaxLanes < B.sliceLanes();
  Elements Rows = InPieces ? B.rows(Lane, Count, false) : Elements(Count);
  if (InPieces)
    B.undefine(Rows.front());
  for (Channels Lanes : B.groups(MaxLanes)) {
    unsigned RowBytes = alignTo(Lanes.Count * bytesOf(Lane), K.RegisterBytes);
    Operand Data = B.response(Lane, Count * RowBytes, false);
    Send(Lanes, Data);
    for (auto [Index, Row] : enumerate(Rows)) {
      Operand Got = Operand::region(Data.Var, Lane, 1, Index * RowBytes);
      if (!InPieces)
        Row.Slices[Lanes.First > 0] = Row.Slices[1] = Got;
      else
        B.append(Opcode::Mov, Lanes, {B.part(Row, Lanes.First), Got});
    }
  }
  for (Scalar &Row : Rows)
    Row = Row.as(Ty);
  return Rows;
}

Elements Selector::selectUniformLoad(const Access &A) {
  DataType Lane = bytesOf(A.Ty) < 4 ? DataType::UD : A.Ty;
  unsigned RowBytes = bytesOf(Lane);
  Operand Data;
  if (Figures.hasLsc() || A.Count == 1) {
    Data = B.response(Lane, A.Count * RowBytes, true);
    send(A, {}, Data, false);
  } else if (A.Count > 4) {
    Data = B.response(Lane, A.Count * RowBytes, true);
    B.append(Opcode::OwordLoad, {},
             {Data, A.Address.front().front().as(DataType::UD), surfaceOf(A)})
        .Shape = utostr(A.Count / 4);
  } else if (A.To == Memory::Flat) {
    RowBytes = K.RegisterBytes;
    Data = B.response(Lane, A.Count * RowBytes, true);
    send(A, {8}, Data, false);
  } else {
    // Each lane fetches one dword; a fourth that isn't wanted repeats the
    // first.
    Channels Lanes = {unsigned(PowerOf2Ceil(A.Count))};
    Operand Offsets = Operand::region(
        B.variable(4 * Lanes.Count, Sharing::None), DataType::UD, 1);
    B.append(
        Opcode::Add, Lanes,
        {Offsets, B.inRegister(A.Address.front()).front().as(DataType::UD),
         Operand::immediate(0xc840 & maskTrailingOnes<unsigned>(4 * A.Count),
                            DataType::UV)});
    Data = B.response(Lane, 4 * Lanes.Count, true);
    B.append(Opcode::GatherScaled, Lanes,
             {Data, Operand::raw(Offsets.Var, DataType::UD, 4 * Lanes.Count),
              surfaceOf(A)},
             ".4");
  }
  Elements Parts;
  for (unsigned Index : seq(A.Count))
    Parts.push_back(Operand::region(Data.Var, A.Ty, 0, Index * RowBytes));
  return Parts;
}

Elements Selector::selectLoad(const CallInst &Call) {
  Access A = accessOf(Call);
  if (A.isUniform())
    return selectUniformLoad(A);
  return receive(A.Ty, A.Count, B.sliceLanes(),
                 [&](Channels Lanes, const Operand &Data) {
                   send(A, Lanes, Data, false);
                 });
}

void Selector::selectStore(const CallInst &Call) {
  Access A = accessOf(Call);
  Elements Data = elements(Call.getArgOperand(FirstDataOperand));
  if (A.isUniform() && A.Count == 1 && Data.front().isUniform())
    return send(A, {}, B.payload(Data, {}), true);
  for (Channels Lanes : B.groups())
    send(A, Lanes, B.payload(Data, Lanes), true);
}

static DataType atomicType(unsigned Words, AtomicKind Kind) {
  return integerType(4 * Words,
                     Kind == AtomicKind::SMin || Kind == AtomicKind::SMax);
}

void Selector::sendAtomic(const Access &A, AtomicKind Kind, Channels Lanes,
                          const Operand &Old, ArrayRef<Scalar> Value,
                          ArrayRef<Scalar> Expected) {
  static constexpr StringLiteral LegacyNames[] = {
      ".xchg", ".cmpxchg", ".add",     ".sub", ".and", ".or",
      ".xor",  ".minsint", ".maxsint", ".min", ".max"};
  static constexpr StringLiteral LscNames[] = {
      "_store", "_icas", "_iadd", "_isub", "_and", "_or",
      "_xor",   "_smin", "_smax", "_umin", "_umax"};
  Operand Address = wordsPayload(A.Address, Lanes);
  Operand First = wordsPayload(Value, Lanes), Second;
  if (Kind == AtomicKind::CompareExchange)
    Second = wordsPayload(Expected, Lanes);
  First.Ty = Second.Ty = atomicType(A.Count, Kind);
  // LSC takes the expected value first.
  if (Kind == AtomicKind::CompareExchange && Figures.hasLsc())
    std::swap(First, Second);
  Operand Operands[] = {Old, Address, surfaceOf(A), First, Second};
  if (Old.Is == Operand::Raw && !Figures.hasLsc())
    Operands[0].Ty = atomicType(A.Count, Kind);
  unsigned Index = static_cast<unsigned>(Kind);
  if (Figures.hasLsc())
    B.append(Opcode::LscAtomic, Lanes, Operands,
             LscNames[Index].str() + lscUnit(A.To))
        .Shape = "d" + utostr(32 * A.Count);
  else
    B.append(A.To == Memory::Flat ? Opcode::SvmAtomic : Opcode::DwordAtomic,
             Lanes, Operands,
             LegacyNames[Index].str() + (A.Count == 2 ? ".64" : ""));
}

/// Lanes that update one dword would take turns in memory. It is quicker to
/// combine their values and update it once.
std::optional<Scalar> Selector::selectJointAtomic(const CallInst &Call,
                                                  const Access &A,
                                                  AtomicKind Kind) {
  using Op = GroupOperation;
  static constexpr Op Operations[] = {Op::Add,  Op::Add,  Op::And,
                                      Op::Or,   Op::Xor,  Op::SMin,
                                      Op::SMax, Op::UMin, Op::UMax};
  bool Sums = Kind == AtomicKind::Add || Kind == AtomicKind::Sub;
  if (!A.isUniform() || A.Count > 1 || Kind < AtomicKind::Add ||
      (!Sums && !Call.use_empty()) || !Options.OptLevel || B.isEsimd())
    return std::nullopt;
  Scalar Own = scalar(Call.getArgOperand(FirstDataOperand + 1)), Joint;
  if (Sums && Own.isUniform())
    Joint = binary(Opcode::Mul, B.scalar(DataType::D, true), Own,
                   B.compute(Opcode::Cbit, DataType::UD, ballot(nullptr)));
  else
    Joint =
        scan(Own, Operations[unsigned(Kind) - unsigned(AtomicKind::Add)], true);
  Operand Old =
      Call.use_empty() ? Operand() : B.response(DataType::UD, 4, true);
  sendAtomic(A, Kind, {}, Old, Joint, {});
  if (Call.use_empty())
    return immediate(0);
  Scalar Before = binary(Opcode::Add, resultOf(Call), scan(Own, Op::Add, false),
                         Own.negated());
  return binary(Opcode::Add, resultOf(Call),
                Kind == AtomicKind::Sub ? Before.negated() : Before,
                Operand::region(Old.Var, DataType::D, 0));
}

Elements Selector::selectAtomic(const CallInst &Call) {
  Access A = accessOf(Call);
  auto Kind = constantOperand<AtomicKind>(Call, FirstDataOperand);
  if (std::optional<Scalar> Old = selectJointAtomic(Call, A, Kind))
    return {*Old};
  auto Send = [&](Channels Lanes, const Operand &Old) {
    sendAtomic(A, Kind, Lanes, Call.use_empty() ? Operand() : Old,
               elements(Call.getArgOperand(FirstDataOperand + 1)),
               elements(Call.getArgOperand(FirstDataOperand + 2)));
  };
  bool IsSvm = !Figures.hasLsc() && A.To == Memory::Flat;
  Scalar Old =
      receive(atomicType(A.Count, Kind), 1, IsSvm ? 8 : B.sliceLanes(), Send)
          .front();
  Elements Words;
  for (unsigned Word : seq(A.Count))
    Words.push_back(Old.as(DataType::D, 4 * Word));
  return Words;
}

Elements Selector::selectVariable(const CallInst &Call) {
  Scalar Address = B.scalar(DataType::UQ, true);
  B.append(
      Opcode::Faddr, {},
      {Address.front(), Operand::numbered(Operand::Symbol, K.Symbols.size())});
  K.Symbols.push_back(Call.getArgOperand(0)->getName().str());
  return {Address.as(DataType::D), Address.as(DataType::D, 4)};
}

/// Dword 5 of the header locates the thread's scratch memory, or its surface.
void Selector::findScratch() {
  Scalar Location = Header.as(DataType::UD, 20);
  ScratchBase =
      Figures.hasLsc()
          ? B.compute(Opcode::Shr, DataType::UD,
                      {Location, immediate(4, DataType::UD)})
          : B.compute(Opcode::And, DataType::UD,
                      {Location, immediate(0xfffffc00, DataType::UD)});
  K.Variables[ScratchBase.front().Var].Shares = Sharing::None;
}

/// The work-items' frames follow each other.
Scalar Selector::selectPrivate(const CallInst &Call) {
  Scalar Start = immediate(Interface.PrivateOffsets.at(Call.getArgOperand(0)));
  if (!Figures.hasLsc())
    Start = B.compute(Opcode::Add, DataType::D, {ScratchBase, Start});
  if (B.isEsimd())
    return Start;
  Scalar Frame =
      binary(Opcode::Mul, resultOf(Call),
             B.inRegister(immediate(Interface.PrivateBytes)), B.laneNumbers());
  return binary(Opcode::Add, resultOf(Call), Frame, Start);
}

void Selector::selectFence(unsigned Flags, FenceScope Scope) {
  auto Fence = [&](Opcode Legacy, StringRef LegacySuffix, StringRef Lsc) {
    B.append(Figures.hasLsc() ? Opcode::LscFence : Legacy, {}, {},
             (Figures.hasLsc() ? Lsc : LegacySuffix).str());
  };
  bool IsWide = Scope == FenceScope::Device;
  if (Flags & FenceLocal)
    Fence(Opcode::FenceLocal, ".E", ".slm.none.group");
  if (Flags & FenceGlobal)
    Fence(Opcode::FenceGlobal, IsWide ? ".EL1" : ".E",
          IsWide ? ".ugm.invalidate.gpu" : ".ugm.none.group");
  if (Flags & FenceImage)
    Fence(Opcode::FenceGlobal, ".ES", ".tgm.evict.gpu");
}

} // namespace kernelcc::visa
