//===----------------------------------------------------------------------===//
// ESIMD's vectors in registers. Arithmetic goes slice by slice through the
// selection for OpenCL C, with the slice's elements as its work-items.
//===----------------------------------------------------------------------===//

#include "passes/esimd/Builtins.h"
#include "target/visa/esimd/Wide.h"
#include "target/visa/select/Selector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace kernelcc::visa {

/// The size of the address register.
static constexpr unsigned MaxAddresses = 16;
/// The most bytes that an operand can add to an address.
static constexpr unsigned MaxAddressImmediate = 511;

Elements Selector::elements(const Value *V, Slice S) {
  if (const auto *C = dyn_cast<Constant>(V))
    return constantElements(C, S);
  return Elements(ArrayRef(Values.at(V)).slice(S.First, S.Count));
}

void Selector::inSlices(unsigned Count, unsigned Most,
                        function_ref<void(Slice)> Select) {
  SaveAndRestore OuterFlags(BlockFlags, decltype(BlockFlags)());
  for (Slice S : slicesOf(Count, Most)) {
    Within = S;
    B.setWidth(S.Count);
    Select(S);
    BlockFlags.clear();
  }
  Within.reset();
  B.setWidth(1);
}

/// Constants are set directly, and logic is done on the flags of its operands.
std::optional<Scalar> Selector::wideFlag(const Value *V) {
  if (isa<Constant>(V)) {
    uint32_t Bits = 0;
    Elements Lanes = elements(V, *Within);
    for (const Scalar &Lane : reverse(Lanes))
      Bits = Bits << 1 | (Lane.front().Bits & 1);
    Scalar Flag = B.flag();
    B.append(Opcode::Setp, {Within->Count},
             {Flag.front(),
              Operand::immediate(Bits, Within->Count > 16 ? DataType::UD
                                                          : DataType::UW)});
    return Flag;
  }
  const auto *I = dyn_cast<Instruction>(V);
  if (const auto *Compare = dyn_cast<CmpInst>(V))
    return I->getParent() == Current ? std::optional(emitCompare(*Compare, {}))
                                     : std::nullopt;
  // Each link of a long chain would otherwise select all those before it.
  constexpr unsigned MaxDepth = 4;
  if (!I || !isLaneWise(*I) || LogicDepth == MaxDepth ||
      (Values.contains(I) && !absorb(I)))
    return std::nullopt;
  SaveAndRestore Deeper(LogicDepth, LogicDepth + 1);
  return selectBoolean(*I).front();
}

Elements Selector::selectLaneWise(const Instruction &I) {
  Elements All;
  inSlices(laneCount(&I), Pack.maxLanes(), [&](Slice S) {
    Scalar Part =
        I.getType()->isIntOrIntVectorTy(1) ? mask(&I) : selectValue(I).front();
    All.append(lanesOf(Part.front(), S.Count));
  });
  return All;
}

/// Whether \p V reads or writes its first operand at a run-time index.
static bool isIndexing(const Value *V) {
  return asEsimdBuiltin(*V) ||
         (isa<ExtractElementInst, InsertElementInst>(V) &&
          !isa<Constant>(std::prev(cast<User>(V)->op_end())->get()));
}

/// A vector that is indexed is put in one variable where it is made. Its
/// readers may be many, or in a loop.
Elements Selector::packIfIndexed(const Instruction &I, Elements Parts) {
  bool IsIndexed = any_of(I.uses(), [](const Use &U) {
    return U.getOperandNo() == 0 && isIndexing(U.getUser());
  });
  if (!IsIndexed)
    return Parts;
  return lanesOf(Pack.dense(Parts), Parts.size());
}

/// A vector that one instruction needs in one piece stays in one variable. Any
/// other has one for each slice, which can be updated and freed by itself.
Elements Selector::allocateFor(const PHINode &Phi) {
  auto IsDpas = [](const Value *V) {
    return asPrimitive(*V) == Primitive::Dpas;
  };
  auto NeedsWhole = [&](const Value *V) { return IsDpas(V) || isIndexing(V); };
  bool IsWhole = any_of(Phi.users(), NeedsWhole) ||
                 any_of(Phi.incoming_values(), NeedsWhole);
  unsigned PerVariable = IsWhole ? laneCount(&Phi) : Pack.maxLanes();
  // Each of several sums of matrices is one piece.
  for (const User *Part : Phi.users())
    if (isa<ShuffleVectorInst>(Part) && any_of(Part->users(), IsDpas))
      PerVariable = std::max(PerVariable, laneCount(Part));
  return Pack.allocate(dataTypeOf(Phi.getType()), laneCount(&Phi), PerVariable);
}

