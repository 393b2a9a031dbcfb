#ifndef KERNELCC_TARGET_SPIRV_REPAIRMODULE_H
#define KERNELCC_TARGET_SPIRV_REPAIRMODULE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace kernelcc {

/// Corrects what the translator writes against the specification, whatever IR
/// it is given: DebugInfoNone for a function's declaration or return type, and
/// in an initialiser that holds addresses, OpConstantComposite and byte offsets
/// from pointers to other types.
std::string repairModule(llvm::StringRef Module);

} // namespace kernelcc

#endif
