#ifndef KERNELCC_TARGET_TARGETLOADER_H
#define KERNELCC_TARGET_TARGETLOADER_H

#include "target/TargetFile.h"

namespace kernelcc {

/// Reads a target and checks its keys and figures. Its passes are checked
/// when a PassRunner is made for it.
llvm::Expected<TargetDescription> loadTarget(llvm::StringRef NameOrPath,
                                             llvm::vfs::FileSystem &Files);

/// Writes a target file that stands alone and means the same.
void printTarget(TargetDescription T, llvm::raw_ostream &OS);

} // namespace kernelcc

#endif
