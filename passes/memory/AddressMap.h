//===----------------------------------------------------------------------===//
// The made-up addresses that pointers have when the device gives them none.
// Only objects whose address escapes take up room. Those of known size come
// first, and arguments share the rest equally:
//
//   null | variables of the module | allocas, byval | argument | argument ...
//
// Each start is aligned at least as much as any OpenCL type, so the low bits of
// an address are true.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_ADDRESSMAP_H
#define KERNELCC_PASSES_MEMORY_ADDRESSMAP_H

#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

/// Empty for a buffer argument, or for an alloca whose size isn't constant.
std::optional<uint64_t> objectBytes(const llvm::Value &Object,
                                    const llvm::DataLayout &DL);

/// Whether the host left \p Object null; no value if it can't.
llvm::Value *isLeftNull(llvm::IRBuilderBase &B, llvm::Value *Object);

class AddressMap {
public:
  explicit AddressMap(const llvm::Module &M);

  /// Gives addresses to \p Objects. Those of unknown size use up all that are
  /// left. Reports an error if there are too few.
  void place(llvm::ArrayRef<llvm::Value *> Objects);

  /// The object's address, if it has one; else an odd number of its own. Never
  /// 0, which is the tag of null.
  llvm::Constant *tag(llvm::Value *Object);

  /// The objects with an address that a pointer in \p Space can name.
  llvm::SmallVector<llvm::Value *> placedIn(unsigned Space) const;

  /// The tag of the object that \p Address lies in, or 0.
  llvm::Value *decode(llvm::IRBuilderBase &B, llvm::Value *Address,
                      unsigned Space) const;

  /// \p C with the address as a number wherever it names a placed variable.
  llvm::Constant *relocate(llvm::Constant *C);

  llvm::IntegerType *addressType() const { return AddressType; }

private:
  struct Slot {
    llvm::Value *Object;
    /// Somewhat before Start: programs do form `array - 1`.
    uint64_t Lowest;
    uint64_t Start;
  };

  void addSlot(llvm::Value *Object, uint64_t MarginBytes, uint64_t Bytes);

  const llvm::DataLayout &DL;
  llvm::IntegerType *AddressType;
  uint64_t NextAddress;
  llvm::SmallVector<Slot> Slots;
  llvm::DenseMap<const llvm::Value *, uint64_t> Tags;
};

} // namespace kernelcc

#endif
