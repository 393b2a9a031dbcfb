#ifndef KERNELCC_TARGET_VULKAN_WRITER_H
#define KERNELCC_TARGET_VULKAN_WRITER_H

#include "target/Backend.h"
#include "target/vulkan/Layout.h"

namespace kernelcc {

/// Prints a module that verify-vulkan accepts as SPIR-V, with its reflection.
llvm::Expected<std::string> writeModule(llvm::Module &M,
                                        const ModuleLayout &Layout,
                                        const TargetDescription &T,
                                        const CodeGenOptions &Options);

} // namespace kernelcc

#endif
