#include "target/spirv/CopyWrittenArguments.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace kernelcc;

static bool onlyReads(const Use &U) {
  const User *Reader = U.getUser();
  if (isa<GetElementPtrInst, AddrSpaceCastInst>(Reader))
    return all_of(Reader->uses(), onlyReads);
  if (const auto *Copy = dyn_cast<MemTransferInst>(Reader))
    return &U == &Copy->getRawSourceUse();
  if (const auto *Call = dyn_cast<CallBase>(Reader))
    return Call->isByValArgument(U.getOperandNo());
  return isa<LoadInst>(Reader);
}

PreservedAnalyses CopyWrittenArgumentsPass::run(Function &F,
                                                FunctionAnalysisManager &) {
  if (!isKernel(F))
    return PreservedAnalyses::all();
  for (Argument &Arg : F.args()) {
    if (!Arg.hasByValAttr() || all_of(Arg.uses(), onlyReads))
      continue;
    IRBuilder<> B(&*F.getEntryBlock().begin());
    AllocaInst *Copy = B.CreateAlloca(Arg.getParamByValType(), nullptr,
                                      Arg.getName() + ".copy");
    Copy->setAlignment(
        std::max(Copy->getAlign(), Arg.getParamAlign().valueOrOne()));
    Arg.replaceAllUsesWith(Copy);
    Arg.removeAttr(Attribute::WriteOnly);
    B.SetInsertPointPastAllocas(&F);
    B.CreateMemCpy(Copy, Copy->getAlign(), &Arg, Arg.getParamAlign(),
                   Arg.getPassPointeeByValueCopySize(F.getDataLayout()));
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
