//===----------------------------------------------------------------------===//
// Where each pointer of a function may point. An object is a pointer argument,
// a global variable or an alloca. Pointers are followed through GEPs, address
// space casts, phis, selects, freezes and the lanes of vectors; one that comes
// from memory, a call or an integer is unknown. PointerOffsets.h builds the
// matching offsets.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_POINTERORIGINS_H
#define KERNELCC_PASSES_MEMORY_POINTERORIGINS_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Alignment.h"

namespace kernelcc {

/// What is known of a byte offset: its remainder by a power of two.
struct KnownOffset {
  llvm::Align Modulus;
  uint64_t Remainder = 0;

  static KnownOffset exactly(int64_t Bytes);
  /// The offset itself, if all of it is known.
  std::optional<int64_t> exactBytes() const;
  /// The same with a modulus that a 32-bit integer can hold.
  KnownOffset coarse() const;
  KnownOffset operator+(int64_t Bytes) const;
  /// What holds of both this and \p Other.
  KnownOffset merge(KnownOffset Other) const;
  /// This, or what an access promises by its alignment if that says more.
  KnownOffset assuming(llvm::Align Promised) const;
  llvm::Align alignment() const {
    return llvm::commonAlignment(coarse().Modulus, Remainder);
  }
};

/// What one pointer may be. Nothing is possible for an undefined pointer.
struct Origin {
  /// In the order of PointerOrigins::objects().
  llvm::SmallVector<llvm::Value *, 2> Objects;
  /// Whether it may derive from the null constant. An argument that the host
  /// may leave null doesn't count.
  bool MayBeNull = false;
  /// Whether it may also be null or point to any object that escapes, those of
  /// other functions included.
  bool MayBeUnknown = false;
  /// Its distance from the start of whichever object it points to.
  KnownOffset Offset = KnownOffset::exactly(0);

  /// The one object that an access through the pointer can reach, or null.
  llvm::Value *soleObject() const {
    return Objects.size() == 1 && !MayBeUnknown ? Objects.front() : nullptr;
  }
  bool isUndefined() const {
    return Objects.empty() && !MayBeNull && !MayBeUnknown;
  }
};

class PointerOrigins {
public:
  explicit PointerOrigins(llvm::Function &F);

  /// \p Pointer is a pointer or a vector of them, whose lanes are taken
  /// together. One made since the analysis ran is unknown.
  const Origin &of(const llvm::Value *Pointer) const;

  /// The objects that the function names: arguments, then in order of use.
  llvm::ArrayRef<llvm::Value *> objects() const { return Objects; }

  /// Whether the function or an initialiser lets the object's address reach
  /// memory, an integer, an aggregate or another function. Comparing it, and
  /// subtracting two pointers into it, don't count.
  bool escapes(const llvm::Value *Object) const;

  const llvm::DataLayout &dataLayout() const { return DL; }

  /// The alignment that follows from the objects' own and the offset.
  llvm::Align alignment(const llvm::Value *Pointer) const;

  /// The operands that \p Pointer is computed from; none if it is an object,
  /// null, undefined or unknown.
  static llvm::SmallVector<llvm::Use *, 2> sources(llvm::Value *Pointer);

  /// Whether \p V is a ptrtoint that only serves to take differences of
  /// pointers into one object.
  bool isOnlySubtracted(const llvm::Value *V) const;

private:
  void add(llvm::Value *Pointer);
  bool absorb(const llvm::Use &Source);
  void propagate(llvm::ArrayRef<llvm::Instruction *> Reachable);
  bool letsEscape(const llvm::Use &U) const;

  const llvm::DataLayout &DL;
  std::vector<llvm::Value *> Objects;
  llvm::DenseMap<const llvm::Value *, unsigned> ObjectNumbers;
  llvm::DenseMap<const llvm::Value *, Origin> Origins;
  llvm::SmallPtrSet<const llvm::Value *, 8> Escaped;
  Origin Unknown;
};

class PointerOriginsAnalysis
    : public llvm::AnalysisInfoMixin<PointerOriginsAnalysis> {
public:
  using Result = PointerOrigins;
  Result run(llvm::Function &F, llvm::FunctionAnalysisManager &) {
    return PointerOrigins(F);
  }
  static llvm::AnalysisKey Key;
};

/// What a GEP adds to its base: `ConstantBytes + sum(Index * ScaleBytes)`.
struct GEPTerms {
  struct Term {
    llvm::Value *Index;
    int64_t ScaleBytes;
  };
  llvm::SmallVector<Term, 2> Terms;
  int64_t ConstantBytes = 0;

  GEPTerms(const llvm::GEPOperator &GEP, const llvm::DataLayout &DL);
};

/// Whether \p V is a pointer or a vector of them.
inline bool holdsPointers(const llvm::Value *V) {
  return V->getType()->isPtrOrPtrVectorTy();
}

inline unsigned addressSpaceOf(const llvm::Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}

/// The operand that is the address, or the vector of addresses, of a load,
/// store, atomic, gather or scatter; else null.
llvm::Use *addressOperand(llvm::Instruction &I);

/// Whether a pointer in \p PointerSpace can name \p Object.
bool canPointTo(unsigned PointerSpace, const llvm::Value &Object);

} // namespace kernelcc

#endif
