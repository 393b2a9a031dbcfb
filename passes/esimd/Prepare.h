//===----------------------------------------------------------------------===//
// Dissolves the classes of the ESIMD headers, at any optimisation level. Every
// back end starts with `inline-calls<all>,prepare-esimd`.
//
// Requires: no call of a defined function.
// Ensures:
// - The operands of built-ins that must be constants are, or it is an error.
//   The dimension of an id or size need not be one.
// - Variables that can be values are, and pointers are generic only where their
//   address space can't be told. That goes for the operands of built-ins too.
// - No block load or store is known to access private memory.
// - The functions of <cmath> that need a library are OpenCL C's.
// - Built-ins say what memory they touch, and only barriers are convergent.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_ESIMD_PREPARE_H
#define KERNELCC_PASSES_ESIMD_PREPARE_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

class PrepareEsimdPass : public llvm::PassInfoMixin<PrepareEsimdPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace kernelcc

#endif
