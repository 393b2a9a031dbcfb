//===----------------------------------------------------------------------===//
// ESIMD's vectors in memory. A load or store is block messages where the target
// has them for its alignment, and otherwise has an address in each lane.
//===----------------------------------------------------------------------===//

#include "passes/esimd/Builtins.h"
#include "target/visa/esimd/Wide.h"
#include "target/visa/select/Selector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace kernelcc::visa {

static constexpr unsigned OwordBytes = 16, MaxSvmAtomicLanes = 8;

/// \p A, \p Bytes further on.
Selector::Access Selector::advance(Access A, unsigned Bytes) {
  if (Bytes)
    A.Address = spread(A, immediate(Bytes)).Address;
  return A;
}

/// \p A at \p Offsets from its address, for one lane or each of the current
/// slice.
Selector::Access Selector::spread(Access A, const Scalar &Offsets) {
  Scalar Base = A.Address.front().withSign(false);
  Scalar Own = Offsets.withSign(false);
  bool IsUniform = Own.isUniform();
  A.Count = 1;
  if (A.Address.size() == 1) {
    bool IsZero = Base.isImmediate() && !Base.front().Bits;
    A.Address = {IsZero ? Own
                        : binary(Opcode::Add, B.scalar(DataType::UD, IsUniform),
                                 Own, Base)};
    return A;
  }
  Scalar Sum = B.scalar(DataType::UQ, IsUniform);
  Scalar Low = Sum.as(DataType::UD), High = Sum.as(DataType::UD, 4);
  if (Figures.hasInt64()) {
    binary(Opcode::Add, Sum, joinBits(A.Address, DataType::UQ, true), Own);
  } else {
    B.undefine(Sum);
    binary(Opcode::Add, Low, Own, Base);
    Scalar Carry = B.compute(Opcode::Cmp, DataType::D, {Low, Base}, {".lt"});
    binary(Opcode::Add, High, A.Address.back(), Carry.negated());
  }
  A.Address = {Low, High};
  return A;
}

/// Moves the dwords \p S of a vector in one block message.
void Selector::sendDwords(const Access &A, Slice S, const Operand &Data,
                          bool IsStore) {
  Operand Address = firstAddress(advance(A, 4 * S.First).Address);
  if (Figures.hasLsc()) {
    B.append(IsStore ? Opcode::LscStore : Opcode::LscLoad, {},
             {Data, Address, surfaceOf(A)},
             A.To == Memory::Local ? ".slm" : ".ugm")
        .Shape = S.Count == 1 ? "d32" : "d32x" + utostr(S.Count) + "t";
  } else {
    Address = Operand::region(Address.Var, Address.Ty, 0, Address.Offset);
    B.append(IsStore ? Opcode::SvmBlockStore : Opcode::OwordLoad, {},
             {Data, Address, surfaceOf(A)})
        .Shape = utostr(4 * S.Count / OwordBytes);
  }
}

/// Loads the first \p Count dwords of a vector. Each variable gets as many as
/// an operand of `dpas` can have.
Elements Selector::loadDwords(const Access &A, unsigned Count, unsigned Most) {
  constexpr unsigned MatrixRegisters = 8;
  Elements All;
  for (Slice Own : slicesOf(Count, MatrixRegisters * K.RegisterBytes / 4)) {
    Operand Data = B.response(DataType::UD, 4 * Own.Count, true);
    for (Slice S : slicesOf(Own.Count, Most))
      sendDwords(A, {Own.First + S.First, S.Count},
                 Operand::raw(Data.Var, Data.Ty, std::min(Data.Bytes, 4 * Most),
                              4 * S.First),
                 false);
    All.append(lanesOf(Operand::region(Data.Var, Data.Ty, 1), Own.Count));
  }
  return All;
}

