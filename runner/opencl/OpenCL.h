// Runs Kernel SPIR-V, or OpenCL C source, on an OpenCL device.

#ifndef KERNELCC_RUNNER_OPENCL_OPENCL_H
#define KERNELCC_RUNNER_OPENCL_OPENCL_H

#include "runner/Devices.h"
#include "runner/Executor.h"
#include <memory>

namespace kernelcc::runner {

class SpirvModule;

struct OpenCLOptions {
  /// See chooseDevice.
  std::string Device;
  /// For clBuildProgram.
  std::string BuildOptions;
};

std::vector<DeviceSummary> listOpenCLDevices();

llvm::Expected<std::unique_ptr<Executor>>
openOpenCL(const SpirvModule &Module, const OpenCLOptions &Options);

/// The driver's own compiler builds the source.
llvm::Expected<std::unique_ptr<Executor>>
openOpenCLSource(llvm::StringRef Source, const OpenCLOptions &Options);

} // namespace kernelcc::runner

#endif
