#include "passes/memory/AddressMap.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "passes/memory/PointerOrigins.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// The room left after null, and before the start of a buffer.
static constexpr uint64_t WideMarginBytes = 1 << 16;
/// The room left before an object of known size.
static constexpr uint64_t NarrowMarginBytes = 1 << 12;

std::optional<uint64_t> kernelcc::objectBytes(const Value &Object,
                                              const DataLayout &DL) {
  if (auto *Alloca = dyn_cast<AllocaInst>(&Object))
    return Alloca->getAllocationSize(DL);
  if (auto *Variable = dyn_cast<GlobalVariable>(&Object))
    return DL.getTypeAllocSize(Variable->getValueType());
  if (Type *ByValue = cast<Argument>(Object).getParamByValType())
    return DL.getTypeAllocSize(ByValue);
  return std::nullopt;
}

Value *kernelcc::isLeftNull(IRBuilderBase &B, Value *Object) {
  unsigned Space = addressSpaceOf(Object);
  if (!isa<Argument>(Object) ||
      (Space != GlobalSpace && Space != ConstantSpace))
    return nullptr;
  return createPrimitive(B, Primitive::IsNull, B.getInt1Ty(), Object);
}

AddressMap::AddressMap(const Module &M)
    : DL(M.getDataLayout()),
      AddressType(DL.getIntPtrType(M.getContext(), GenericSpace)),
      NextAddress(WideMarginBytes) {}

void AddressMap::addSlot(Value *Object, uint64_t MarginBytes, uint64_t Bytes) {
  Align Alignment =
      std::max(Align(MarginBytes), Object->getPointerAlignment(DL));
  uint64_t Start = alignTo(NextAddress + MarginBytes, Alignment);
  if (Start + Bytes > AddressType->getBitMask())
    return reportError(*Object,
                       "no address is left for '" + sourceName(*Object) + "'");
  Slots.push_back({Object, NextAddress, Start});
  Tags[Object] = Start;
  // One past the end still belongs to the object.
  NextAddress = Start + Bytes + 1;
}

void AddressMap::place(ArrayRef<Value *> Objects) {
  SmallVector<Value *> Buffers;
  for (Value *Object : Objects) {
    if (std::optional<uint64_t> Bytes = objectBytes(*Object, DL))
      addSlot(Object, NarrowMarginBytes, *Bytes + NarrowMarginBytes);
    else
      Buffers.push_back(Object);
  }
  for (auto [Done, Buffer] : enumerate(Buffers)) {
    uint64_t Share =
        (AddressType->getBitMask() - NextAddress) / (Buffers.size() - Done);
    addSlot(Buffer, WideMarginBytes,
            Share - std::min(Share, 3 * WideMarginBytes));
  }
}

Constant *AddressMap::tag(Value *Object) {
  uint64_t Unused = 2 * Tags.size() + 1;
  return ConstantInt::get(AddressType,
                          Tags.try_emplace(Object, Unused).first->second);
}

SmallVector<Value *> AddressMap::placedIn(unsigned Space) const {
  SmallVector<Value *> Objects;
  for (const Slot &S : Slots)
    if (canPointTo(Space, *S.Object))
      Objects.push_back(S.Object);
  return Objects;
}

Value *AddressMap::decode(IRBuilderBase &B, Value *Address,
                          unsigned Space) const {
  Type *Ty = Address->getType();
  Value *Tag = ConstantInt::get(Ty, 0);
  for (const Slot &S : Slots) {
    if (!canPointTo(Space, *S.Object))
      continue;
    Value *IsPast = B.CreateICmpUGE(Address, ConstantInt::get(Ty, S.Lowest));
    Value *Chosen = B.CreateSelect(IsPast, ConstantInt::get(Ty, S.Start), Tag);
    // A null argument has no room, and would turn any number in it into null.
    Value *IsNull = isLeftNull(B, S.Object);
    Tag = IsNull ? B.CreateSelect(IsNull, Tag, Chosen) : Chosen;
  }
  return Tag;
}

Constant *AddressMap::relocate(Constant *C) {
  if (C->getType()->isPointerTy() && !isa<ConstantData>(C)) {
    APInt Address(AddressType->getBitWidth(), 0);
    Value *Base = C->stripAndAccumulateConstantOffsets(
        DL, Address, /*AllowNonInbounds=*/true);
    if (auto *Number = dyn_cast<ConstantExpr>(Base);
        Number && isa<ConstantInt>(Number->getOperand(0)))
      Address += cast<ConstantInt>(Number->getOperand(0))->getZExtValue();
    Address += Tags.lookup(Base);
    return ConstantExpr::getIntToPtr(ConstantInt::get(AddressType, Address),
                                     C->getType());
  }
  if (!isa<ConstantExpr, ConstantAggregate>(C))
    return C;
  SmallVector<Constant *> Parts;
  for (Value *Part : C->operands())
    Parts.push_back(relocate(cast<Constant>(Part)));
  if (auto *Expression = dyn_cast<ConstantExpr>(C))
    return ConstantFoldConstant(Expression->getWithOperands(Parts), DL);
  if (auto *Struct = dyn_cast<StructType>(C->getType()))
    return ConstantStruct::get(Struct, Parts);
  if (auto *Array = dyn_cast<ArrayType>(C->getType()))
    return ConstantArray::get(Array, Parts);
  return ConstantVector::get(Parts);
}
