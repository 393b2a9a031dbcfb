#ifndef KERNELCC_TARGET_VISA_VISABACKEND_H
#define KERNELCC_TARGET_VISA_VISABACKEND_H

#include "target/Backend.h"

namespace kernelcc {

/// vISA for Intel GPUs, and what Intel's finalizer makes of it.
std::unique_ptr<Backend> createVisaBackend(const TargetDescription &T,
                                           const CodeGenOptions &Options);

} // namespace kernelcc

#endif
