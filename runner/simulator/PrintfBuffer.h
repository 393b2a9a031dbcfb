// The buffer through which kernels print, in the format of Intel's driver.

#ifndef KERNELCC_RUNNER_SIMULATOR_PRINTFBUFFER_H
#define KERNELCC_RUNNER_SIMULATOR_PRINTFBUFFER_H

#include "runner/Launch.h"
#include "runner/simulator/Memory.h"

namespace kernelcc::runner::sim {

Bytes makePrintfBuffer();

/// The text of the records in a buffer. They point to strings in Memory.
std::string formatPrintfBuffer(llvm::ArrayRef<uint8_t> Buffer,
                               const AddressSpace &Memory);

} // namespace kernelcc::runner::sim

#endif