Elements Selector::selectVectorAccess(const CallInst &Call) {
  Access A = accessOf(Call);
  bool IsStore = Call.getType()->isVoidTy();
  DataType Element = A.Ty;
  unsigned Bytes = A.Count * bytesOf(Element);
  unsigned Alignment = 1;
  Call.getFnAttr(AlignmentAttribute)
      .getValueAsString()
      .getAsInteger(10, Alignment);
  unsigned UnitBytes = MinAlign(MinAlign(Alignment, 4), Bytes);
  unsigned Units = Bytes / UnitBytes, InBlocks = 0;
  A.Ty = integerType(UnitBytes, false);
  Elements Stored, Loaded;
  if (IsStore)
    Stored = Pack.regroup(elements(Call.getArgOperand(FirstDataOperand)), A.Ty);

  if (UnitBytes == 4 && Figures.hasLsc())
    InBlocks = Units;
  else if (UnitBytes == 4 &&
           (IsStore ? A.To == Memory::Flat && Alignment >= OwordBytes
                    : A.To == Memory::Buffer))
    InBlocks = alignDown(Units, OwordBytes / 4);
  unsigned Most = Figures.hasLsc() ? 64 : 32;
  if (!IsStore)
    Loaded = loadDwords(A, InBlocks, Most);
  for (Slice S : slicesOf(IsStore ? InBlocks : 0, Most))
    sendDwords(
        A, S,
        Pack.raw(ArrayRef(Stored).slice(S.First, S.Count)).as(DataType::UD),
        true);

  inSlices(Units - InBlocks, Figures.MessageLanes, [&](Slice S) {
    Elements Steps;
    for (unsigned Lane : seq(S.Count))
      Steps.push_back(immediate(Lane * UnitBytes, DataType::UD));
    Access Each = spread(advance(A, (InBlocks + S.First) * UnitBytes),
                         Pack.source(Steps));
    Operand Data = IsStore
                       ? B.payload(Scalar(Pack.source(ArrayRef(Stored).slice(
                                       InBlocks + S.First, S.Count))),
                                   {S.Count})
                       : B.response(DataType::UD, 4 * S.Count, true);
    send(Each, {S.Count}, Data, IsStore);
    Loaded.append(
        lanesOf(Operand::region(Data.Var, DataType::UD, 1).as(A.Ty), S.Count));
  });
  return IsStore ? Elements() : Pack.regroup(Loaded, Element);
}

Elements Selector::selectWideMessage(const CallInst &Call) {
  enum { Offsets = FirstDataOperand, Mask, Given, Expected, Operation };
  WideMessage Kind = *asWideMessage(Call);
  Access A = accessOf(Call);
  A.Ty = dataTypeOf(Call.getArgOperand(Given)->getType());
  const auto *FixedMask = dyn_cast<Constant>(Call.getArgOperand(Mask));
  bool IsMasked = !FixedMask || !FixedMask->isAllOnesValue();
  bool IsSvmAtomic =
      Kind == WideMessage::Atomic && !Figures.hasLsc() && A.To == Memory::Flat;
  auto Lanes = [&](unsigned Index) {
    return scalar(Call.getArgOperand(Index));
  };
  Elements All;
  auto Send = [&](Slice S) {
    Access Each = spread(A, Lanes(Offsets));
    Scalar Flag = IsMasked ? flag(Call.getArgOperand(Mask)) : Scalar();
    Operand Data;
    if (Kind == WideMessage::Scatter)
      Data = B.payload(Lanes(Given), {S.Count});
    else if (Kind == WideMessage::Gather || !Call.use_empty())
      Data = B.response(DataType::UD, 4 * S.Count, true);
    Operand Result = Operand::region(Data.Var, DataType::UD, 1).as(A.Ty);
    if (Kind == WideMessage::Gather && IsMasked &&
        !isa<UndefValue>(Call.getArgOperand(Given)))
      B.append(Opcode::Mov, {S.Count}, {Result, Lanes(Given).front()});
    if (Kind == WideMessage::Atomic)
      sendAtomic(Each, constantOperand<AtomicKind>(Call, Operation), {S.Count},
                 Data, Lanes(Given), Lanes(Expected));
    else
      send(Each, {S.Count}, Data, Kind == WideMessage::Scatter);
    B.last().Predicate = Flag.front();
    All.append(lanesOf(Result, S.Count));
  };
  inSlices(laneCount(Call.getArgOperand(Given)),
           IsSvmAtomic ? MaxSvmAtomicLanes : Figures.MessageLanes, Send);
  return Call.use_empty() ? Elements() : All;
}

} // namespace kernelcc::visa
