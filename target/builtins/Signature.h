#ifndef KERNELCC_TARGET_BUILTINS_SIGNATURE_H
#define KERNELCC_TARGET_BUILTINS_SIGNATURE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Function.h"
#include <string>

namespace kernelcc::builtins {

/// What OpenCL C says about a type and LLVM's own types leave out.
struct SourceType {
  /// The number or vector of numbers, or for a pointer the one that it points
  /// to. Null for any other type.
  llvm::Type *Data = nullptr;
  bool IsSigned = false;
};

/// Removes a type name such as "uchar4" from the front of \p Text.
SourceType consumeTypeName(llvm::StringRef &Text, llvm::LLVMContext &Context);

/// A function's name and parameters, read from its mangled name.
struct Signature {
  explicit Signature(const llvm::Function &F);

  std::string Name;
  /// One for each of the function's parameters.
  llvm::SmallVector<SourceType, 4> Parameters;
};

} // namespace kernelcc::builtins

#endif
