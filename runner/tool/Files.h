// Reading the files that the user names.

#ifndef KERNELCC_RUNNER_TOOL_FILES_H
#define KERNELCC_RUNNER_TOOL_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace kernelcc::runner {

/// "-" is standard input.
llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Gives UTF-8 with no byte-order mark, from UTF-8 or UTF-16.
llvm::Expected<std::string> readTextFile(llvm::StringRef Path);

} // namespace kernelcc::runner

#endif
