//===----------------------------------------------------------------------===//
// The transforms that take a kernel from instruction selection to the printer,
// in the order in which they run.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_VISA_MACHINE_TRANSFORMS_H
#define KERNELCC_TARGET_VISA_MACHINE_TRANSFORMS_H

#include "target/visa/machine/MachineIR.h"

namespace kernelcc::visa {

/// Ensures: each instruction has an effect or writes a variable that one needs.
/// Selection counts on this for what it has folded into other instructions.
void removeDeadCode(Kernel &K);

/// Requires: Block::Successors.
/// Ensures: no copy is left whose two sides could have been the same bytes.
void coalesceCopies(Kernel &K);

/// Cuts in two each variable whose halves are copied to different places, with
/// the instructions that use it, so that coalescing can put each half in its
/// place. Says whether it cut any.
bool splitVariables(Kernel &K);

/// Ensures: no pseudo-instruction is left.
void expandPseudos(Kernel &K);

/// Ensures: control flow is `goto` and falling through, and passes empty blocks
/// by.
void lowerBranches(Kernel &K);

} // namespace kernelcc::visa

#endif
