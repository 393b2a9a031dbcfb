//===----------------------------------------------------------------------===//
// Builds, on demand, the integers that stand for a pointer. New instructions go
// beside the pointer's definition, so they dominate whatever it dominates; a
// pointer phi gets an integer phi. The pointers themselves are left alone.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_POINTEROFFSETS_H
#define KERNELCC_PASSES_MEMORY_POINTEROFFSETS_H

#include "passes/memory/PointerOrigins.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ValueHandle.h"
#include <functional>

namespace kernelcc {

/// `Index * ScaleBytes + ConstantBytes`, signed. The factor is kept apart so
/// that dividing by an element's size usually costs nothing.
struct ScaledOffset {
  /// An integer, or a vector for a vector of pointers. Zero if the scale is.
  llvm::WeakTrackingVH Index;
  int64_t ScaleBytes = 0;
  int64_t ConstantBytes = 0;

  /// Takes \p Bytes as it is, whether constant or not.
  static ScaledOffset ofBytes(llvm::Value *Bytes);
  ScaledOffset operator+(int64_t Bytes) const {
    return {Index, ScaleBytes, ConstantBytes + Bytes};
  }
  /// The offset divided by \p Unit, rounded down.
  llvm::Value *inUnits(llvm::IRBuilderBase &B, llvm::Align Unit) const;
  llvm::Value *inBytes(llvm::IRBuilderBase &B) const {
    return inUnits(B, llvm::Align(1));
  }
};

/// Gives the integer for an object, or for a null or unknown pointer. The
/// builder stands just after the pointer's definition.
using RootValue =
    std::function<llvm::Value *(llvm::IRBuilderBase &, llvm::Value *Root)>;

/// One integer for each pointer, carried from the roots along casts, phis,
/// selects and vector lanes.
class PointerMirror {
public:
  ScaledOffset of(llvm::Value *Pointer);

protected:
  PointerMirror(const PointerOrigins &Origins, llvm::IntegerType *Ty,
                RootValue Root, bool AddsGEPs)
      : Origins(Origins), Ty(Ty), Root(std::move(Root)), AddsGEPs(AddsGEPs) {}

private:
  void resolve(llvm::Value *Pointer);
  llvm::SmallVector<llvm::Use *, 2> needs(llvm::Value *Pointer) const;
  ScaledOffset build(llvm::Value *Pointer);
  bool isForegone(const Origin &From) const;
  ScaledOffset buildRoot(llvm::Value *Pointer);
  ScaledOffset buildGEP(llvm::IRBuilderBase &B, llvm::GEPOperator &GEP);
  ScaledOffset buildMerge(llvm::IRBuilderBase &B, llvm::Instruction &Merge);
  llvm::Value *asOperandOf(llvm::IRBuilderBase &B, const llvm::Use &Source);
  KnownOffset knownOffset(llvm::Value *Pointer) const;
  llvm::Type *typeFor(const llvm::Value *Pointer) const;
  void completePhi(llvm::PHINode &Phi);

  const PointerOrigins &Origins;
  llvm::IntegerType *Ty;
  RootValue Root;
  bool AddsGEPs;
  llvm::DenseMap<llvm::Value *, ScaledOffset> Built;
  llvm::SmallVector<llvm::PHINode *> OpenPhis;
};

/// Each pointer's signed distance from the start of its object, as \p Ty.
class PointerOffsets : public PointerMirror {
public:
  /// Objects are at 0. So are null and unknown pointers, unless \p Root says
  /// otherwise; null must be at a multiple of 2^30.
  PointerOffsets(const PointerOrigins &Origins, llvm::IntegerType *Ty,
                 RootValue Root = nullptr)
      : PointerMirror(Origins, Ty, std::move(Root), /*AddsGEPs=*/true) {}

  llvm::Value *bytes(llvm::IRBuilderBase &B, llvm::Value *Pointer) {
    return of(Pointer).inBytes(B);
  }
};

/// Tells at run time which root a pointer came from, by the tag of that root.
class PointerTags : public PointerMirror {
public:
  PointerTags(const PointerOrigins &Origins, llvm::IntegerType *Ty,
              RootValue Tag)
      : PointerMirror(Origins, Ty, std::move(Tag), /*AddsGEPs=*/false) {}

  llvm::Value *tag(llvm::IRBuilderBase &B, llvm::Value *Pointer) {
    return of(Pointer).inBytes(B);
  }
};

} // namespace kernelcc

#endif
