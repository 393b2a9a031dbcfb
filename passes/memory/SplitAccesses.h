//===----------------------------------------------------------------------===//
// Requires: nothing.
// Ensures: every load and store that isn't atomic has a type that the target's
// callback chose. Pieces keep their alignment and volatility, and the padding
// of aggregates is not touched. Accesses of opaque types are left alone.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_MEMORY_SPLITACCESSES_H
#define KERNELCC_PASSES_MEMORY_SPLITACCESSES_H

#include "passes/Machine.h"
#include "passes/memory/PointerOrigins.h"
#include "llvm/IR/IRBuilder.h"
#include <functional>

namespace kernelcc {

/// The type that a load, store or atomic moves.
llvm::Type *accessedType(const llvm::Instruction &Access);

/// The part of a scalar or vector that is still to be loaded or stored.
struct AccessRest {
  const llvm::Instruction &Access;
  /// The type of its lanes; always whole bytes.
  llvm::Type *Lane;
  uint64_t Bytes;
  llvm::Align Alignment;
};

/// Gives the type of the next piece: a scalar or vector of at most Rest.Bytes.
using PieceChooser = std::function<llvm::Type *(const AccessRest &Rest)>;

/// The widest piece of naturally aligned lanes that \p M can express, in the
/// access's own lane type where that is possible.
llvm::Type *widestPiece(const AccessRest &Rest, const Machine &M);

struct AccessPiece {
  llvm::Type *Ty;
  /// From the start of the access.
  uint64_t OffsetBytes;
};

/// Cuts up a load or store, of whose address \p Start is known.
llvm::SmallVector<AccessPiece> planPieces(const llvm::Instruction &Access,
                                          KnownOffset Start,
                                          const PieceChooser &Choose);

/// Loads one piece and returns it, or, given \p Stored, stores it.
using PieceEmitter = llvm::function_ref<llvm::Value *(
    llvm::IRBuilderBase &B, const AccessPiece &Piece, llvm::Value *Stored)>;

/// Replaces a load or store by what \p Emit makes of its pieces.
void replaceByPieces(llvm::Instruction &Access,
                     llvm::ArrayRef<AccessPiece> Pieces, PieceEmitter Emit);

/// Replaces a load or store by legal ones. False if it is legal as it is.
bool splitAccess(llvm::Instruction &Access, const PieceChooser &Choose);

class SplitAccessesPass : public llvm::PassInfoMixin<SplitAccessesPass> {
public:
  explicit SplitAccessesPass(PieceChooser Choose) : Choose(std::move(Choose)) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }

private:
  PieceChooser Choose;
};

} // namespace kernelcc

#endif
