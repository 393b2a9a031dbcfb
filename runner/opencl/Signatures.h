// The kernels of an OpenCL program and their parameters.

#ifndef KERNELCC_RUNNER_OPENCL_SIGNATURES_H
#define KERNELCC_RUNNER_OPENCL_SIGNATURES_H

#include "runner/SpirvModule.h"
#include "runner/opencl/Api.h"

namespace kernelcc::runner::opencl {

/// Reads the module itself: a driver need not describe a SPIR-V kernel.
std::vector<KernelSignature> readSignatures(const SpirvModule &Module);

/// Requires: the program was built from source with -cl-kernel-arg-info.
std::vector<KernelSignature> querySignatures(cl_program Program,
                                             cl_device_id Device);

} // namespace kernelcc::runner::opencl

#endif
