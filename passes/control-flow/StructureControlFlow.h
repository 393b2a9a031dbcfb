#ifndef KERNELCC_PASSES_CONTROL_FLOW_STRUCTURECONTROLFLOW_H
#define KERNELCC_PASSES_CONTROL_FLOW_STRUCTURECONTROLFLOW_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Nests a function's blocks in selections and loops. What `if`, `switch`,
/// `break`, `continue` and `return` can say keeps its shape. Any other jump
/// sets a label, and the blocks that it passes over test that label. No code is
/// copied, and work-items come together again before a convergent operation.
/// Selections nested deeper than MaxDepth are strung out in a row instead.
///
/// Requires: make-reducible has run; a pointer is used only in its own block,
/// unless it is an alloca, an argument or a constant.
/// Ensures: readConstructs() describes the function by SPIR-V's rules, and a
/// block comes after its dominators. May add scalar allocas. No later pass may
/// change the blocks.
class StructureControlFlowPass
    : public llvm::PassInfoMixin<StructureControlFlowPass> {
public:
  explicit StructureControlFlowPass(unsigned MaxDepth) : MaxDepth(MaxDepth) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  unsigned MaxDepth;
};

} // namespace kernelcc

#endif
