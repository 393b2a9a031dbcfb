#ifndef KERNELCC_TARGET_SPIRV_SPLITLARGECONSTANTS_H
#define KERNELCC_TARGET_SPIRV_SPLITLARGECONSTANTS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// An instruction has at most 65,535 words, and an initialiser is one.
/// Ensures: no initialiser lists that many elements. A longer array becomes
/// rows and a remainder, with the same bytes.
class SplitLargeConstantsPass
    : public llvm::PassInfoMixin<SplitLargeConstantsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
