#ifndef KERNELCC_TARGET_VECTOR_COMPUTE_ADAPTFORGENX_H
#define KERNELCC_TARGET_VECTOR_COMPUTE_ADAPTFORGENX_H

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Whether adapt-for-genx takes the call, so that it need not be expanded.
bool hasGenXForm(const llvm::IntrinsicInst &Call);

/// The translator turns LLVM's intrinsics into OpenCL's functions. The vector
/// compiler defines few of those, and calls the rest without a word.
/// Ensures: no intrinsic that hasGenXForm() takes is left, but for fma at the
/// lengths that OpenCL has; no constant vector has different lanes past 32
/// bits.
class AdaptForGenXPass : public llvm::PassInfoMixin<AdaptForGenXPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
