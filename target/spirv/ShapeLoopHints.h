#ifndef KERNELCC_TARGET_SPIRV_SHAPELOOPHINTS_H
#define KERNELCC_TARGET_SPIRV_SHAPELOOPHINTS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// The translator carries `#pragma unroll` to the driver in an OpLoopMerge, and
/// puts that in a valid place for one shape of loop only.
/// Ensures: a loop with an unrolling hint has a header that only branches, to
/// its body or to an exit of its own that is never taken, and one latch, whose
/// unconditional branch has the hint. No other branch has loop metadata.
class ShapeLoopHintsPass : public llvm::PassInfoMixin<ShapeLoopHintsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
