#ifndef KERNELCC_TARGET_SPIRV_SIMPLIFYBUILTINS_H
#define KERNELCC_TARGET_SPIRV_SIMPLIFYBUILTINS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Shows the optimiser the parts of built-ins that stay calls in Kernel SPIR-V.
/// - One with a second result (frexp, sincos...) writes it to a private
///   variable, from which an ordinary store takes it on, and touches nothing
///   else.
/// - native_powr is native_log2 and exp2, the two instructions that a GPU makes
///   of it. On Intel's CPU runtime they are more accurate than its own.
/// - A conversion between integers names no rounding mode.
class SimplifyBuiltinsPass : public llvm::PassInfoMixin<SimplifyBuiltinsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
