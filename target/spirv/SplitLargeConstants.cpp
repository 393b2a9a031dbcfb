#include "target/spirv/SplitLargeConstants.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

static constexpr size_t RowLength = 32768;

static bool hasLongArray(Type *Ty) {
  return (Ty->isArrayTy() && Ty->getArrayNumElements() > RowLength) ||
         any_of(Ty->subtypes(), hasLongArray);
}

static Constant *arrayOf(ArrayRef<Constant *> Elements) {
  return ConstantArray::get(
      ArrayType::get(Elements[0]->getType(), Elements.size()), Elements);
}

/// Zeros take one instruction, but in an array they need the others' type.
static Constant *split(Constant *Whole, bool InArray = false) {
  Type *Ty = Whole->getType();
  if (!hasLongArray(Ty) || (Whole->isNullValue() && !InArray))
    return Whole;
  SmallVector<Constant *> Elements;
  while (Constant *Element = Whole->getAggregateElement(Elements.size()))
    Elements.push_back(split(Element, InArray || Ty->isArrayTy()));
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return ConstantStruct::getAnon(Elements, Struct->isPacked());
  if (Elements.size() <= RowLength)
    return arrayOf(Elements);

  SmallVector<Constant *> Rows;
  ArrayRef<Constant *> Rest = Elements;
  for (; Rest.size() > RowLength; Rest = Rest.drop_front(RowLength))
    Rows.push_back(arrayOf(Rest.take_front(RowLength)));
  return ConstantStruct::getAnon({arrayOf(Rows), arrayOf(Rest)});
}

PreservedAnalyses SplitLargeConstantsPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  for (GlobalVariable &Old : make_early_inc_range(M.globals())) {
    if (!Old.hasInitializer() ||
        !isa<ConstantAggregate, ConstantDataArray>(Old.getInitializer()) ||
        !hasLongArray(Old.getValueType()))
      continue;
    Constant *Rows = split(Old.getInitializer());
    auto *New = new GlobalVariable(
        M, Rows->getType(), Old.isConstant(), Old.getLinkage(), Rows, "", &Old,
        Old.getThreadLocalMode(), Old.getAddressSpace());
    New->copyAttributesFrom(&Old);
    New->takeName(&Old);
    Old.replaceAllUsesWith(New);
    Old.eraseFromParent();
  }
  return PreservedAnalyses::none();
}
