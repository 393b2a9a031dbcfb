#ifndef KERNELCC_DRIVER_REFLECTION_H
#define KERNELCC_DRIVER_REFLECTION_H

#include "target/Target.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

namespace kernelcc {

/// The kernels and their arguments as the source declares them; see
/// docs/reflection.md. Call it before a back end changes the signatures.
llvm::json::Object describeKernels(const llvm::Module &M,
                                   const TargetDescription &T);

/// Adds a back end's facts: see BackendOutput::Reflection.
void mergeReflection(llvm::json::Object &Into, llvm::json::Object From);

} // namespace kernelcc

#endif
