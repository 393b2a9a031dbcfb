// The JSON launch file: see docs/runner.md.

#ifndef KERNELCC_RUNNER_TOOL_LAUNCHFILE_H
#define KERNELCC_RUNNER_TOOL_LAUNCHFILE_H

#include "runner/tool/Request.h"

namespace kernelcc::runner {

llvm::Expected<std::vector<Request>> readLaunchFile(llvm::StringRef Path);

} // namespace kernelcc::runner

#endif
