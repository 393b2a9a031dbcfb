#include "target/vulkan/Objects.h"
#include "passes/Primitives.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include <spirv/unified1/spirv.hpp11>

using namespace llvm;
using namespace kernelcc;

static std::pair<Value *, Type *> addressAndType(Instruction &I) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return {Update->getPointerOperand(), Update->getType()};
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return {Swap->getPointerOperand(), Swap->getNewValOperand()->getType()};
  if (Value *Address = getLoadStorePointerOperand(&I))
    return {Address, getLoadStoreType(&I)};
  return {};
}

std::optional<ElementAccess> kernelcc::asElementAccess(Instruction &I) {
  auto [Object, Element] = addressAndType(I);
  if (!Object)
    return std::nullopt;
  IntegerType *Word = Type::getInt32Ty(I.getContext());
  Value *Index = ConstantInt::get(Word, 0);
  if (auto *GEP = dyn_cast<GEPOperator>(Object)) {
    const DataLayout &DL = I.getDataLayout();
    int64_t ElementBytes = DL.getTypeAllocSize(Element);
    APInt Offset(DL.getIndexTypeSizeInBits(GEP->getType()), 0);
    if (GEP->getNumIndices() == 1 && GEP->getSourceElementType() == Element &&
        GEP->getOperand(1)->getType() == Word)
      Index = GEP->getOperand(1);
    else if (GEP->accumulateConstantOffset(DL, Offset) &&
             Offset.srem(ElementBytes) == 0)
      Index = ConstantInt::get(Word, Offset.sdiv(ElementBytes).trunc(32));
    else
      return std::nullopt;
    Object = GEP->getPointerOperand();
  }
  if (!isa<Argument, GlobalVariable, AllocaInst>(Object) ||
      Index->getType() != Word)
    return std::nullopt;
  return ElementAccess{Object, Element, Index};
}

uint64_t kernelcc::variableBytes(const GlobalVariable &Variable) {
  return Variable.getDataLayout().getTypeAllocSize(Variable.getValueType());
}

std::optional<ImageShape> ImageShape::of(const Type *Ty) {
  const auto *Image = dyn_cast<TargetExtType>(Ty);
  if (!Image || Image->getName() != "spirv.Image")
    return std::nullopt;
  // The parameters are the operands of OpTypeImage.
  auto Dim = static_cast<spv::Dim>(Image->getIntParameter(0));
  auto Access = static_cast<spv::AccessQualifier>(Image->getIntParameter(6));
  bool IsBuffer = Dim == spv::Dim::Buffer;
  return ImageShape{IsBuffer ? 1 : static_cast<unsigned>(Dim) + 1, IsBuffer,
                    Image->getIntParameter(2) != 0,
                    Access != spv::AccessQualifier::WriteOnly,
                    Access != spv::AccessQualifier::ReadOnly};
}

bool kernelcc::isSampler(const Type *Ty) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName() == "spirv.Sampler";
}

unsigned kernelcc::fenceFlags(const CallInst &Call) {
  unsigned All = FenceLocal | FenceGlobal | FenceImage;
  return isa<ConstantInt>(Call.getArgOperand(0))
             ? constantOperand(Call, 0) & All
             : All;
}

std::optional<GroupSize> kernelcc::sizeAttribute(const Function &Kernel,
                                                 StringRef Name) {
  const MDNode *Node = Kernel.getMetadata(Name);
  if (!Node)
    return std::nullopt;
  GroupSize Size = {1, 1, 1};
  for (auto [Extent, Operand] : zip(Size, Node->operands()))
    Extent = mdconst::extract<ConstantInt>(Operand)->getZExtValue();
  return Size;
}

std::optional<GroupSize> kernelcc::requiredGroupSize(const Function &Kernel) {
  return sizeAttribute(Kernel, "reqd_work_group_size");
}

std::optional<GroupSize> kernelcc::fixedGroupSize(const Function &Kernel) {
  if (!Kernel.getFnAttribute("uniform-work-group-size").getValueAsBool())
    return std::nullopt;
  return requiredGroupSize(Kernel);
}
