#include "passes/legalize/PrepareCalls.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

static bool involvesOtherWorkItems(const Function &Builtin) {
  std::string Text = sourceName(Builtin);
  StringRef Name = Text;
  return !Name.starts_with("get_") &&
         (Name.contains("group") || Name.contains("barrier") ||
          Name.contains("fence") || Name.contains("atom"));
}

static void dropConvergence(Function &Builtin) {
  Builtin.setNotConvergent();
  Builtin.setNoSync();
  if (Builtin.doesNotAccessMemory() &&
      !Builtin.getReturnType()->isTargetExtTy())
    Builtin.setSpeculatable();
  for (User *U : Builtin.users())
    if (auto *Call = dyn_cast<CallBase>(U))
      Call->setNotConvergent();
}

static bool pointsToConst(const Argument &Arg) {
  const MDNode *List = Arg.getParent()->getMetadata("kernel_arg_type_qual");
  return List && cast<MDString>(List->getOperand(Arg.getArgNo()))
                     ->getString()
                     .contains("const");
}

PreservedAnalyses PrepareCallsPass::run(Module &M, ModuleAnalysisManager &) {
  SetVector<Function *> Synchronizing;
  for (Function &F : M) {
    if (!F.isDeclaration() || !F.getName().starts_with("_Z"))
      continue;
    if (involvesOtherWorkItems(F))
      Synchronizing.insert(&F);
    else if (F.onlyReadsMemory())
      dropConvergence(F);
  }
  for (size_t Next = 0; Next < Synchronizing.size(); ++Next) {
    Function &F = *Synchronizing[Next];
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallBase>(U))
        Synchronizing.insert(Call->getFunction());
    for (Argument &Arg : F.args())
      if (Arg.hasNoAliasAttr() && !pointsToConst(Arg) &&
          Arg.getType()->getPointerAddressSpace() != PrivateSpace)
        Arg.removeAttr(Attribute::NoAlias);
  }
  return PreservedAnalyses::none();
}
