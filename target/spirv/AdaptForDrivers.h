#ifndef KERNELCC_TARGET_SPIRV_ADAPTFORDRIVERS_H
#define KERNELCC_TARGET_SPIRV_ADAPTFORDRIVERS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Rewrites the valid IR that the translator turns into invalid SPIR-V, or into
/// SPIR-V that a driver refuses or misreads.
/// Ensures: no freeze, pointer comparison, phi with a repeated
/// predecessor, vector select on one condition, move between address spaces, or
/// variable of an integer type that SPIR-V lacks; blocks come after their
/// dominators; constant offsets count elements where they can.
class AdaptForDriversPass : public llvm::PassInfoMixin<AdaptForDriversPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
