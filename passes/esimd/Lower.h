//===----------------------------------------------------------------------===//
// Makes an ESIMD thread an ordinary work-item.
//
// Requires: what prepare-esimd ensures.
// Ensures: every built-in has its software form (see Expand.h), and a kernel's
// shared local memory is a variable of the size that slm_init gave.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_ESIMD_LOWER_H
#define KERNELCC_PASSES_ESIMD_LOWER_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

class LowerEsimdPass : public llvm::PassInfoMixin<LowerEsimdPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
