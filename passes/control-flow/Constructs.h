//===----------------------------------------------------------------------===//
// Structured control flow as SPIR-V defines it, recorded in the IR. The
// terminators of a construct's header, merge block and continue target carry
// the same distinct metadata node, each under the name of its role.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_CONTROL_FLOW_CONSTRUCTS_H
#define KERNELCC_PASSES_CONTROL_FLOW_CONSTRUCTS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Function.h"

namespace kernelcc {

/// A selection, or a loop if it has a continue target.
struct Construct {
  llvm::BasicBlock *Merge = nullptr;
  llvm::BasicBlock *Continue = nullptr;
};

/// Constructs by their header.
using Constructs = llvm::MapVector<llvm::BasicBlock *, Construct>;

/// Requires that no block is the merge block or continue target of two.
void recordConstructs(const Constructs &All);
Constructs readConstructs(llvm::Function &F);

} // namespace kernelcc

#endif
