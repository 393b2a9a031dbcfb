//===----------------------------------------------------------------------===//
// Memory that can only be reached an element at a time: a Vulkan buffer or
// variable, or an array held in registers. An access of any type and alignment
// becomes whole elements, and parts cut from or merged into an element.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_ELEMENTSTORAGE_H
#define KERNELCC_PASSES_MEMORY_ELEMENTSTORAGE_H

#include "passes/memory/PointerOffsets.h"
#include "passes/memory/SplitAccesses.h"

namespace kernelcc {

/// A load, store or atomic, and where in its object it starts.
struct ObjectAccess {
  llvm::Instruction *Access;
  ScaledOffset Offset;
  KnownOffset Known;
};

/// Describes \p Access, taking its own alignment into account.
ObjectAccess locateAccess(llvm::Instruction &Access,
                          const PointerOrigins &Origins,
                          PointerOffsets &Offsets);

/// Some bytes of a scalar, at a place that may only be known at run time.
class BitField {
public:
  /// The \p Field at \p Offset, in the aligned word that holds it.
  BitField(llvm::IRBuilderBase &B, llvm::Align WordSize,
           const ScaledOffset &Offset, KnownOffset Known, llvm::Type *Field);

  llvm::Value *extract(llvm::IRBuilderBase &B, llvm::Value *Whole) const;
  llvm::Value *insert(llvm::IRBuilderBase &B, llvm::Value *Whole,
                      llvm::Value *Part) const;
  /// A word with \p Part in its place, and zeros around it.
  llvm::Value *inPlace(llvm::IRBuilderBase &B, llvm::Value *Part) const;
  /// A word of ones around the field.
  llvm::Value *otherBits(llvm::IRBuilderBase &B) const;

private:
  llvm::IntegerType *Word, *Bits;
  llvm::Type *Field;
  llvm::Value *Shift;
};

class ElementStorage {
public:
  ElementStorage(llvm::Type *Element, const llvm::DataLayout &DL)
      : Element(Element), ElementSize(DL.getTypeStoreSize(Element)), DL(DL) {}
  virtual ~ElementStorage() = default;

  /// Replaces a plain load or store.
  void rewrite(const ObjectAccess &A);

protected:
  /// The type of the next piece, if read() and write() can take it as it is.
  /// It has an element's size or more, or is one that offers() accepts.
  virtual llvm::Type *wholePiece(const AccessRest &Rest) const;
  virtual bool offers(llvm::Type *Narrow) const { return false; }

  virtual llvm::Value *read(llvm::IRBuilderBase &B, llvm::Type *Ty,
                            const ScaledOffset &At) = 0;
  virtual void write(llvm::IRBuilderBase &B, llvm::Value *V,
                     const ScaledOffset &At) = 0;
  /// Stores \p Part inside the element that holds the byte \p At.
  virtual void writePart(llvm::IRBuilderBase &B, llvm::Value *Part,
                         const ScaledOffset &At, KnownOffset Known);

  llvm::Type *Element;
  llvm::Align ElementSize;
  const llvm::DataLayout &DL;

private:
  llvm::Type *nextPiece(const AccessRest &Rest) const;
  llvm::Value *readPart(llvm::IRBuilderBase &B, llvm::Type *Ty,
                        const ScaledOffset &At, KnownOffset Known);
};

} // namespace kernelcc

#endif
