//===----------------------------------------------------------------------===//
// Rewrites every access in a type that its object offers.
//
// Requires: what lower-pointer-phis ensures.
// Ensures: each load, store and atomic of type T has an address of its own,
// `getelementptr T, ptr OBJECT, i32 INDEX`. T is a scalar or has 2 or 4 lanes,
// whose width is one of Machine::IntegerWidths. By the kind of OBJECT:
// - A global or constant argument or variable may be viewed as several types,
//   each with lanes of one of Machine::StorageWidths. Such a variable, if it is
//   defined, is an [N x i32] that holds plain data or zeroinitializer.
// - An alloca or local variable is an [N x T], and all accesses to it, or to a
//   local argument, have one T. Allocas are in the entry block.
// - A byval argument is only loaded from, as i32 and at constant indices.
// Atomics are on i32 or i64, and not on private memory. Stores narrower than
// shared memory allows are an atomic `and` and an atomic `or`. No variable is
// left in the private address space.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_LEGALIZEPOINTERCASTS_H
#define KERNELCC_PASSES_MEMORY_LEGALIZEPOINTERCASTS_H

#include "passes/Machine.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

class LegalizePointerCastsPass
    : public llvm::PassInfoMixin<LegalizePointerCastsPass> {
public:
  explicit LegalizePointerCastsPass(Machine Hardware)
      : Hardware(std::move(Hardware)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  Machine Hardware;
};

} // namespace kernelcc

#endif
