#ifndef KERNELCC_PASSES_GROWTH_BOUNDUNROLLING_H
#define KERNELCC_PASSES_GROWTH_BOUNDUNROLLING_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// LLVM obeys `#pragma unroll N` and `unroll(full)` whatever they cost, and so
/// may a driver.
/// Ensures: no hint asks for more than \p MaxCount copies of a loop, and hinted
/// loops add at most limits::UnrolledInstructions to the function.
class BoundUnrollingPass : public llvm::PassInfoMixin<BoundUnrollingPass> {
public:
  explicit BoundUnrollingPass(unsigned MaxCount) : MaxCount(MaxCount) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);

private:
  unsigned MaxCount;
};

} // namespace kernelcc

#endif
