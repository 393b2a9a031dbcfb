#ifndef KERNELCC_DRIVER_LIBRARY_GUARDED_H
#define KERNELCC_DRIVER_LIBRARY_GUARDED_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace kernelcc {

/// Runs \p Work on a stack of limits::StackBytes. Where LLVM would print and
/// exit, this returns its message, and leaks what the work had allocated.
/// Signals are the host's, so a crash is not caught.
llvm::Error runGuarded(llvm::function_ref<void()> Work);

} // namespace kernelcc

#endif
