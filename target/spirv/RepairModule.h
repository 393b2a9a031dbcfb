#ifndef KERNELCC_TARGET_SPIRV_REPAIRDEBUGINFO_H
#define KERNELCC_TARGET_SPIRV_REPAIRDEBUGINFO_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace kernelcc {

/// Where a function has no declaration or returns nothing, the translator
/// writes DebugInfoNone, which the specification doesn't allow. Returns the
/// module with the operand left out, or with the void type.
std::string repairDebugInfo(llvm::StringRef Module);

} // namespace kernelcc

#endif
