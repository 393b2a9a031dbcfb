#ifndef KERNELCC_TARGET_VULKAN_VERIFIER_H
#define KERNELCC_TARGET_VULKAN_VERIFIER_H

#include "target/Target.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Reports a located error for the first thing in a function that the writer
/// can't print or the target can't run. It accepts:
/// - bools, the target's integers and floats, and composites of them;
/// - the scalar operations of Opcodes.h, and composites that are built or taken
///   apart at constant indices;
/// - accesses to one element of an object, as asElementAccess() reads them;
/// - the primitives that Vulkan has, on arguments and literal samplers;
/// - calls of functions that take and return values;
/// - branches that structure-control-flow has given their constructs.
class VerifyVulkanPass : public llvm::PassInfoMixin<VerifyVulkanPass> {
public:
  explicit VerifyVulkanPass(const TargetDescription &T) : T(T) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  const TargetDescription &T;
};

} // namespace kernelcc

#endif
