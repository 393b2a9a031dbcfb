#ifndef KERNELCC_TARGET_SPIRV_HIDEPHIVARIABLES_H
#define KERNELCC_TARGET_SPIRV_HIDEPHIVARIABLES_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Across a barrier, Intel's CPU runtime can give all work-items one copy of a
/// private variable whose address is an operand of a phi.
/// Ensures: in a module with barriers, a phi gets such an address from a
/// volatile load, which the driver's optimiser can't see through.
class HidePhiVariablesPass : public llvm::PassInfoMixin<HidePhiVariablesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
