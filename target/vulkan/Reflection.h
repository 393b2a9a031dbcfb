#ifndef KERNELCC_TARGET_VULKAN_REFLECTION_H
#define KERNELCC_TARGET_VULKAN_REFLECTION_H

#include "target/vulkan/Layout.h"
#include "target/vulkan/SpirvModule.h"
#include "llvm/Support/JSON.h"

namespace kernelcc {

/// Describes \p Layout in clspv's non-semantic instructions, and in our own
/// where it has none. \p LocalVariables are ids with their bytes.
void writeReflection(
    SpirvModule &Out, const ModuleLayout &Layout,
    const llvm::DenseMap<llvm::Function *, SpirvId> &KernelIds,
    llvm::ArrayRef<std::pair<SpirvId, uint64_t>> LocalVariables);

/// The same facts, for BackendOutput::Reflection.
llvm::json::Object reflectAsJson(const ModuleLayout &Layout);

} // namespace kernelcc

#endif
