#include "target/builtins/Builtins.h"
#include "passes/Diagnostics.h"
#include "passes/esimd/Builtins.h"
#include "target/builtins/BuiltinTable.h"
#include "target/builtins/Library.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static bool needsLowering(const Function &F) {
  return F.isDeclaration() && !F.isIntrinsic() && !asPrimitive(F) &&
         !isRoutine(F) && F.getName() != "printf";
}

static std::string whyUnsupported(StringRef Name) {
  if (Name.contains("_pipe") || Name == "is_valid_reserve_id")
    return "pipes are not supported";
  static constexpr StringLiteral EnqueueNames[] = {
      "enqueue_",          "get_kernel_",
      "get_default_queue", "ndrange_",
      "retain_event",      "release_event",
      "create_user_",      "set_user_event_",
      "is_valid_event",    "capture_event_profiling_info"};
  if (any_of(EnqueueNames, [&](StringRef Prefix) {
        return Name.ltrim('_').starts_with(Prefix);
      }))
    return "device-side enqueue is not supported";
  return ("'" + Name +
          "' is not defined, and no supported built-in function has this name "
          "and these argument types")
      .str();
}

/// Turns `fdiv` on floats into calls of the correctly rounded routine.
static void roundDivisions(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (I.getOpcode() != Instruction::FDiv ||
        !I.getType()->getScalarType()->isFloatTy() || I.hasApproxFunc())
      continue;
    Builder B(I);
    I.replaceAllUsesWith(
        B.mapLanes({I.getOperand(0), I.getOperand(1)}, [&](Values Lanes) {
          return B.library("rounded_divide", B.getFloatTy(), Lanes);
        }));
    I.eraseFromParent();
  }
}

namespace {
class LowerBuiltinsPass : public PassInfoMixin<LowerBuiltinsPass> {
public:
  LowerBuiltinsPass(const TargetDescription *Target, CodeGenOptions Options)
      : Target(*Target), Options(Options) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (Options.RoundedDivideSqrt)
      for (Function &F : M)
        roundDivisions(F);
    do
      lowerCalls(M);
    while (linkRoutines(M, Target.Math));
    for (Function &F : M)
      if (isRoutine(F) && !F.isDeclaration())
        F.setLinkage(GlobalValue::InternalLinkage);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

private:
  void lowerCalls(Module &M) const;
  void lowerCall(CallInst &Call, const Signature &Callee) const;

  const TargetDescription &Target;
  CodeGenOptions Options;
};
} // namespace

void LowerBuiltinsPass::lowerCall(CallInst &Call,
                                  const Signature &Callee) const {
  static const BuiltinTable Table;
  BuiltinCall C(Call, Callee, Target, Options);
  Value *Result = Table.lower(C);
  Type *Ty = Call.getType();
  if (!Result || (!Ty->isVoidTy() && Result->getType() != Ty)) {
    reportError(Call, whyUnsupported(Callee.Name));
    Result = Ty->isVoidTy() ? nullptr : PoisonValue::get(Ty);
  }
  if (!Ty->isVoidTy())
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

void LowerBuiltinsPass::lowerCalls(Module &M) const {
  DenseMap<Function *, Signature> Callees;
  for (Function &F : M)
    if (needsLowering(F) && !(Options.Esimd && asEsimdBuiltin(F)))
      Callees.try_emplace(&F, F);

  // In program order, so that errors are.
  std::vector<CallInst *> Calls;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Callees.contains(Call->getCalledFunction()))
          Calls.push_back(Call);
  for (CallInst *Call : Calls)
    lowerCall(*Call, Callees.at(Call->getCalledFunction()));

  for (Function *F : make_first_range(Callees))
    if (F->use_empty())
      F->eraseFromParent();
}

void kernelcc::registerBuiltinPasses(PassTable &Registry,
                                     const TargetDescription &T,
                                     const CodeGenOptions &Options) {
  Registry.addPlain<LowerBuiltinsPass>("lower-builtins", &T, Options);
}
