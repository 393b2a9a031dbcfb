#ifndef KERNELCC_TARGET_VULKAN_LOWERINTERFACE_H
#define KERNELCC_TARGET_VULKAN_LOWERINTERFACE_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Reads a kernel's inputs in the way that a Vulkan host supplies them.
///
/// Requires: what legalize-pointer-casts ensures.
/// Ensures: arguments passed by value are read only through kcc.argument_word;
/// global and group ids are built from those within a region; only plain 1D and
/// 2D images are sampled at unnormalised coordinates.
class LowerInterfacePass : public llvm::PassInfoMixin<LowerInterfacePass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
