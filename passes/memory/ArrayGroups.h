#ifndef KERNELCC_PASSES_MEMORY_ARRAYGROUPS_H
#define KERNELCC_PASSES_MEMORY_ARRAYGROUPS_H

#include "passes/memory/PointerOrigins.h"
#include "llvm/IR/Instructions.h"

namespace kernelcc {

/// Allocas that a pointer may choose between, or whose pointers are compared.
/// They move to registers together, laid end to end.
struct ArrayGroup {
  llvm::SmallVector<llvm::AllocaInst *, 1> Arrays;
  /// Where each array starts, and where the last ends.
  llvm::SmallVector<uint64_t, 1> StartBytes;
  uint64_t Bytes = 0;
  /// Each use of a pointer into the group that makes no new pointer.
  llvm::SmallVector<llvm::Use *> Uses;
  /// Why the group has to stay in memory, if it does.
  const char *Obstacle = nullptr;
};

/// The groups of \p F, in the order of their first allocas.
std::vector<ArrayGroup> findArrayGroups(llvm::Function &F,
                                        const PointerOrigins &Origins);

/// Turns `inttoptr(ptrtoint(p) + x)`, splats included, into a GEP wherever p
/// points into an alloca. Says whether it found any.
bool recoverPrivateAddressing(llvm::Function &F);

} // namespace kernelcc

#endif
