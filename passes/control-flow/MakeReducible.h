#ifndef KERNELCC_PASSES_CONTROL_FLOW_MAKEREDUCIBLE_H
#define KERNELCC_PASSES_CONTROL_FLOW_MAKEREDUCIBLE_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Turns each tangle of cycles with several entries into one loop, whose header
/// switches to the block that was meant. No code is copied, and natural loops
/// stay as they are unless they nest deeper than MaxLoopDepth.
///
/// Requires: blocks end in br, switch, ret or unreachable.
/// Ensures: every block is reachable, every cycle is a natural loop, and loops
/// nest at most about twice MaxLoopDepth deep. May add scalar allocas.
class MakeReduciblePass : public llvm::PassInfoMixin<MakeReduciblePass> {
public:
  explicit MakeReduciblePass(unsigned MaxLoopDepth)
      : MaxLoopDepth(MaxLoopDepth) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  unsigned MaxLoopDepth;
};

} // namespace kernelcc

#endif