/// \p Index in bytes. One that may be out of range where its result goes unused
/// is kept to \p Last.
Scalar Selector::byteOffset(const Value *Index, std::optional<unsigned> Last,
                            DataType Ty) {
  Scalar Element = B.inRegister(integer(Index, false));
  if (bytesOf(Element.type()) > 2)
    Element = Element.as(DataType::UW);
  if (Last && computeKnownBits(Index, Current->getDataLayout())
                  .getMaxValue()
                  .ugt(*Last))
    Element = B.compute(Opcode::Min, DataType::UW,
                        {Element, immediate(*Last, DataType::UW)});
  return B.compute(Opcode::Shl, DataType::UW,
                   {Element, immediate(Log2_32(bytesOf(Ty)), DataType::UW)});
}

/// Calls \p Move with an indirect operand for each slice of a region.
void Selector::inIndirectSlices(
    const Operand &Whole, const RegionShape &Shape,
    function_ref<void(Slice, const Operand &)> Move) {
  auto Distance = [&](unsigned Lane) {
    return int(Lane) / Shape.Width * Shape.RowStride +
           int(Lane) % Shape.Width * Shape.Stride;
  };
  auto StepAfter = [&](unsigned Lane) {
    return Distance(Lane + 1) - Distance(Lane);
  };
  Scalar Offset = byteOffset(Shape.Offset, Shape.LastOffset, Whole.Ty);
  unsigned Bytes = bytesOf(Whole.Ty);
  Operand Region;
  int Addressed = 0;
  for (unsigned First = 0, Count = 1; First < Shape.Count; First += Count) {
    // Wherever it starts, it has to be within two registers, and bytes in one.
    int Step = StepAfter(First);
    unsigned Most = Bytes > 1 && is_contained({1, 2, 4}, Step)
                        ? K.RegisterBytes / Bytes / Step
                        : 1;
    Most = std::min(Most, Shape.Count - First);
    for (Count = 1; Count < Most && StepAfter(First + Count - 1) == Step;)
      ++Count;
    Count = bit_floor(Count);
    if (!First || (Distance(First) - Addressed) * Bytes > MaxAddressImmediate) {
      Addressed = Distance(First);
      Region = indirect(Whole.skip(Addressed), Offset.front(), 1);
    }
    Region.Bits = (Distance(First) - Addressed) * Bytes;
    Region.Stride = Count > 1 ? Step : 0;
    Move({First, Count}, Region);
  }
}

Elements Selector::readRegion(const Value *From, const RegionShape &Shape) {
  Operand Whole = Pack.dense(elements(From));
  Operand Result = Pack.variable(Whole.Ty, Shape.Count);
  inIndirectSlices(Whole, Shape, [&](Slice S, const Operand &Region) {
    B.append(Opcode::Mov, {S.Count}, {Result.skip(S.First), Region});
  });
  return lanesOf(Result, Shape.Count);
}

Elements Selector::writeRegion(const Value *Old, const Value *Part,
                               const RegionShape &Shape) {
  Operand Whole = Pack.copy(elements(Old));
  inIndirectSlices(Whole, Shape, [&](Slice S, const Operand &Region) {
    B.append(Opcode::Mov, {S.Count}, {Region, Pack.source(elements(Part, S))});
  });
  return lanesOf(Whole, laneCount(Old));
}

Elements Selector::readIndexed(const CallInst &Call) {
  const Value *From = Call.getArgOperand(0);
  Operand Whole = Pack.dense(elements(From));
  Whole.Stride = 0;
  Elements All;
  inSlices(laneCount(&Call), MaxAddresses, [&](Slice S) {
    Scalar Offsets =
        byteOffset(Call.getArgOperand(1), laneCount(From) - 1, Whole.Ty);
    Operand Result = Pack.variable(Whole.Ty, S.Count);
    // This keeps it out of the registers that it is read from.
    B.append(Opcode::Undefine, {},
             Operand::raw(Result.Var, Result.Ty, S.Count * bytesOf(Result.Ty)));
    B.append(Opcode::Mov, {S.Count},
             {Result, indirect(Whole, Offsets.front(), S.Count)});
    All.append(lanesOf(Result, S.Count));
  });
  return All;
}

