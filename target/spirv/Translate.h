#ifndef KERNELCC_TARGET_SPIRV_TRANSLATE_H
#define KERNELCC_TARGET_SPIRV_TRANSLATE_H

#include "target/Backend.h"

namespace kernelcc {

/// Runs the translator on a legal module, and repairs its output.
llvm::Expected<BackendOutput> translateToSpirv(llvm::Module &M,
                                               const TargetDescription &T,
                                               const CodeGenOptions &Options);

} // namespace kernelcc

#endif
