//===----------------------------------------------------------------------===//
// Decides which values from outside a loop are better computed inside it.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_SINKPLAN_H
#define KERNELCC_PASSES_PRESSURE_SINKPLAN_H

#include "passes/pressure/RegisterPressure.h"
#include "llvm/Analysis/LoopInfo.h"

namespace kernelcc {

/// When a group of candidates is worth repeating in every iteration.
struct SinkThresholds {
  unsigned MinLaneBytes;
  /// Counted in 32-bit words.
  unsigned MinUniformValues;
  /// The most instructions to repeat for each 32-bit value saved.
  unsigned MaxWork;
};

struct SinkRequest {
  const llvm::Loop &L;
  const RegisterPressure &Live;
  LaneLayout Layout;
  SinkThresholds Thresholds;
  /// What it costs to repeat an instruction, or nothing if it must stay.
  llvm::function_ref<std::optional<unsigned>(const llvm::Instruction &)> WorkOf;
  /// Planning stops once this much less is alive throughout the loop.
  int64_t WantedBytes;
};

struct SinkPlan {
  /// Each is used only in the loop and by those before it.
  std::vector<llvm::Instruction *> UsersFirst;
  int64_t SavedBytes = 0;
};

SinkPlan planSinking(const SinkRequest &Request);

} // namespace kernelcc

#endif