/// Lanes write one at a time, and those that are off write past the end.
Elements Selector::writeIndexed(const CallInst &Call) {
  unsigned Count = laneCount(&Call);
  Operand Whole = Pack.copy(elements(Call.getArgOperand(0)), 1);
  const Value *Part = Call.getArgOperand(1);
  inSlices(laneCount(Part), MaxAddresses, [&](Slice S) {
    Scalar Wanted = byteOffset(Call.getArgOperand(2), Count, Whole.Ty);
    Scalar Offsets = B.scalar(DataType::UW, false);
    choose(Offsets,
           compareToFlag(CmpInst::ICMP_NE, scalar(Call.getArgOperand(3)),
                         immediate(0, DataType::W), {}),
           Wanted, immediate(Count * bytesOf(Whole.Ty), DataType::UW));
    Operand To = indirect(Whole, Offsets.front(), S.Count);
    To.Width = To.Stride = 0;
    for (const Scalar &Lane : elements(Part, S)) {
      B.append(Opcode::Mov, {}, {To, Lane.front()});
      ++To.Offset;
    }
  });
  return lanesOf(Whole, Count);
}

Elements Selector::selectRegisterAccess(const CallInst &Call) {
  EsimdBuiltin Builtin = *asEsimdBuiltin(Call);
  if (Builtin == EsimdBuiltin::ReadIndexed)
    return readIndexed(Call);
  if (Builtin == EsimdBuiltin::WriteIndexed)
    return writeIndexed(Call);
  bool Writes = Builtin == EsimdBuiltin::WriteRegion;
  const Value *Part = Writes ? Call.getArgOperand(1) : &Call;
  RegionShape Shape = {Call.getArgOperand(Writes + 1), laneCount(Part),
                       constantOperand<int>(Call, Writes + 2),
                       constantOperand<int>(Call, Writes + 3),
                       constantOperand<int>(Call, Writes + 4)};
  return Writes ? writeRegion(Call.getArgOperand(0), Part, Shape)
                : readRegion(Call.getArgOperand(0), Shape);
}

Elements Selector::selectElement(const Instruction &I) {
  const Value *Vector = I.getOperand(0);
  const Value *Index = I.getOperand(I.getNumOperands() - 1);
  bool Reads = isa<ExtractElementInst>(I);
  const auto *Fixed = dyn_cast<ConstantInt>(Index);
  if (!Fixed) {
    RegionShape One = {Index};
    One.LastOffset = laneCount(Vector) - 1;
    return Reads ? readRegion(Vector, One)
                 : writeRegion(Vector, I.getOperand(1), One);
  }
  unsigned Lane = Fixed->getLimitedValue(laneCount(Vector) - 1);
  if (Reads)
    return elements(Vector, {Lane, 1});
  // Nothing else will want the list of a link in a chain.
  Elements All = absorb(Vector) ? std::move(Values[Vector]) : elements(Vector);
  All[Lane] = scalar(I.getOperand(1));
  return All;
}

Elements Selector::selectInEsimd(const Instruction &I) {
  if (isLaneWise(I))
    return selectLaneWise(I);
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return selectElement(I);
  if (isa<BitCastInst>(I))
    return Pack.regroup(elements(I.getOperand(0)), dataTypeOf(I.getType()));
  if (isa<FreezeInst>(I) && I.getType()->isVectorTy())
    return elements(I.getOperand(0));
  if (const auto *Phi = dyn_cast<PHINode>(&I);
      Phi && I.getType()->isVectorTy()) {
    Elements Own = allocateFor(*Phi);
    Pack.assign(Own, incoming(*Phi));
    return Own;
  }
  const auto *Call = dyn_cast<CallInst>(&I);
  if (asEsimdBuiltin(I))
    return selectRegisterAccess(*Call);
  if (asWideMessage(I))
    return selectWideMessage(*Call);
  std::optional<Primitive> P = asPrimitive(I);
  bool IsStore = P == Primitive::VisaStore;
  if ((IsStore || P == Primitive::VisaLoad ||
       P == Primitive::VisaVolatileLoad) &&
      (IsStore ? Call->getArgOperand(FirstDataOperand) : Call)
          ->getType()
          ->isVectorTy())
    return selectVectorAccess(*Call);
  Elements Parts = selectValue(I);
  for (Scalar &Part : Parts)
    Part = firstLane(Part);
  return Parts;
}

} // namespace kernelcc::visa
