#ifndef KERNELCC_TARGET_VISA_ZEBIN_H
#define KERNELCC_TARGET_VISA_ZEBIN_H

#include "target/visa/CompiledKernel.h"
#include "target/visa/ProgramData.h"

namespace kernelcc::visa {

inline constexpr llvm::StringLiteral ZeInfoVersion = "1.15";

/// The YAML from which the driver learns how to launch each kernel.
std::string writeZeInfo(llvm::ArrayRef<CompiledKernel> Kernels,
                        const TargetDescription &T,
                        const CodeGenOptions &Options);

/// The ELF file that Intel's driver loads, with each kernel's vISA as well.
std::string writeZebin(llvm::ArrayRef<CompiledKernel> Kernels,
                       const ProgramData &Data, const TargetDescription &T,
                       const CodeGenOptions &Options);

} // namespace kernelcc::visa

#endif
