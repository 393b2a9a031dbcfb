#include "target/vector-compute/Verifier.h"
#include "passes/Diagnostics.h"
#include "target/spirv/Verifier.h"
#include "target/vector-compute/GenX.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace kernelcc;

static bool isDefinedByDriver(const Function &Callee) {
  return Callee.getName().starts_with(genx::Prefix) ||
         Callee.getIntrinsicID() == Intrinsic::fma;
}

static bool usesDouble(const Instruction &I) {
  auto IsDouble = [](const Value *V) {
    return V->getType()->getScalarType()->isDoubleTy();
  };
  return IsDouble(&I) || any_of(I.operand_values(), IsDouble);
}

static std::string findFault(Instruction &I, const TargetDescription &T) {
  if (usesDouble(I) && !T.has("cl_khr_fp64"))
    return "target '" + T.Name + "' has no double";
  std::string Fault;
  auto *Call = dyn_cast<CallBase>(&I);
  if (Function *Callee = Call ? Call->getCalledFunction() : nullptr) {
    if (!isDefinedByDriver(*Callee) && !isa<DbgInfoIntrinsic>(I))
      Fault = ("a call of '" + Callee->getName() + "'").str();
  } else if (I.getOpcode() == Instruction::FRem) {
    Fault = "a remainder of floats";
  } else {
    Fault = findInexpressible(I, /*AnyLength=*/true);
  }
  return Fault.empty() ? "" : "SPIR-V for ESIMD can't express " + Fault;
}

PreservedAnalyses VerifyVectorComputePass::run(Function &F,
                                               FunctionAnalysisManager &) {
  for (Instruction &I : instructions(F))
    if (std::string Fault = findFault(I, T); !Fault.empty()) {
      reportError(I, Fault);
      break;
    }
  return PreservedAnalyses::all();
}
