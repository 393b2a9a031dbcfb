//===----------------------------------------------------------------------===//
// hoist-invariants: hoists out of loops only as far as registers are to spare.
// Unrolling and lowering leave invariants, mostly addresses, that LICM never
// saw; hoisting them all would cost the kernel its SIMD width.
//
// Requires: nothing, but only loops with a preheader change.
// Ensures: a kernel that fitted a SIMD width, with the spare registers, still
// does. Only arithmetic that runs in every iteration moves.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_HOISTINVARIANTS_H
#define KERNELCC_PASSES_PRESSURE_HOISTINVARIANTS_H

#include "passes/Machine.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

class HoistInvariantsPass : public llvm::PassInfoMixin<HoistInvariantsPass> {
public:
  HoistInvariantsPass(Machine Hardware, unsigned SpareRegisters)
      : Hardware(std::move(Hardware)), SpareRegisters(SpareRegisters) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);

private:
  Machine Hardware;
  unsigned SpareRegisters;
};

} // namespace kernelcc

#endif
