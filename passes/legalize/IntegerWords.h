//===----------------------------------------------------------------------===//
// The second half of legalize-integers: each integer as words of a legal width.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_LEGALIZE_INTEGERWORDS_H
#define KERNELCC_PASSES_LEGALIZE_INTEGERWORDS_H

#include "llvm/IR/Function.h"

namespace kernelcc {

struct LegalWidths {
  llvm::ArrayRef<unsigned> Bits; ///< Ascending.

  unsigned widest() const { return Bits.back(); }
  /// Whether \p Ty is an integer, or a vector of integers, of another width.
  bool refuses(const llvm::Type *Ty) const {
    return Ty->isIntOrIntVectorTy() && !Ty->isIntOrIntVectorTy(1) &&
           !llvm::is_contained(Bits, Ty->getScalarSizeInBits());
  }
  bool needsWords(const llvm::Type *Ty) const {
    return Ty->isIntegerTy() && Ty->getIntegerBitWidth() > widest();
  }
};

/// Requires: no unreachable block; illegal integers are scalars, and are not in
/// bitcasts or constant expressions, nor wide ones in divisions, switches or
/// float conversions.
void splitIntoWords(llvm::Function &F, LegalWidths Legal);

} // namespace kernelcc

#endif
