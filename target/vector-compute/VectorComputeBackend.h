#ifndef KERNELCC_TARGET_VECTOR_COMPUTE_VECTORCOMPUTEBACKEND_H
#define KERNELCC_TARGET_VECTOR_COMPUTE_VECTORCOMPUTEBACKEND_H

#include "target/Backend.h"

namespace kernelcc {

/// ESIMD as SPIR-V with SPV_INTEL_vector_compute, for `ocloc -vc-codegen`.
std::unique_ptr<Backend>
createVectorComputeBackend(const TargetDescription &T,
                           const CodeGenOptions &Options);

} // namespace kernelcc

#endif
