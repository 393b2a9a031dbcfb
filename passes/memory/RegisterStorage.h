#ifndef KERNELCC_PASSES_MEMORY_REGISTERSTORAGE_H
#define KERNELCC_PASSES_MEMORY_REGISTERSTORAGE_H

#include "passes/memory/ElementStorage.h"

namespace kernelcc {

/// The lengths of the vectors that \p Lanes lanes take on \p M. Of several, all
/// are powers of two and only the last may be shorter.
llvm::SmallVector<unsigned> vectorLengthsFor(uint64_t Lanes, const Machine &M);

/// An array as vectors, each in an alloca that is only loaded and stored whole
/// and so is ready for PromoteMemToReg.
class RegisterStorage : public ElementStorage {
public:
  /// Declares the vectors before \p Array.
  RegisterStorage(llvm::AllocaInst &Array, llvm::Type *Element,
                  const Machine &M);

  llvm::ArrayRef<llvm::AllocaInst *> vectors() const { return Vectors; }
  /// Makes the contents undefined, which ends their live range.
  void forget(llvm::IRBuilderBase &B);

private:
  llvm::Type *wholePiece(const AccessRest &Rest) const override;
  llvm::Value *read(llvm::IRBuilderBase &B, llvm::Type *Ty,
                    const ScaledOffset &At) override;
  void write(llvm::IRBuilderBase &B, llvm::Value *V,
             const ScaledOffset &At) override;

  /// Lanes of one vector.
  struct Region {
    unsigned Vector;
    int FirstLane;
  };
  std::optional<Region> fixedRegion(llvm::Type *Ty,
                                    const ScaledOffset &At) const;
  llvm::Value *readRegion(llvm::IRBuilderBase &B, llvm::Type *Ty, Region R);
  void writeRegion(llvm::IRBuilderBase &B, llvm::Value *V, Region R);
  llvm::Value *readAnywhere(llvm::IRBuilderBase &B, llvm::Value *Index);
  void writeAnywhere(llvm::IRBuilderBase &B, llvm::Value *V,
                     llvm::Value *Index);
  llvm::Value *load(llvm::IRBuilderBase &B, unsigned Vector);
  llvm::Value *liesIn(llvm::IRBuilderBase &B, llvm::Value *Index,
                      unsigned Vector);
  llvm::Value *laneIn(llvm::IRBuilderBase &B, llvm::Value *Index,
                      unsigned Vector);

  /// The machine, with no limit on the size of an access.
  Machine Regions;
  llvm::SmallVector<unsigned> Lengths;
  llvm::SmallVector<llvm::AllocaInst *> Vectors;
};

} // namespace kernelcc

#endif
