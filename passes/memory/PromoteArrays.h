//===----------------------------------------------------------------------===//
// Keeps private arrays, vectors and structs in registers, as flat vectors whose
// lanes are read and written at run-time indices.
//
// Requires: nothing; it is best run after unrolling and SROA.
// Ensures: the allocas that fit the budgets are gone, the most used first, and
// no new type is one that the Machine lacks. One that escapes, or has a
// volatile or atomic access, stays. One that stays for its size gets a warning.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_PROMOTEARRAYS_H
#define KERNELCC_PASSES_MEMORY_PROMOTEARRAYS_H

#include "passes/Machine.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

struct PromotionFigures {
  /// Registers of a hardware thread for one array, and for a function's arrays.
  unsigned ArrayRegisters;
  unsigned TotalRegisters;
  /// Work-items per thread, where the kernel asks for no sub-group size.
  unsigned SimdWidth;
  /// How many vectors one array may take, where their length is limited. An
  /// access at a run-time index touches them all.
  unsigned MaxVectors;
  /// Promote whatever can be, at any cost.
  bool Force;
  /// An array that is indexed at run time must fit beside the function's other
  /// values, at the narrowest SIMD width, with this many registers to spare.
  /// Pressure is ignored if it is 0.
  unsigned SpareRegisters;
};

class PromoteArraysPass : public llvm::PassInfoMixin<PromoteArraysPass> {
public:
  PromoteArraysPass(Machine Hardware, PromotionFigures Figures)
      : Hardware(std::move(Hardware)), Figures(Figures) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);

private:
  Machine Hardware;
  PromotionFigures Figures;
};

} // namespace kernelcc

#endif
