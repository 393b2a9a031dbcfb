#include "passes/memory/StoredPointers.h"
#include "passes/memory/PointerOrigins.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace kernelcc;

/// \p Ty with an integer for each pointer in it.
static Type *withIntegers(Type *Ty, const DataLayout &DL) {
  if (Ty->isPtrOrPtrVectorTy())
    return DL.getIntPtrType(Ty);
  if (!Ty->isAggregateType())
    return Ty;
  SmallVector<Type *> Members;
  for (Type *Member : Ty->subtypes())
    Members.push_back(withIntegers(Member, DL));
  if (equal(Members, Ty->subtypes()))
    return Ty;
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return StructType::get(Ty->getContext(), Members, Struct->isPacked());
  return ArrayType::get(Members.front(), Ty->getArrayNumElements());
}

/// Collects the expressions in \p V, and the aggregates that hold a pointer.
static void findExpandable(Value *V, const DataLayout &DL,
                           SetVector<Constant *> &Found) {
  if (!isa<ConstantExpr, ConstantAggregate>(V))
    return;
  auto *C = cast<Constant>(V);
  if (Found.contains(C))
    return;
  for (Value *Operand : C->operands())
    findExpandable(Operand, DL, Found);
  if (isa<ConstantExpr>(C) || withIntegers(C->getType(), DL) != C->getType())
    Found.insert(C);
}

static void expandConstants(Module &M) {
  SetVector<Constant *> Found;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operands())
        findExpandable(Operand, M.getDataLayout(), Found);
  convertUsersOfConstantsToInstructions(Found.getArrayRef(), nullptr,
                                        /*RemoveDeadConstants=*/false,
                                        /*IncludeSelf=*/true);
  for (GlobalVariable &Variable : M.globals())
    Variable.removeDeadConstantUsers();
}

/// Whether \p I moves values about without looking at the pointers in them.
static bool carriesData(Instruction &I) {
  return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst,
             InsertValueInst, ExtractValueInst>(I) ||
         (isa<PHINode, SelectInst, FreezeInst>(I) &&
          I.getType()->isAggregateType());
}

static void convertOperands(Instruction &I) {
  IRBuilder<NoFolder> B(&I); // The cast of a variable must be an instruction.
  for (Use &Operand : I.operands()) {
    Type *Ty = withIntegers(Operand->getType(), I.getDataLayout());
    if (Ty == Operand->getType() || &Operand == addressOperand(I))
      continue;
    // An aggregate that an instruction makes changes its type in its own turn.
    if (!Ty->isAggregateType())
      Operand = B.CreatePtrToInt(Operand, Ty);
    else if (isa<Constant>(Operand))
      Operand = Constant::getNullValue(Ty);
  }
}

static void convertResult(Instruction &I) {
  Type *Old = I.getType(), *New = withIntegers(Old, I.getDataLayout());
  if (Old == New)
    return;
  I.dropUnknownNonDebugMetadata();
  if (Old->isAggregateType())
    return I.mutateType(New);
  auto *Pointer = new IntToPtrInst(PoisonValue::get(New), Old, I.getName(),
                                   std::next(I.getIterator()));
  Pointer->setDebugLoc(I.getDebugLoc());
  I.replaceAllUsesWith(Pointer);
  I.mutateType(New);
  Pointer->setOperand(0, &I);
}

void kernelcc::storePointersAsIntegers(Module &M) {
  expandConstants(M);
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (carriesData(I)) {
        convertOperands(I);
        convertResult(I);
      }
}
