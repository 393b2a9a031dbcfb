#ifndef KERNELCC_PASSES_CONTROL_FLOW_TIDY_H
#define KERNELCC_PASSES_CONTROL_FLOW_TIDY_H

#include "passes/control-flow/Constructs.h"

namespace kernelcc {

/// Removes the phis and blocks that structuring added and did not need, as far
/// as the rules for constructs allow, and keeps \p All up to date.
void tidyBlocks(llvm::Function &F, Constructs &All);

} // namespace kernelcc

#endif
