#ifndef KERNELCC_TARGET_VISA_SELECT_SELECT_H
#define KERNELCC_TARGET_VISA_SELECT_SELECT_H

#include "target/Backend.h"
#include "target/visa/machine/MachineIR.h"
#include "target/visa/select/Interface.h"

namespace kernelcc::visa {

/// How many work-items a thread runs, and how many registers it has.
struct ThreadShape {
  unsigned SimdWidth, Registers;
};

/// Translates a kernel in the form of Dialect.h, with one work-item in each
/// lane. The result is ready for the checker and the printer.
Kernel selectKernel(const KernelInterface &Interface, ThreadShape Shape,
                    const TargetDescription &T, const CodeGenOptions &Options);

} // namespace kernelcc::visa

#endif
