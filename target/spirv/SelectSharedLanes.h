#ifndef KERNELCC_TARGET_SPIRV_SELECTSHAREDLANES_H
#define KERNELCC_TARGET_SPIRV_SELECTSHAREDLANES_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Intel's CPU runtime overlooks the index of a lane when it decides which
/// values each work-item must keep across a barrier: all work-items then get
/// the last one's `shared[own_index]`.
/// Ensures: in a module with barriers, a vector that work-items may share is
/// indexed by selects where the index may differ between them.
class SelectSharedLanesPass
    : public llvm::PassInfoMixin<SelectSharedLanesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
