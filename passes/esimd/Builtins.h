//===----------------------------------------------------------------------===//
// The built-ins that the ESIMD headers call. Their signatures and meanings are
// in frontend-hooks/include/sycl/detail/builtins.hpp.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_ESIMD_BUILTINS_H
#define KERNELCC_PASSES_ESIMD_BUILTINS_H

#include "llvm/IR/Instructions.h"
#include <optional>

namespace kernelcc {

enum class EsimdBuiltin {
  GlobalId,
  LocalId,
  GroupId,
  GlobalSize,
  LocalSize,
  NumGroups,
  Barrier,
  Fence,
  SlmInit,
  ReadRegion,
  WriteRegion,
  ReadIndexed,
  WriteIndexed,
  BlockLoad,
  BlockStore,
  Gather,
  Scatter,
  Atomic,
  Math,
  Dpas,
  Load2D,
  Store2D,
};

/// The last operand of __kcc_atomic.
enum class EsimdAtomic {
  Add,
  Sub,
  SMin,
  SMax,
  UMin,
  UMax,
  And,
  Or,
  Xor,
  Exchange,
  CompareExchange,
  FAdd,
  FMin,
  FMax,
};

/// The last operand of __kcc_math.
enum class EsimdMath {
  Inv,
  Sqrt,
  Rsqrt,
  Exp2,
  Log2,
  Sin,
  Cos,
  Floor,
  Ceil,
  Trunc,
  RoundEven,
};

/// The built-in that \p V calls or declares, if any.
std::optional<EsimdBuiltin> asEsimdBuiltin(const llvm::Value &V);

/// The calls of built-ins in \p F, in order.
llvm::SmallVector<llvm::CallInst *> esimdCalls(llvm::Function &F);

void eraseUnusedEsimdBuiltins(llvm::Module &M);

/// Whether operand 0 names memory: a pointer, or an integer for local memory.
bool accessesMemory(EsimdBuiltin Builtin);

/// The AddressSpace that such a call accesses. GenericSpace is global or
/// private memory, where preparation could not tell which.
unsigned accessedSpace(const llvm::CallInst &Call);

/// The most that \p Kernel asks of __kcc_slm_init, or 0.
unsigned localMemoryBytes(llvm::Function &Kernel);

/// Passes then count a value's registers once, not for each of many lanes.
void requireOneWorkItemPerThread(llvm::Function &Kernel);

inline unsigned laneCount(const llvm::Value *Vector) {
  return llvm::cast<llvm::FixedVectorType>(Vector->getType())->getNumElements();
}

} // namespace kernelcc

#endif
