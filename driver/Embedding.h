//===----------------------------------------------------------------------===//
// The C and C++ header that --embed writes; docs/build-systems.md describes it.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_EMBEDDING_H
#define KERNELCC_DRIVER_EMBEDDING_H

#include "llvm/Support/JSON.h"

namespace kernelcc {

/// Every name in the header starts with the stem of \p Path. Fails if two
/// things would get the same name.
llvm::Expected<std::string> makeHeader(llvm::StringRef Path,
                                       llvm::StringRef Module,
                                       const llvm::json::Object &Reflection);

} // namespace kernelcc

#endif
