#include "passes/memory/MoveToRegisters.h"
#include "passes/memory/MemoryIntrinsics.h"
#include "passes/memory/RegisterStorage.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace kernelcc;

/// The offset that stands for null: outside every array, and a multiple of any
/// alignment.
static constexpr int32_t NullOffsetBytes = -(1 << 30);

/// Makes a group one alloca, which is alive wherever any of its arrays was.
static AllocaInst *mergeArrays(const ArrayGroup &Group) {
  AllocaInst *First = Group.Arrays.front();
  if (Group.Arrays.size() == 1)
    return First;
  for (Use *U : Group.Uses)
    if (auto *I = cast<Instruction>(U->getUser()); I->isLifetimeStartOrEnd())
      I->eraseFromParent();
  IRBuilder<> B(First);
  AllocaInst *Merged = B.CreateAlloca(
      ArrayType::get(B.getInt8Ty(), Group.Bytes), nullptr, First->getName());
  for (auto [Array, Start] : zip(Group.Arrays, Group.StartBytes)) {
    Merged->setAlignment(std::max(Merged->getAlign(), Array->getAlign()));
    B.SetInsertPoint(Array);
    Array->replaceAllUsesWith(B.CreatePtrAdd(Merged, B.getInt32(Start)));
    Array->eraseFromParent();
  }
  return Merged;
}

/// Replaces a gather or scatter by an access for each lane. A lane that is off
/// goes to the start of \p Array, and changes nothing there.
static void expandLanes(IntrinsicInst &Call, Value *Array) {
  IRBuilder<> B(&Call);
  Use &Addresses = *addressOperand(Call);
  unsigned Number = Addresses.getOperandNo();
  Align Alignment =
      cast<ConstantInt>(Call.getOperand(Number + 1))->getAlignValue();
  bool IsGather = Call.getIntrinsicID() == Intrinsic::masked_gather;
  Value *Data = Call.getOperand(IsGather ? 3 : 0);
  auto *Ty = cast<FixedVectorType>(Data->getType());
  Array = B.CreateAddrSpaceCast(Array, Addresses->getType()->getScalarType());
  for (unsigned I = 0; I < Ty->getNumElements(); ++I) {
    Value *IsOn = B.CreateExtractElement(Call.getOperand(Number + 2), I);
    Value *Address =
        B.CreateSelect(IsOn, B.CreateExtractElement(Addresses, I), Array);
    Value *Old = B.CreateAlignedLoad(Ty->getElementType(), Address, Alignment);
    Value *Given = B.CreateExtractElement(Data, I);
    if (IsGather)
      Data = B.CreateInsertElement(Data, B.CreateSelect(IsOn, Old, Given), I);
    else
      B.CreateAlignedStore(B.CreateSelect(IsOn, Given, Old), Address,
                           Alignment);
  }
  if (IsGather)
    Call.replaceAllUsesWith(Data);
  Call.eraseFromParent();
}

namespace {
class ArrayMover {
public:
  ArrayMover(Function &F, ArrayRef<Promotion> Promotions, const Machine &M);
  void expandCalls();
  void rewriteUses();
  void buildSSA();

private:
  /// The promoted array that \p V points into, if any.
  AllocaInst *arrayOf(const Value *V, const PointerOrigins &Origins) const;
  AllocaInst *arrayUsedBy(Instruction &I, const PointerOrigins &Origins) const;

  Function &F;
  MapVector<AllocaInst *, std::unique_ptr<RegisterStorage>> Storage;
};
} // namespace

ArrayMover::ArrayMover(Function &F, ArrayRef<Promotion> Promotions,
                       const Machine &M)
    : F(F) {
  for (auto [Group, Element] : Promotions) {
    AllocaInst *Array = mergeArrays(*Group);
    Storage[Array] = std::make_unique<RegisterStorage>(*Array, Element, M);
  }
}

