//===----------------------------------------------------------------------===//
// sink-code: computes values where they are needed.
//
// Requires: nothing.
// Ensures: a value is in the nearest common dominator of its uses if it runs
// less often there, and compares and widening casts are right before their
// first use. Nothing enters a loop, and the control flow is unchanged.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_SINKCODE_H
#define KERNELCC_PASSES_PRESSURE_SINKCODE_H

#include "passes/pressure/RegisterPressure.h"

namespace kernelcc {

struct SinkCodeOptions {
  LaneLayout Layout;
  /// A block's moves are undone if this many more registers leave it alive.
  unsigned MaxGrowthRegisters;
  /// See MemoryOrder.
  unsigned MaxScan;
};

class SinkCodePass : public llvm::PassInfoMixin<SinkCodePass> {
public:
  explicit SinkCodePass(SinkCodeOptions Options) : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);

private:
  SinkCodeOptions Options;
};

} // namespace kernelcc

#endif
