#include "target/vulkan/Verifier.h"
#include "passes/Diagnostics.h"
#include "passes/Limits.h"
#include "passes/Primitives.h"
#include "passes/control-flow/Constructs.h"
#include "target/vulkan/Objects.h"
#include "target/vulkan/Opcodes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"

using namespace llvm;
using namespace kernelcc;

static std::string describe(const Type *Ty) {
  std::string Text;
  raw_string_ostream(Text) << *Ty;
  return Text;
}

namespace {
/// What is wrong, as the end of "target 'T' ..."; empty if nothing is.
using Fault = std::string;

class Checker : public InstVisitor<Checker, Fault> {
public:
  Checker(Function &F, const TargetDescription &T)
      : T(T), Structure(readConstructs(F)) {}

  Fault check(Instruction &I);
  Fault checkParameter(const Argument &Arg);

  Fault visitInstruction(Instruction &I);
  Fault visitAllocaInst(AllocaInst &Alloca);
  Fault visitGetElementPtrInst(GetElementPtrInst &) { return {}; }
  Fault visitPHINode(PHINode &Phi) { return checkMerged(Phi); }
  Fault visitSelectInst(SelectInst &Select);
  Fault visitTerminator(Instruction &I);
  Fault visitCallInst(CallInst &Call);

private:
  Fault checkType(Type *Ty);
  Fault checkMerged(Instruction &I);
  bool offers(const Value &Object, Type *Element) const;
  Fault checkAccess(Instruction &I, const ElementAccess &Access);
  Fault checkPrimitive(CallInst &Call, Primitive P);
  Fault unless(StringRef Extension) {
    return T.has(Extension) ? "" : ("lacks " + Extension).str();
  }

  const TargetDescription &T;
  Constructs Structure;
};
} // namespace

static Fault cannotExpress(const Instruction &I) {
  return Fault("cannot express this '") + I.getOpcodeName() + "' operation";
}

Fault Checker::checkType(Type *Ty) {
  if (Ty->isHalfTy())
    return T.has("cl_khr_fp16") ? "" : "has no 'half' arithmetic";
  if (Ty->isDoubleTy())
    return T.has("cl_khr_fp64") ? "" : "has no 'double' arithmetic";
  if (isa<StructType, ArrayType, FixedVectorType>(Ty)) {
    for (Type *Member : Ty->subtypes())
      if (Fault Found = checkType(Member); !Found.empty())
        return Found;
    return {};
  }
  bool IsKnown =
      Ty->isIntegerTy() && !Ty->isIntegerTy(1)
          ? is_contained(T.Hardware.IntegerWidths, Ty->getIntegerBitWidth())
          : Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isVoidTy() ||
                Ty->isLabelTy();
  return IsKnown ? "" : "has no type '" + describe(Ty) + "'";
}

Fault Checker::checkParameter(const Argument &Arg) {
  Type *Ty = Arg.getType();
  if (!isKernel(*Arg.getParent()))
    return checkType(Ty);
  if (Ty->isTargetExtTy() && !ImageShape::of(Ty) && !isSampler(Ty))
    return "has no pipes, queues or events as arguments";
  if (!isa<PointerType, TargetExtType>(Ty) && !Arg.use_empty())
    return "cannot read this argument directly";
  return {};
}

Fault Checker::check(Instruction &I) {
  // Handles are checked where they are used.
  auto CheckValue = [&](Value *V) {
    if (isa<PointerType, TargetExtType>(V->getType()))
      return Fault();
    auto *C = dyn_cast<Constant>(V);
    if (C && (isa<ConstantExpr>(C) || C->containsConstantExpression()))
      return Fault("cannot compute this constant from an address");
    return checkType(V->getType());
  };
  Fault Found = CheckValue(&I);
  for (Value *Operand : I.operands())
    if (Found.empty())
      Found = CheckValue(Operand);
  return Found.empty() ? visit(I) : Found;
}

/// Whether \p Object can be seen as an array of \p Element.
bool Checker::offers(const Value &Object, Type *Element) const {
  auto IsArray = [&](Type *Ty) {
    return Ty->isArrayTy() && Ty->getArrayElementType() == Element;
  };
  if (auto *Alloca = dyn_cast<AllocaInst>(&Object))
    return Alloca->getAllocatedType() == Element ||
           IsArray(Alloca->getAllocatedType());
  unsigned Space = Object.getType()->getPointerAddressSpace();
  if (Space == LocalSpace)
    return isa<Argument>(Object) ||
           IsArray(cast<GlobalVariable>(Object).getValueType());
  auto *Vector = dyn_cast<FixedVectorType>(Element);
  return Space != PrivateSpace &&
         is_contained(T.Vulkan.StorageWidths, Element->getScalarSizeInBits()) &&
         (!Vector || is_contained({2u, 4u}, Vector->getNumElements()));
}

