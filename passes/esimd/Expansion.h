//===----------------------------------------------------------------------===//
// What the files behind Expand.h share.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_ESIMD_EXPANSION_H
#define KERNELCC_PASSES_ESIMD_EXPANSION_H

#include "llvm/IR/IRBuilder.h"

namespace kernelcc::esimd {

/// A vector whose lanes are read and written by number.
class LaneArray {
public:
  /// With \p InMemory it is an alloca, which suits numbers that are only known
  /// at run time, and may be written under a branch or in a loop.
  LaneArray(llvm::IRBuilderBase &B, llvm::Value *Initial, bool InMemory);

  llvm::Value *get(llvm::Value *Lane) const;
  void set(llvm::Value *Lane, llvm::Value *Element);
  llvm::Value *whole() const;
  /// \p Count lanes from \p First on, of an array in memory.
  llvm::Value *slice(llvm::Value *First, unsigned Count) const;

private:
  llvm::Value *address(llvm::Value *Lane) const;

  llvm::IRBuilderBase &B;
  llvm::Value *Vector;
  llvm::Type *ElementTy;
  llvm::AllocaInst *Memory = nullptr;
};

/// Emits a loop that is never unrolled, whose body gets an i32 from 0 up to
/// \p Count, which is not 0.
void emitLoop(llvm::IRBuilderBase &B, unsigned Count,
              llvm::function_ref<void(llvm::Value *)> Body);

/// Emits \p Body under \p Condition. Returns its result or \p Otherwise; both
/// may be null.
llvm::Value *emitIf(llvm::IRBuilderBase &B, llvm::Value *Condition,
                    llvm::Value *Otherwise,
                    llvm::function_ref<llvm::Value *()> Body);

/// The address that is an unsigned number of bytes past \p Base.
llvm::Value *addBytes(llvm::IRBuilderBase &B, llvm::Value *Base,
                      llvm::Value *Bytes);

inline llvm::Align naturalAlignment(llvm::Type *Ty) {
  return llvm::Align(Ty->getScalarSizeInBits() / 8);
}

// Each returns the result of its built-in, if there is one.
llvm::Value *expandReadRegion(llvm::IRBuilderBase &B, llvm::CallInst &Call);
llvm::Value *expandWriteRegion(llvm::IRBuilderBase &B, llvm::CallInst &Call);
llvm::Value *expandReadIndexed(llvm::IRBuilderBase &B, llvm::CallInst &Call);
llvm::Value *expandWriteIndexed(llvm::IRBuilderBase &B, llvm::CallInst &Call);
llvm::Value *expandDpas(llvm::IRBuilderBase &B, llvm::CallInst &Call);
/// Any built-in that accesses memory, which starts at the pointer \p Base.
llvm::Value *expandAccess(llvm::IRBuilderBase &B, llvm::CallInst &Call,
                          llvm::Value *Base);

} // namespace kernelcc::esimd

#endif
