#ifndef KERNELCC_PASSES_MEMORY_FLATOBJECTS_H
#define KERNELCC_PASSES_MEMORY_FLATOBJECTS_H

#include "llvm/IR/Value.h"

namespace kernelcc {

/// Redeclares an alloca or a defined variable as an array of \p Element with
/// the same bytes, and returns it; other objects are returned as they are. Only
/// an array of i32 can have an initialiser. A private variable moves to
/// constant or global memory. The caller replaces a variable by the new one.
llvm::Value *flattenObject(llvm::Value &Object, llvm::Type *Element);

} // namespace kernelcc

#endif
