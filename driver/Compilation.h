//===----------------------------------------------------------------------===//
// The sequence of steps from an Invocation to its outputs. It touches no file
// but through the given file system, prints only to the given stream, and may
// run in several threads at once.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_COMPILATION_H
#define KERNELCC_DRIVER_COMPILATION_H

#include "driver/Invocation.h"

namespace kernelcc {

struct OutputFile {
  enum RoleKind { Main, Reflection, Other };
  std::string Path; ///< "-" for standard output.
  std::string Bytes;
  RoleKind Role = Main;
};

/// Returns nothing after printing an error to \p Diagnostics. Needs a stack of
/// limits::StackBytes.
std::optional<std::vector<OutputFile>>
compile(const Invocation &Request,
        llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
        llvm::raw_ostream &Diagnostics);

} // namespace kernelcc

#endif
