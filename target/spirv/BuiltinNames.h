#ifndef KERNELCC_TARGET_SPIRV_BUILTINNAMES_H
#define KERNELCC_TARGET_SPIRV_BUILTINNAMES_H

#include "llvm/IR/Module.h"

namespace kernelcc {

inline bool isBuiltin(const llvm::Function &F,
                      llvm::ArrayRef<llvm::StringRef> NameParts) {
  return F.isDeclaration() && any_of(NameParts, [&](llvm::StringRef Part) {
           return F.getName().contains(Part);
         });
}

/// Whether the work-items of a group may ever wait for each other.
inline bool hasBarriers(const llvm::Module &M) {
  return any_of(M, [](const llvm::Function &F) {
    return isBuiltin(F, {"barrier", "work_group", "wait_group"});
  });
}

} // namespace kernelcc

#endif
