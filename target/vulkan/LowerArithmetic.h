#ifndef KERNELCC_TARGET_VULKAN_LOWERARITHMETIC_H
#define KERNELCC_TARGET_VULKAN_LOWERARITHMETIC_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Rewrites the arithmetic that Vulkan lacks, or defines more loosely than
/// OpenCL does.
///
/// Requires: scalarize and legalize-integers have run.
/// Ensures: a bool is only merged, selected, tested for equality and combined
/// by and, or and xor. There is no freeze, signed remainder, `ord` or `uno`
/// comparison, reciprocal, ctlz or cttz. No float division has a divisor so
/// large that its reciprocal underflows, unless it may be approximate, and
/// halves are divided as floats. Doubles are rounded only by floor and ceil.
class LowerArithmeticPass : public llvm::PassInfoMixin<LowerArithmeticPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
