#include "passes/memory/FlatObjects.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "passes/memory/AddressMap.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// The bits of a scalar; empty if only a linker could tell.
static std::optional<APInt> scalarBits(Constant *C) {
  if (auto *Float = dyn_cast<ConstantFP>(C))
    return Float->getValue().bitcastToAPInt();
  if (Operator::getOpcode(C) == Instruction::IntToPtr)
    C = cast<Constant>(C->getOperand(0));
  if (auto *Integer = dyn_cast<ConstantInt>(C))
    return Integer->getValue();
  return std::nullopt;
}

static bool writeBytes(Constant *C, uint64_t OffsetBytes,
                       MutableArrayRef<uint32_t> Words, const DataLayout &DL) {
  if (isa<UndefValue>(C) || C->isNullValue())
    return true;
  Type *Ty = C->getType();
  if (Ty->isAggregateType() || Ty->isVectorTy()) {
    auto *Struct = dyn_cast<StructType>(Ty);
    for (unsigned I = 0; Constant *Member = C->getAggregateElement(I); ++I) {
      uint64_t Start = Struct ? DL.getStructLayout(Struct)->getElementOffset(I)
                              : DL.getTypeAllocSize(Member->getType()) * I;
      if (!writeBytes(Member, OffsetBytes + Start, Words, DL))
        return false;
    }
    return !isa<ConstantExpr>(C);
  }
  std::optional<APInt> Bits = scalarBits(C);
  if (!Bits)
    return false;
  APInt Padded = Bits->zextOrTrunc(DL.getTypeStoreSizeInBits(Ty));
  for (unsigned Bit = 0; Bit < Padded.getBitWidth(); Bit += 8, ++OffsetBytes)
    Words[OffsetBytes / 4] |= Padded.extractBitsAsZExtValue(8, Bit)
                              << OffsetBytes % 4 * 8;
  return true;
}

static Constant *flatInitializer(GlobalVariable &Variable, ArrayType *Ty) {
  if (Variable.getAddressSpace() == LocalSpace)
    return UndefValue::get(Ty);
  Constant *Old = Variable.getInitializer();
  if (isa<UndefValue>(Old) || Old->isNullValue())
    return Constant::getNullValue(Ty);
  std::vector<uint32_t> Words(Ty->getNumElements());
  if (!writeBytes(Old, 0, Words, Variable.getDataLayout()))
    reportError(Variable, "the initial value of '" + sourceName(Variable) +
                              "' can't be computed for this target");
  return ConstantDataArray::get(Variable.getContext(), Words);
}

static ArrayType *arrayFor(Value &Object, Type *Element, const DataLayout &DL) {
  uint64_t Bytes = std::max<uint64_t>(*objectBytes(Object, DL), 1);
  return ArrayType::get(Element,
                        divideCeil(Bytes, DL.getTypeAllocSize(Element)));
}

static Value *flattenAlloca(AllocaInst &Alloca, Type *Element) {
  const DataLayout &DL = Alloca.getDataLayout();
  if (!Alloca.isStaticAlloca()) {
    reportError(Alloca, "this target needs the size of a private array at "
                        "compile time");
    return &Alloca;
  }
  Alloca.setAllocatedType(arrayFor(Alloca, Element, DL));
  Alloca.setOperand(0,
                    ConstantInt::get(Type::getInt32Ty(Alloca.getContext()), 1));
  Alloca.setAlignment(std::max(Alloca.getAlign(), DL.getABITypeAlign(Element)));
  return &Alloca;
}

static Value *flattenVariable(GlobalVariable &Variable, Type *Element) {
  const DataLayout &DL = Variable.getDataLayout();
  unsigned Space = Variable.getAddressSpace();
  if (Space == PrivateSpace)
    Space = Variable.isConstant() ? ConstantSpace : GlobalSpace;
  ArrayType *Ty = arrayFor(Variable, Element, DL);
  auto *Flat =
      new GlobalVariable(*Variable.getParent(), Ty, Variable.isConstant(),
                         Variable.getLinkage(), flatInitializer(Variable, Ty),
                         "", &Variable, GlobalValue::NotThreadLocal, Space);
  Flat->copyAttributesFrom(&Variable);
  Flat->copyMetadata(&Variable, 0);
  Flat->setAlignment(
      std::max(Variable.getPointerAlignment(DL), DL.getABITypeAlign(Element)));
  Flat->takeName(&Variable);
  return Flat;
}

Value *kernelcc::flattenObject(Value &Object, Type *Element) {
  if (auto *Alloca = dyn_cast<AllocaInst>(&Object))
    return flattenAlloca(*Alloca, Element);
  auto *Variable = dyn_cast<GlobalVariable>(&Object);
  if (Variable && Variable->hasInitializer())
    return flattenVariable(*Variable, Element);
  return &Object;
}
