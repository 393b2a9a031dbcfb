//===----------------------------------------------------------------------===//
// What the command-line programs do around a compilation, and the library must
// not: handle signals and crashes, and write files.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_PROGRAMS_PROCESS_H
#define KERNELCC_DRIVER_PROGRAMS_PROCESS_H

#include "driver/Compilation.h"

namespace kernelcc {

/// Compiles, writes the outputs and returns the exit status. No output is
/// replaced until all have been written in full.
int compileToFiles(llvm::Expected<Invocation> Request,
                   llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                   llvm::ArrayRef<const char *> CommandLine);

} // namespace kernelcc

#endif
