//===----------------------------------------------------------------------===//
// Turns pointers into pairs of integers: which object, and how far into it.
//
// Requires: no defined function that takes or returns a pointer is called.
// Ensures:
// - No pointer is merged, compared, cast, converted to or from an integer,
//   loaded, stored, or part of a vector, aggregate or initialiser. There is no
//   generic pointer and no kcc.space_of.
// - Each pointer operand is an object, or GEPs on one object. Where several
//   objects are possible, the instruction is repeated under branches.
// - Memory intrinsics are loads and stores; lifetime markers are gone.
// - kcc.is_null(argument) asks whether the host left a buffer argument null,
//   only where the program can tell.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_LOWERPOINTERPHIS_H
#define KERNELCC_PASSES_MEMORY_LOWERPOINTERPHIS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

class LowerPointerPhisPass : public llvm::PassInfoMixin<LowerPointerPhisPass> {
public:
  /// Copies and fills of more than \p UnrollBytes become loops.
  explicit LowerPointerPhisPass(unsigned UnrollBytes)
      : UnrollBytes(UnrollBytes) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  unsigned UnrollBytes;
};

} // namespace kernelcc

#endif
