#ifndef KERNELCC_PASSES_GROWTH_PREPARECOMBINING_H
#define KERNELCC_PASSES_GROWTH_PREPARECOMBINING_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Does in linear time what would take instcombine quadratic time. That pass
/// sinks a chain of values through a chain of blocks one block at a time, and
/// looks at all uses of a private array whenever it rewrites one.
/// Ensures: straight chains of blocks are merged, such values are sunk, and a
/// constant offset into a private variable is in bytes.
class PrepareCombiningPass : public llvm::PassInfoMixin<PrepareCombiningPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
};

} // namespace kernelcc

#endif
