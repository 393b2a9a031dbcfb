//===----------------------------------------------------------------------===//
// Which values differ between the lanes of a sub-group, in bounded time.
//
// LLVM's uniformity analysis takes minutes on a few hundred tangled cycles, as
// in a state machine written with `goto`. It is asked unless the function is
// like that; otherwise every phi and every exit from a cycle counts as
// divergent, which is always safe.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_DIVERGENCE_H
#define KERNELCC_PASSES_PRESSURE_DIVERGENCE_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace kernelcc {

/// Answers as llvm::UniformityInfo does.
class Divergence {
public:
  Divergence(llvm::Function &F, llvm::FunctionAnalysisManager &FAM);

  bool isDivergent(const llvm::Value *V) const;
  bool isUniform(const llvm::Value *V) const { return !isDivergent(V); }
  /// Also true of a uniform value read after a cycle that lanes leave apart.
  bool isDivergentUse(const llvm::Use &U) const;
  bool hasDivergentTerminator(const llvm::BasicBlock &Block) const;

private:
  void assumeBranchesDiverge(const llvm::Function &F,
                             const llvm::TargetTransformInfo &Target);

  const llvm::CycleInfo &Cycles;
  llvm::UniformityInfo *Exact = nullptr;
  llvm::DenseSet<const llvm::Value *> Assumed;
};

class DivergenceAnalysis : public llvm::AnalysisInfoMixin<DivergenceAnalysis> {
public:
  using Result = Divergence;
  Result run(llvm::Function &F, llvm::FunctionAnalysisManager &FAM) {
    return {F, FAM};
  }

private:
  friend llvm::AnalysisInfoMixin<DivergenceAnalysis>;
  static llvm::AnalysisKey Key;
};

} // namespace kernelcc

#endif
