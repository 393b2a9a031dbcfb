#ifndef KERNELCC_TARGET_VULKAN_LOCALIZEHANDLES_H
#define KERNELCC_TARGET_VULKAN_LOCALIZEHANDLES_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Vulkan has no phi or variable for an address or a sampler, so structuring
/// must never have to carry one.
///
/// Ensures: each GEP and literal sampler is in the block that uses it.
class LocalizeHandlesPass : public llvm::PassInfoMixin<LocalizeHandlesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
