#ifndef KERNELCC_TARGET_VECTOR_COMPUTE_LOWERTOGENX_H
#define KERNELCC_TARGET_VECTOR_COMPUTE_LOWERTOGENX_H

#include "target/Target.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Requires: every function is a kernel.
/// Ensures: each has the attributes that the vector compiler looks for.
class MarkForGenXPass : public llvm::PassInfoMixin<MarkForGenXPass> {
public:
  explicit MarkForGenXPass(const TargetDescription &T) : T(T) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }

private:
  const TargetDescription &T;
};

/// Requires: what prepare-esimd ensures.
/// Ensures: the ESIMD built-ins are plain IR and llvm.genx.* calls.
class LowerToGenXPass : public llvm::PassInfoMixin<LowerToGenXPass> {
public:
  explicit LowerToGenXPass(const TargetDescription &T) : T(T) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }

private:
  const TargetDescription &T;
};

} // namespace kernelcc

#endif
