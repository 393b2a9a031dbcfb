#include "target/vulkan/LocalizeHandles.h"
#include "passes/Primitives.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace kernelcc;

PreservedAnalyses LocalizeHandlesPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<GetElementPtrInst>(I) &&
        asPrimitive(I) != Primitive::LiteralSampler)
      continue;
    for (Use &U : make_early_inc_range(I.uses())) {
      auto *User = cast<Instruction>(U.getUser());
      if (User->getParent() != I.getParent() && !isa<PHINode>(User))
        U = IRBuilder<>(User).Insert(I.clone());
    }
    if (I.use_empty())
      I.eraseFromParent();
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
