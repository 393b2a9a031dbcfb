#ifndef KERNELCC_TARGET_VISA_SELECT_INTERFACE_H
#define KERNELCC_TARGET_VISA_SELECT_INTERFACE_H

#include "target/Target.h"
#include "target/visa/legalize/Dialect.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace kernelcc::visa {

/// One entry of the data that all of a launch's threads get.
struct PayloadField {
  unsigned OffsetBytes = 0, Bytes = 0, AlignBytes = 0;
};

/// What a kernel and its host agree on, at any SIMD width.
struct KernelInterface {
  KernelInterface(llvm::Function &Kernel, const TargetDescription &T);

  llvm::Function *Kernel;
  /// The kernel, then the functions that it reaches.
  std::vector<llvm::Function *> Routines;

  /// By kind and argument, which is also the order of their offsets.
  std::map<std::pair<InputKind, unsigned>, PayloadField> Payload;
  /// The argument in each slot of the binding table.
  llvm::SetVector<unsigned> Bindings;
  /// Each sampler: the number of an argument, or else a literal's mask.
  llvm::SetVector<std::pair<unsigned, unsigned>> Samplers;
  static constexpr unsigned Literal = ~0u;

  /// Where each alloca is in one work-item's share of scratch memory.
  llvm::DenseMap<const llvm::Value *, unsigned> PrivateOffsets;
  uint64_t PrivateBytes = 0;
  unsigned LocalBytes = 0;

  bool HasBarrier = false, HasGlobalAtomics = false, HasDpas = false,
       HasBlock2D = false, HasImageFence = false;
  unsigned LocalIdDimensions = 1;
  /// 0 unless the source asks for a sub-group size.
  unsigned RequiredSimdWidth = 0;

  /// The size of the local ids that a thread gets: a vector for each dimension.
  unsigned localIdBytes(unsigned SimdWidth, unsigned RegisterBytes) const {
    return LocalIdDimensions * llvm::alignTo(2 * SimdWidth, RegisterBytes);
  }
  unsigned bindingOf(unsigned Argument) const;
  unsigned samplerIndex(const llvm::Value *Sampler) const;

private:
  void noteCall(const llvm::CallInst &Call, Primitive P);
  void noteInput(InputKind Kind, unsigned Argument);
  void layOutPayload(unsigned RegisterBytes);
};

} // namespace kernelcc::visa

#endif
