#include "target/spirv/Verifier.h"
#include "passes/Diagnostics.h"
#include "passes/Limits.h"
#include "passes/Machine.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace kernelcc;

bool kernelcc::isTranslatable(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::memcpy:
  case Intrinsic::memmove:
  case Intrinsic::memset:
  case Intrinsic::fmuladd:
  case Intrinsic::fma:
  case Intrinsic::fabs:
  case Intrinsic::copysign:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::round:
  case Intrinsic::roundeven:
  case Intrinsic::sqrt:
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10:
  case Intrinsic::pow:
  case Intrinsic::abs:
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return true;
  default:
    return isa<DbgInfoIntrinsic>(Call);
  }
}

static bool isExpressible(Type *Ty, bool AnyLength) {
  auto Recurse = [=](Type *Part) { return isExpressible(Part, AnyLength); };
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return (AnyLength ||
            is_contained(Machine().VectorLengths, Vector->getNumElements())) &&
           !Ty->isPtrOrPtrVectorTy() && Recurse(Vector->getElementType());
  if (Ty->isIntegerTy())
    return is_contained({1u, 8u, 16u, 32u, 64u}, Ty->getIntegerBitWidth());
  if (Ty->isFloatingPointTy())
    return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy();
  return !Ty->isVectorTy() && all_of(Ty->subtypes(), Recurse);
}

static bool hasLargeStruct(Type *Ty, unsigned Depth = 0) {
  Depth += Ty->isStructTy();
  return Depth > limits::StructDepth ||
         Ty->getNumContainedTypes() > limits::StructMembers ||
         any_of(Ty->subtypes(),
                [=](Type *Part) { return hasLargeStruct(Part, Depth); });
}

static bool hasRepeatedPredecessor(const PHINode &Phi) {
  SmallPtrSet<const BasicBlock *, 8> Unique(Phi.block_begin(), Phi.block_end());
  return Unique.size() != Phi.getNumIncomingValues();
}

std::string kernelcc::findInexpressible(Instruction &I, bool AnyLength) {
  SmallVector<Type *> Types = {I.getType()};
  for (const Value *Operand : I.operands())
    Types.push_back(Operand->getType());
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    Types.push_back(Variable->getAllocatedType());
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    Types.push_back(Address->getSourceElementType());
  auto IsGood = [=](Type *Ty) { return isExpressible(Ty, AnyLength); };
  if (auto *Bad = find_if_not(Types, IsGood); Bad != Types.end()) {
    std::string Text;
    raw_string_ostream(Text) << "the type " << **Bad;
    return Text;
  }

  if (any_of(Types, [](Type *Ty) { return hasLargeStruct(Ty); }))
    return formatv("a struct with more than {0} members or {1} levels",
                   limits::StructMembers, limits::StructDepth);
  if (isa<SwitchInst>(I) && I.getNumSuccessors() > limits::SwitchCases + 1)
    return formatv("a switch of more than {0} cases", limits::SwitchCases);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I); Call && !isTranslatable(*Call))
    return Call->getCalledFunction()->getName().str();
  if (auto *Call = dyn_cast<CallBase>(&I); Call && !Call->getCalledFunction())
    return "an indirect call";
  if (auto *Phi = dyn_cast<PHINode>(&I); Phi && hasRepeatedPredecessor(*Phi))
    return "a phi with a repeated predecessor";
  if (isa<SelectInst>(I) && Types[0]->isVectorTy() && !Types[1]->isVectorTy())
    return "a select of vectors on one condition";
  if (isa<ICmpInst>(I) && Types[1]->isPointerTy())
    return "a comparison of pointers";
  if (isa<BitCastInst, LoadInst, StoreInst>(I) &&
      any_of(Types, [](Type *Ty) { return Ty->isIntOrIntVectorTy(1); }))
    return "the bits of a boolean";
  if (isa<FreezeInst, VAArgInst, IndirectBrInst, InvokeInst, CallBrInst>(I) ||
      I.isEHPad())
    return std::string("the instruction ") + I.getOpcodeName();
  return "";
}

PreservedAnalyses VerifyKernelSpirvPass::run(Function &F,
                                             FunctionAnalysisManager &) {
  if (F.arg_size() > limits::Parameters)
    reportError(F, "Kernel SPIR-V can't express more than " +
                       Twine(limits::Parameters) + " parameters");
  for (Instruction &I : instructions(F))
    if (std::string Fault = findInexpressible(I); !Fault.empty()) {
      reportError(I, "Kernel SPIR-V can't express " + Fault);
      break;
    }
  return PreservedAnalyses::all();
}
