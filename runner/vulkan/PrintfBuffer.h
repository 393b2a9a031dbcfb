// The buffer that a kernel prints into: a count of words, then for each call
// the id of a format and its values.

#ifndef KERNELCC_RUNNER_VULKAN_PRINTFBUFFER_H
#define KERNELCC_RUNNER_VULKAN_PRINTFBUFFER_H

#include "runner/vulkan/Reflection.h"

namespace kernelcc::runner::vulkan {

Bytes emptyPrintfBuffer(const Reflection &Module);

/// Warns on standard error if the buffer overflowed.
void printBuffer(const Reflection &Module, llvm::ArrayRef<uint8_t> Buffer);

} // namespace kernelcc::runner::vulkan

#endif