Fault Checker::checkAccess(Instruction &I, const ElementAccess &Access) {
  Type *Element = Access.Element;
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
      Update && !atomicOpcode(Update->getOperation()))
    return cannotExpress(I);
  if (I.isAtomic() && !Element->isIntegerTy(32))
    return Element->isIntegerTy(64) ? unless("cl_khr_int64_base_atomics")
                                    : cannotExpress(I);

  return offers(*Access.Object, Element)
             ? checkType(Element)
             : "cannot access this memory as '" + describe(Element) + "'";
}

Fault Checker::visitInstruction(Instruction &I) {
  if (std::optional<ElementAccess> Access = asElementAccess(I))
    return checkAccess(I, *Access);
  if (isa<InsertValueInst, ExtractValueInst>(I))
    return {};
  if (isa<InsertElementInst, ExtractElementInst>(I))
    return isa<ConstantInt>(I.getOperand(I.getNumOperands() - 1))
               ? ""
               : cannotExpress(I);
  auto IsScalar = [](Value *V) {
    return V->getType()->isIntegerTy() || V->getType()->isFloatingPointTy();
  };
  return directOpcode(I) && IsScalar(&I) && all_of(I.operands(), IsScalar)
             ? ""
             : cannotExpress(I);
}

Fault Checker::visitAllocaInst(AllocaInst &Alloca) {
  if (!Alloca.isStaticAlloca() || Alloca.isArrayAllocation())
    return "has no private arrays of variable size";
  return checkType(Alloca.getAllocatedType());
}

Fault Checker::checkMerged(Instruction &I) {
  if (I.getType()->isTargetExtTy())
    return "cannot choose between images or samplers at run time";
  return checkType(I.getType());
}

Fault Checker::visitSelectInst(SelectInst &Select) {
  Fault Found = checkMerged(Select);
  return Found.empty() ? visitInstruction(Select) : Found;
}

Fault Checker::visitTerminator(Instruction &I) {
  if (!isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(I))
    return cannotExpress(I);
  if (I.getNumSuccessors() > limits::SwitchCases + 1)
    return "has no switch of more than " + std::to_string(limits::SwitchCases) +
           " cases";
  if (I.getNumSuccessors() < 2 || Structure.lookup(I.getParent()).Merge)
    return {};
  // Only the branch that ends a loop needs no merge block of its own.
  for (BasicBlock *Header : successors(&I))
    if (Construct Loop = Structure.lookup(Header);
        Loop.Continue && is_contained(successors(&I), Loop.Merge))
      return {};
  return "cannot run unstructured control flow";
}

Fault Checker::checkPrimitive(CallInst &Call, Primitive P) {
  for (Value *Operand : Call.args())
    if (isa<PointerType, TargetExtType>(Operand->getType()) &&
        !isa<Argument>(Operand) &&
        asPrimitive(*Operand) != Primitive::LiteralSampler)
      return Operand->getType()->isPointerTy()
                 ? "lacks Intel's sub-group extensions"
                 : "needs each image and sampler to be an argument or a "
                   "constant";
  switch (P) {
  case Primitive::GlobalId:
  case Primitive::GroupId:
  case Primitive::HardwareReciprocal:
  case Primitive::SpaceOf:
    return cannotExpress(Call);
  case Primitive::BlockRead:
  case Primitive::BlockWrite:
  case Primitive::Block2DRead:
  case Primitive::Block2DWrite:
  case Primitive::Dpas:
    return "lacks Intel's sub-group extensions";
  case Primitive::Shuffle:
  case Primitive::Broadcast:
  case Primitive::Ballot:
  case Primitive::Reduce:
  case Primitive::InclusiveScan:
    return unless("cl_khr_subgroups");
  case Primitive::LiteralSampler:
    return isa<ConstantInt>(Call.getArgOperand(0))
               ? ""
               : "cannot make a sampler at run time";
  default:
    return {};
  }
}

Fault Checker::visitCallInst(CallInst &Call) {
  if (callOpcode(Call) && !Call.getType()->isVectorTy())
    return {};
  if (std::optional<Primitive> P = asPrimitive(Call))
    return checkPrimitive(Call, *P);
  Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return "has no indirect calls";
  if (Callee->isDeclaration())
    return "has no function '" +
           (Callee->isIntrinsic() ? Callee->getName().str()
                                  : sourceName(*Callee)) +
           "'";
  return checkType(Call.getType());
}

PreservedAnalyses VerifyVulkanPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  auto Reported = [&](const Value &Where, const Fault &Found) {
    if (!Found.empty())
      reportError(Where, "target '" + T.Name + "' " + Found);
    return !Found.empty();
  };
  Checker Check(F, T);
  if (none_of(F.args(), [&](Argument &Arg) {
        return Reported(Arg, Check.checkParameter(Arg));
      }))
    for (Instruction &I : instructions(F))
      if (Reported(I, Check.check(I)))
        break;
  return PreservedAnalyses::all();
}
