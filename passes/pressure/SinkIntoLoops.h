//===----------------------------------------------------------------------===//
// sink-into-loops: undoes hoisting where a loop would spill.
//
// Requires: no recursion. Run it after the last pass that hoists.
// Ensures: unless forced, no loop needs more registers than before. Only the
// order and the blocks of instructions change.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_SINKINTOLOOPS_H
#define KERNELCC_PASSES_PRESSURE_SINKINTOLOOPS_H

#include "passes/pressure/Motion.h"
#include "passes/pressure/SinkPlan.h"

namespace kernelcc {

struct SinkIntoLoopsOptions {
  /// For kernels that don't ask for a sub-group size.
  LaneLayout Layout;
  /// The registers that values may take in each mode, ascending.
  std::vector<unsigned> Budgets;
  /// Starts this far over the budget, if the candidates would remove
  /// MinCoverPercent of the excess, and stops MarginRegisters under it.
  unsigned StartRegisters, MinCoverPercent, MarginRegisters;
  /// A loop that stays this far over is left to the next mode.
  unsigned GiveUpRegisters;
  /// Smaller functions are skipped.
  unsigned MinInstructions;
  /// See MemoryOrder.
  unsigned MaxScan;
  SinkThresholds Thresholds;
  Spacing Space;
  /// Force sinks all that saves registers, whatever the pressure.
  bool Force, Disable;
};

class SinkIntoLoopsPass : public llvm::PassInfoMixin<SinkIntoLoopsPass> {
public:
  explicit SinkIntoLoopsPass(SinkIntoLoopsOptions Options)
      : Options(std::move(Options)) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);

private:
  SinkIntoLoopsOptions Options;
};

} // namespace kernelcc

#endif
