// A launch's arguments as OpenCL objects.

#ifndef KERNELCC_RUNNER_OPENCL_ARGUMENTS_H
#define KERNELCC_RUNNER_OPENCL_ARGUMENTS_H

#include "runner/Launch.h"
#include "runner/opencl/Api.h"

namespace kernelcc::runner::opencl {

class DeviceArguments {
public:
  explicit DeviceArguments(cl_context Context) : Context(Context) {}

  /// Copies the kernel's next argument to the device and sets it.
  llvm::Error add(cl_kernel Kernel, Argument &A);

  /// Copies buffers and images back to the arguments that were added.
  llvm::Error readBack(cl_command_queue Queue);

private:
  struct Objects {
    Argument *Host = nullptr;
    /// A 1D buffer image has both.
    Owned<cl_mem> Buffer, Image;
    Owned<cl_sampler> Sampler;
  };

  llvm::Error createObjects(Objects &O);

  cl_context Context;
  std::vector<Objects> Added;
};

} // namespace kernelcc::runner::opencl

#endif
