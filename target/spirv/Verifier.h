#ifndef KERNELCC_TARGET_SPIRV_VERIFIER_H
#define KERNELCC_TARGET_SPIRV_VERIFIER_H

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Whether the translator turns a call into SPIR-V that drivers get right.
bool isTranslatable(const llvm::IntrinsicInst &Call);

/// Names what verify-kernel-spirv finds wrong with an instruction, if anything.
std::string findInexpressible(llvm::Instruction &I, bool AnyLength = false);

/// Reports an error for all IR but what may go to the translator:
/// - integers of 1, 8, 16, 32 and 64 bits, half, float, double, and vectors of
///   2, 3, 4, 8 or 16 of those; no vector of pointers;
/// - direct calls, and only the intrinsics that isTranslatable() takes;
/// - no more parameters, cases or members than SPIR-V's limits allow;
/// - what adapt-for-drivers ensures, and no i1 in memory or in a bitcast.
class VerifyKernelSpirvPass
    : public llvm::PassInfoMixin<VerifyKernelSpirvPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
