#ifndef KERNELCC_PASSES_GROWTH_SKIPSLOWPASSES_H
#define KERNELCC_PASSES_GROWTH_SKIPSLOWPASSES_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class PassInstrumentationCallbacks;
} // namespace llvm

namespace kernelcc {

/// Keeps compile time about linear, by skipping each stock pass on the code
/// where it isn't. \p FAM must outlive \p Callbacks' last use.
void skipSlowPasses(llvm::PassInstrumentationCallbacks &Callbacks,
                    llvm::FunctionAnalysisManager &FAM);

} // namespace kernelcc

#endif
