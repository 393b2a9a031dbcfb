// Arguments written on the command line, and results printed as numbers.

#ifndef KERNELCC_RUNNER_TOOL_SHORTFORM_H
#define KERNELCC_RUNNER_TOOL_SHORTFORM_H

#include "runner/tool/Request.h"

namespace kernelcc::runner {

/// Takes text such as "int:3" or "float[]:1,2,3": see docs/runner.md.
llvm::Expected<ArgumentRequest> parseArgument(llvm::StringRef Text);

/// Takes "64", "64x48" or "64,48".
llvm::Expected<std::vector<uint64_t>> parseSizes(llvm::StringRef Text);

/// Separates elements by spaces, and the lanes of one by commas.
void printElements(llvm::raw_ostream &Out, NumberType Type,
                   llvm::ArrayRef<uint8_t> Data, bool AsHex);

} // namespace kernelcc::runner

#endif
