#ifndef KERNELCC_TARGET_VECTOR_COMPUTE_VERIFIER_H
#define KERNELCC_TARGET_VECTOR_COMPUTE_VERIFIER_H

#include "target/Target.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Reports an error for what the vector compiler would abort on or get wrong:
/// - a call of anything but llvm.genx.* and llvm.fma;
/// - a type that SPIR-V or the target lacks, or a remainder of floats.
class VerifyVectorComputePass
    : public llvm::PassInfoMixin<VerifyVectorComputePass> {
public:
  explicit VerifyVectorComputePass(const TargetDescription &T) : T(T) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }

private:
  const TargetDescription &T;
};

} // namespace kernelcc

#endif
