#ifndef KERNELCC_TARGET_SPIRV_SPIRVBACKEND_H
#define KERNELCC_TARGET_SPIRV_SPIRVBACKEND_H

#include "target/Backend.h"

namespace kernelcc {

/// Kernel SPIR-V for OpenCL and Level Zero drivers, through the translator.
std::unique_ptr<Backend> createSpirvBackend(const TargetDescription &T,
                                            const CodeGenOptions &Options);

} // namespace kernelcc

#endif
