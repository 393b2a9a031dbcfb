#include "passes/memory/ElementChoice.h"
#include "passes/memory/Repack.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace kernelcc;

// What a piece costs, beside the 1 of a whole element.
static constexpr uint64_t PartLoadCost = 2, PartStoreCost = 4, AtomicCost = 32;

uint64_t kernelcc::loopWeight(const Instruction &I, const LoopInfo &Loops) {
  return uint64_t(1) << 3 * std::min(Loops.getLoopDepth(I.getParent()), 6u);
}

bool kernelcc::onlyCopies(const Instruction &Access) {
  if (isa<StoreInst>(Access))
    return isa<LoadInst, BitCastInst, Constant>(Access.getOperand(0));
  return all_of(Access.users(), IsaPred<StoreInst>);
}

ElementChoice::ElementChoice(const Value &Object, bool IsShared,
                             const DataLayout &DL)
    : Word(Type::getInt32Ty(Object.getContext())), IsShared(IsShared), DL(DL) {
  if (auto *Alloca = dyn_cast<AllocaInst>(&Object))
    Declared = Alloca->getAllocatedType();
  else if (auto *Variable = dyn_cast<GlobalVariable>(&Object))
    Declared = Variable->getValueType();
  while (Declared && Declared->isArrayTy())
    Declared = Declared->getArrayElementType();
}

void ElementChoice::add(Type *Accessed, KnownOffset Known, bool IsStore,
                        uint64_t Weight) {
  forEachLeaf(DL, Accessed, [&](Type *Leaf, uint64_t OffsetBytes, auto) {
    Type *Ty = Leaf->isPtrOrPtrVectorTy() ? DL.getIntPtrType(Leaf) : Leaf;
    if (Type *Lane = laneInMemory(DL, Ty); Lane != Ty->getScalarType())
      Ty = Lane;
    Demands.push_back({Ty, Known + OffsetBytes, IsStore, false, Weight});
  });
}

void ElementChoice::add(const ObjectAccess &A, uint64_t Weight) {
  Type *Ty = accessedType(*A.Access);
  if (IsShared && A.Access->isAtomic())
    return Demands.push_back(
        {IntegerType::get(Ty->getContext(), DL.getTypeStoreSizeInBits(Ty)),
         A.Known, true, true, Weight});
  if (Ty->isIntegerTy(64) && onlyCopies(*A.Access))
    Ty = FixedVectorType::get(Word, 2);
  add(Ty, A.Known, !isa<LoadInst>(A.Access), Weight);
}

/// Empty if \p Element can't serve the access.
std::optional<uint64_t> ElementChoice::cost(Type *Element,
                                            const Demand &D) const {
  Align Size(DL.getTypeStoreSize(Element));
  uint64_t Bytes = DL.getTypeStoreSize(D.Ty);
  bool HasAtomics = Element->isIntegerTy() && Size >= 4;
  if (D.IsAtomic) {
    if (!HasAtomics || Size < Bytes)
      return std::nullopt;
    return Size == Bytes ? 1 : AtomicCost;
  }
  Align Piece = commonAlignment(D.Known.alignment(), Bytes);
  if (Piece >= Size)
    return Bytes / Size.value();

  uint64_t Pieces = Bytes / Piece.value();
  if (D.IsStore && IsShared)
    return HasAtomics ? std::optional(Pieces * AtomicCost) : std::nullopt;
  // Shifts by a run-time amount are only for scalars, and would need 64-bit
  // integers for a double.
  bool HasFixedPlace = D.Known.Modulus >= Size;
  if (!HasFixedPlace &&
      (Element->isVectorTy() || (Size > 4 && !Element->isIntegerTy())))
    return std::nullopt;
  if (D.IsStore)
    return Pieces * PartStoreCost;
  return Element->isVectorTy() ? Pieces : Pieces * PartLoadCost;
}

Type *ElementChoice::best(const Machine &M) const {
  SetVector<Type *> Candidates;
  for (const Demand &D : Demands) {
    Type *Lane = D.Ty->getScalarType();
    uint64_t LaneBytes = DL.getTypeStoreSize(Lane);
    if (!is_contained(M.IntegerWidths, LaneBytes * 8))
      continue;
    Candidates.insert(Lane);
    for (unsigned Lanes : M.VectorLengths)
      if (isPowerOf2_32(Lanes) &&
          Lanes * LaneBytes <=
              std::min<uint64_t>(DL.getTypeStoreSize(D.Ty), M.MaxAccessBytes))
        Candidates.insert(FixedVectorType::get(Lane, Lanes));
  }
  Candidates.insert(Word);

  // Of equals, the one nearest to the declaration wins, and then the first.
  auto Rank = [&](Type *Element) {
    uint64_t Total = 0;
    for (const Demand &D : Demands)
      Total = SaturatingMultiplyAdd(cost(Element, D).value_or(UINT64_MAX),
                                    D.Weight, Total);
    return std::tuple(Total, Element != Declared,
                      !Declared || Element->getScalarType() !=
                                       Declared->getScalarType());
  };
  return *min_element(Candidates,
                      [&](Type *A, Type *B) { return Rank(A) < Rank(B); });
}
