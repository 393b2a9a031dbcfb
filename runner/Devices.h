// Listing the devices of an API, and choosing one.

#ifndef KERNELCC_RUNNER_DEVICES_H
#define KERNELCC_RUNNER_DEVICES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace kernelcc::runner {

struct DeviceSummary {
  std::string Name;
  /// The driver and its version.
  std::string Driver;
  bool IsGpu = false;
  /// Why it can't run the module, as in "takes no SPIR-V"; empty if it can.
  std::string Obstacle;
};

/// Wanted is a position in the list or part of a name. If it is empty, this
/// prefers the first GPU that can run the module.
llvm::Expected<size_t> chooseDevice(llvm::StringRef Api,
                                    llvm::ArrayRef<DeviceSummary> Devices,
                                    llvm::StringRef Wanted);

} // namespace kernelcc::runner

#endif
