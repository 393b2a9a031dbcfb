// Tells what kind of module a file holds, and loads it where it can run.

#ifndef KERNELCC_RUNNER_TOOL_MODULE_H
#define KERNELCC_RUNNER_TOOL_MODULE_H

#include "runner/Executor.h"
#include "runner/tool/Options.h"

namespace kernelcc::runner {

llvm::Expected<std::unique_ptr<Executor>> openModule(const Options &O);

void listDevices(llvm::raw_ostream &Out);

} // namespace kernelcc::runner

#endif
