//===----------------------------------------------------------------------===//
// What kernelcc says about itself.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_INFORMATION_H
#define KERNELCC_DRIVER_INFORMATION_H

#include "llvm/Support/Error.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace kernelcc {

void printVersion(llvm::raw_ostream &OS);
llvm::Error listTargets(llvm::raw_ostream &OS, llvm::vfs::FileSystem &Files);

} // namespace kernelcc

#endif
