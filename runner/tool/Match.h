// Checks what the user asked for against what the kernel takes.

#ifndef KERNELCC_RUNNER_TOOL_MATCH_H
#define KERNELCC_RUNNER_TOOL_MATCH_H

#include "runner/tool/Request.h"

namespace kernelcc::runner {

/// Requires: checkRequest passed. Buffers and images are left for
/// fillArguments.
llvm::Expected<Launch> matchKernel(const Request &R, const Executor &Module);

/// Such as "blur(image2d source, buffer result, float radius)".
std::string formatSignature(const KernelSignature &Kernel);

} // namespace kernelcc::runner

#endif
