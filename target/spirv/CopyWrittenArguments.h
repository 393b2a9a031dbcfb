#ifndef KERNELCC_TARGET_SPIRV_COPYWRITTENARGUMENTS_H
#define KERNELCC_TARGET_SPIRV_COPYWRITTENARGUMENTS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Intel's CPU runtime gives all work-items one copy of a struct that a kernel
/// in SPIR-V takes by value.
/// Ensures: a kernel only reads such an argument, and writes a private copy.
class CopyWrittenArgumentsPass
    : public llvm::PassInfoMixin<CopyWrittenArgumentsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
