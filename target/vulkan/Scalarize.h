#ifndef KERNELCC_TARGET_VULKAN_SCALARIZE_H
#define KERNELCC_TARGET_VULKAN_SCALARIZE_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Computes each lane of a vector and each member of an aggregate by itself, as
/// GPUs do. That also does away with the vectors that Vulkan lacks: those of 8
/// or 16 lanes, and bits packed from comparisons.
///
/// Requires: no vector of pointers; vector intrinsics work lane by lane.
/// Ensures: a vector or aggregate is only an operand or result of a memory
/// access, call or return, built or taken apart at constant indices.
class ScalarizePass : public llvm::PassInfoMixin<ScalarizePass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
