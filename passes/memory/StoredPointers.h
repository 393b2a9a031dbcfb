#ifndef KERNELCC_PASSES_MEMORY_STOREDPOINTERS_H
#define KERNELCC_PASSES_MEMORY_STOREDPOINTERS_H

#include "llvm/IR/Module.h"

namespace kernelcc {

/// Makes memory and aggregates hold integers in place of pointers, with a
/// ptrtoint on the way in and an inttoptr on the way out. Constant expressions
/// in functions become instructions, so that none hides a pointer.
void storePointersAsIntegers(llvm::Module &M);

} // namespace kernelcc

#endif
