//===----------------------------------------------------------------------===//
// Reads any byte range of any first-class values as a value of any other type,
// with the result that storing and loading would give on a little-endian
// machine. Bytes that nothing was placed on are zero.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_REPACK_H
#define KERNELCC_PASSES_MEMORY_REPACK_H

#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

/// Calls \p Visit for each scalar or vector inside \p Ty, in memory order, with
/// its offset and the indices that extractvalue takes to reach it.
void forEachLeaf(const llvm::DataLayout &DL, llvm::Type *Ty,
                 llvm::function_ref<void(llvm::Type *Leaf, uint64_t OffsetBytes,
                                         llvm::ArrayRef<unsigned> Path)>
                     Visit);

/// The type of a leaf's lanes in memory. A leaf whose lanes aren't whole bytes
/// counts as one integer.
llvm::Type *laneInMemory(const llvm::DataLayout &DL, llvm::Type *Leaf);

/// Values laid out as if in memory.
class ByteImage {
public:
  ByteImage(llvm::IRBuilderBase &B, const llvm::DataLayout &DL)
      : B(B), DL(DL) {}

  /// Lays \p V over whatever is there.
  void place(llvm::Value *V, uint64_t OffsetBytes);
  llvm::Value *read(llvm::Type *Ty, uint64_t OffsetBytes);

private:
  struct Leaf {
    llvm::Value *V;
    uint64_t OffsetBytes;
  };

  const Leaf *leafAt(uint64_t OffsetBytes) const;
  const Leaf *soleLeaf(uint64_t OffsetBytes, uint64_t Bytes) const;
  llvm::Value *readLeaf(llvm::Type *Ty, uint64_t OffsetBytes);
  llvm::Value *readFromOneLeaf(llvm::Type *Ty, uint64_t OffsetBytes);
  llvm::Value *readInteger(llvm::IntegerType *Ty, uint64_t OffsetBytes);
  Leaf integerAt(uint64_t OffsetBytes);

  llvm::IRBuilderBase &B;
  const llvm::DataLayout &DL;
  llvm::SmallVector<Leaf> Leaves;
  /// For each byte, its index in Leaves, or -1.
  llvm::SmallVector<int, 64> Owners;
};

/// The bytes of \p V from \p OffsetBytes on, as a \p Ty.
llvm::Value *repack(llvm::IRBuilderBase &B, const llvm::DataLayout &DL,
                    llvm::Value *V, llvm::Type *Ty, uint64_t OffsetBytes = 0);

} // namespace kernelcc

#endif
