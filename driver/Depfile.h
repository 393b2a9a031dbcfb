#ifndef KERNELCC_DRIVER_DEPFILE_H
#define KERNELCC_DRIVER_DEPFILE_H

#include "driver/Invocation.h"

namespace kernelcc {

/// Spells a file name so that Make and Ninja read it back as it is.
std::string escapeForMake(llvm::StringRef Path);

/// The rule that \p Output depends on \p Files, of which the first
/// \p SourceCount are sources and get no phony rule.
llvm::Expected<std::string> makeDepfile(const DepfileSettings &Settings,
                                        llvm::StringRef Output,
                                        llvm::ArrayRef<std::string> Files,
                                        size_t SourceCount);

} // namespace kernelcc

#endif
