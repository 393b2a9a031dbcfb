#include "passes/Diagnostics.h"
#include "target/visa/esimd/Wide.h"
#include "target/visa/legalize/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace kernelcc::visa {

template <typename Printable> static std::string text(const Printable &P) {
  std::string Text;
  raw_string_ostream(Text) << P;
  return StringRef(Text).trim().str();
}

static std::string typeFault(const Type *Ty, const TargetDescription &T) {
  const Type *Element = Ty->getScalarType();
  unsigned Bits = Element->isIntegerTy() ? Element->getIntegerBitWidth() : 0;
  if (Element->isDoubleTy())
    return T.has("cl_khr_fp64")
               ? ""
               : T.Name + " has no double-precision arithmetic";
  if (Ty->isVoidTy() || Ty->isLabelTy() || Bits == 1 || Element->isHalfTy() ||
      Element->isFloatTy() || Bits == 8 || Bits == 16 || Bits == 32 ||
      Bits == 64)
    return "";
  return "vISA can't hold a value of type '" + text(*Ty) + "'";
}

static std::string operandFault(const Instruction &I, const Use &U,
                                const TargetDescription &T) {
  const Value *V = U.get();
  std::optional<Primitive> P = asPrimitive(I);
  if (isImage(V->getType()) || isSampler(V->getType()))
    return P && ((isa<Argument>(V) && isKernel(*I.getFunction())) ||
                 asPrimitive(*V) == Primitive::LiteralSampler)
               ? ""
               : "an image or sampler can't be chosen at run time";
  if (P == Primitive::VisaVariable || P == Primitive::VisaPrivate)
    return isa<GlobalVariable>(V) &&
                   V->getType()->getPointerAddressSpace() == PrivateSpace
               ? "a variable outside a function can't be private"
               : "";
  if (isa<ConstantExpr>(V) || (isa<Argument>(V) && isKernel(*I.getFunction())))
    return "vISA has no such operand as '" + text(*V) + "'";
  return typeFault(V->getType(), T);
}

static std::string primitiveFault(const CallInst &Call, Primitive P,
                                  const TargetDescription &T) {
  auto Needs = [&](bool Has, StringRef What) {
    return Has ? "" : (T.Name + " has no " + What).str();
  };
  if (P == Primitive::Dpas) {
    // A row of the left matrix is 32 bytes, spread over the lanes.
    unsigned Lanes =
        256 / Call.getArgOperand(0)->getType()->getScalarSizeInBits();
    return Needs(Lanes == T.Visa.DpasLanes,
                 "matrix product for sub-groups of " + utostr(Lanes));
  }
  if (P == Primitive::Block2DRead || P == Primitive::Block2DWrite)
    return Needs(T.Visa.has("block2d"), "2D block messages");
  if (P >= Primitive::ImageSample && P <= Primitive::ImageWrite)
    return Needs(T.has("__opencl_c_images"), "images");
  bool IsLowered =
      P == Primitive::LocalId || P == Primitive::SubGroupLocalId
          ? !Call.getType()->isIntegerTy(16)
          : (P <= Primitive::SubGroupId && P != Primitive::MaxSubGroupSize) ||
                P == Primitive::HardwareDivide || P == Primitive::ImageQuery ||
                P == Primitive::SpaceOf;
  return Needs(!IsLowered,
               "instruction for " + Call.getCalledFunction()->getName().str());
}

static bool hasInstruction(const Instruction &I, const TargetDescription &T) {
  if (isWide(I, T))
    return true;
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
    return isa<ConstantInt>(Alloca->getArraySize());
  if (isa<PHINode, BitCastInst, FreezeInst, ExtractElementInst,
          InsertElementInst, ShuffleVectorInst, BranchInst, ReturnInst>(I))
    return true;
  if (const auto *Call = dyn_cast<CallInst>(&I);
      Call && !isa<IntrinsicInst>(Call))
    return Call->getCalledFunction() &&
           !Call->getCalledFunction()->isDeclaration();
  auto IsLong = [](const Value *V) { return V->getType()->isIntegerTy(64); };
  if (I.getType()->isVectorTy() ||
      (!T.Visa.hasInt64() && (IsLong(&I) || any_of(I.operands(), IsLong))))
    return false;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isNative(*Call, T);
  if (I.getType()->isIntegerTy(1))
    return I.isBitwiseLogicOp() || isa<CmpInst, SelectInst>(I);
  return isa<UnaryOperator, BinaryOperator, CastInst, SelectInst>(I) &&
         I.getOpcode() != Instruction::FRem;
}

static std::string faultOf(const Instruction &I, const TargetDescription &T) {
  const auto *Call = dyn_cast<CallInst>(&I);
  std::optional<Primitive> P = asPrimitive(I);
  if (!P && !hasInstruction(I, T) && !isSampler(I.getType()) &&
      !isImage(I.getType()))
    return "vISA has no instruction for '" +
           (Call && Call->getCalledFunction()
                ? Call->getCalledFunction()->getName().str()
                : I.getOpcodeName()) +
           "'";
  for (const Use &U : Call ? Call->args() : I.operands())
    if (std::string Fault = operandFault(I, U, T); !Fault.empty())
      return Fault;
  if (std::string Fault = P ? primitiveFault(*Call, *P, T) : ""; !Fault.empty())
    return Fault;
  return isa<AllocaInst>(I) || P == Primitive::LiteralSampler
             ? ""
             : typeFault(I.getType(), T);
}

static bool hasOrderlyControlFlow(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  ReversePostOrderTraversal<const Function *> Order(&F);
  return size_t(std::distance(Order.begin(), Order.end())) == F.size() &&
         !containsIrreducibleCFG<const BasicBlock *>(Order, Loops) &&
         all_of(Loops.getLoopsInPreorder(),
                std::mem_fn(&Loop::isLoopSimplifyForm)) &&
         count_if(F, [](const BasicBlock &Block) {
           return succ_empty(&Block);
         }) <= 1;
}

void verify(Function &F, const Settings &S) {
  for (const Instruction &I : instructions(F))
    if (std::string Fault = I.isDebugOrPseudoInst() ? "" : faultOf(I, S.T);
        !Fault.empty())
      return reportError(I, Fault);
  if (!hasOrderlyControlFlow(F))
    reportError(F, "the control flow of '" + sourceName(F) +
                       "' is not in the form that vISA needs");
}

} // namespace kernelcc::visa
