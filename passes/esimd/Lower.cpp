#include "passes/esimd/Lower.h"
#include "passes/Machine.h"
#include "passes/esimd/Builtins.h"
#include "passes/esimd/Expand.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

static GlobalVariable *createLocalMemory(Function &Kernel) {
  Type *Word = Type::getInt32Ty(Kernel.getContext());
  Type *Ty = ArrayType::get(
      Word, std::max(1u, divideCeil(localMemoryBytes(Kernel), 4u)));
  auto *Memory =
      new GlobalVariable(*Kernel.getParent(), Ty, /*isConstant=*/false,
                         GlobalValue::InternalLinkage, UndefValue::get(Ty),
                         Kernel.getName() + ".slm", nullptr,
                         GlobalValue::NotThreadLocal, LocalSpace);
  Memory->setAlignment(Align(16));
  return Memory;
}

PreservedAnalyses LowerEsimdPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    GlobalVariable *LocalMemory = createLocalMemory(F);
    SmallVector<CallInst *> Calls = esimdCalls(F);
    // Last first, so that splitting a block moves few instructions.
    for (CallInst *Call : reverse(Calls))
      replaceEsimdBuiltin(*Call, LocalMemory);
    if (LocalMemory->use_empty())
      LocalMemory->eraseFromParent();
  }
  eraseUnusedEsimdBuiltins(M);
  return PreservedAnalyses::none();
}
