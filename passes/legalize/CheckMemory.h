#ifndef KERNELCC_PASSES_LEGALIZE_CHECKMEMORY_H
#define KERNELCC_PASSES_LEGALIZE_CHECKMEMORY_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

struct MemoryLimits {
  uint64_t PrivateBytes, LocalBytes, ArgumentBytes, VariableBytes;
};

/// Reports each kernel that needs more private memory, local memory or room for
/// its arguments than the target has, at the largest variable or argument.
/// Reports likewise a program whose variables are too large.
/// Requires: no recursion.
class CheckMemoryPass : public llvm::PassInfoMixin<CheckMemoryPass> {
public:
  explicit CheckMemoryPass(MemoryLimits Limits) : Limits(Limits) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  MemoryLimits Limits;
};

} // namespace kernelcc

#endif
