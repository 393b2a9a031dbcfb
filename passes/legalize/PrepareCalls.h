#ifndef KERNELCC_PASSES_LEGALIZE_PREPARECALLS_H
#define KERNELCC_PASSES_LEGALIZE_PREPARECALLS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Tells LLVM the truth about calls, before anything relies on what Clang said.
/// - Clang marks every function convergent. A built-in that writes no memory
///   and involves no other work-item isn't, and may move like arithmetic.
/// - LLVM takes `restrict` to mean that not even a barrier changes the memory,
///   but other work-items write through their own copy of the pointer. So
///   functions that synchronise lose it, except for private or const memory.
class PrepareCallsPass : public llvm::PassInfoMixin<PrepareCallsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