AllocaInst *ArrayMover::arrayOf(const Value *V,
                                const PointerOrigins &Origins) const {
  if (!holdsPointers(V))
    return nullptr;
  auto *Array = dyn_cast_or_null<AllocaInst>(Origins.of(V).soleObject());
  return Storage.contains(Array) ? Array : nullptr;
}

AllocaInst *ArrayMover::arrayUsedBy(Instruction &I,
                                    const PointerOrigins &Origins) const {
  for (Value *Operand : I.operands())
    if (AllocaInst *Array = arrayOf(Operand, Origins))
      return Array;
  return nullptr;
}

/// Leaves loads and stores as the only accesses.
void ArrayMover::expandCalls() {
  PointerOrigins Origins(F);
  SmallVector<MemIntrinsic *> Copies;
  SmallVector<std::pair<IntrinsicInst *, AllocaInst *>> Others;
  for (Instruction &I : instructions(F)) {
    AllocaInst *Array = isa<CallBase>(I) ? arrayUsedBy(I, Origins) : nullptr;
    if (Array && isa<MemIntrinsic>(I))
      Copies.push_back(cast<MemIntrinsic>(&I));
    else if (Array)
      Others.push_back({cast<IntrinsicInst>(&I), Array});
  }
  expandMemoryIntrinsics(Copies, Origins, MaxPromotedBytes);
  for (auto [Call, Array] : Others) {
    if (addressOperand(*Call)) {
      expandLanes(*Call, Array);
      continue;
    }
    IRBuilder<> B(Call);
    if (Call->getIntrinsicID() == Intrinsic::lifetime_start &&
        Call->getArgOperand(1) == Array)
      Storage[Array]->forget(B);
    Call->eraseFromParent();
  }
}

/// What a comparison of pointers, or a ptrtoint that is only subtracted, gives
/// in terms of offsets.
static Value *fromOffsets(Instruction &I, PointerOffsets &Offsets) {
  IRBuilder<> B(&I);
  Value *First = Offsets.bytes(B, I.getOperand(0));
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return B.CreateICmp(Compare->getSignedPredicate(), First,
                        Offsets.bytes(B, I.getOperand(1)));
  return B.CreateSExtOrTrunc(First, I.getType());
}

void ArrayMover::rewriteUses() {
  PointerOrigins Origins(F);
  PointerOffsets Offsets(Origins, Type::getInt32Ty(F.getContext()),
                         [](IRBuilderBase &B, Value *Root) {
                           return B.getInt32(
                               isa<Constant>(Root) ? NullOffsetBytes : 0);
                         });
  SmallVector<std::pair<RegisterStorage *, ObjectAccess>> Accesses;
  SmallVector<std::pair<Instruction *, WeakTrackingVH>> Replaced;
  for (Instruction &I : instructions(F)) {
    AllocaInst *Array = arrayUsedBy(I, Origins);
    if (Array && addressOperand(I))
      Accesses.push_back(
          {Storage[Array].get(), locateAccess(I, Origins, Offsets)});
    else if (Array && isa<ICmpInst, PtrToIntInst>(I))
      Replaced.push_back({&I, fromOffsets(I, Offsets)});
    else if (arrayOf(&I, Origins))
      Replaced.push_back({&I, PoisonValue::get(I.getType())});
  }
  for (auto &[Registers, Access] : Accesses)
    Registers->rewrite(Access);
  for (auto &[Old, New] : Replaced) {
    Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
  }
}

void ArrayMover::buildSSA() {
  SmallVector<AllocaInst *> Vectors;
  for (auto &Entry : Storage)
    append_range(Vectors, Entry.second->vectors());
  DominatorTree Dominators(F);
  PromoteMemToReg(Vectors, Dominators);
}

void kernelcc::moveToRegisters(Function &F, ArrayRef<Promotion> Promotions,
                               const Machine &M) {
  ArrayMover Mover(F, Promotions, M);
  Mover.expandCalls();
  Mover.rewriteUses();
  Mover.buildSSA();
}
