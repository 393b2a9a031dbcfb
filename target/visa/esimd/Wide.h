//===----------------------------------------------------------------------===//
// What ESIMD adds to the IR of Dialect.h. A work-item is a thread, so nothing
// diverges, and the lanes of an instruction are the elements of a vector.
// - The vector operations that isWide() takes stay whole. All others are split
//   into scalars as for OpenCL C, and are right but slow.
// - kcc.visa.load and kcc.visa.store move vectors of any length.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_VISA_ESIMD_WIDE_H
#define KERNELCC_TARGET_VISA_ESIMD_WIDE_H

#include "target/visa/legalize/Passes.h"

namespace kernelcc::visa {

/// The attribute of a kernel that has one work-item in each thread.
inline constexpr llvm::StringLiteral EsimdAttribute = "visa-esimd";
/// The attribute of a load or store primitive that gives its alignment.
inline constexpr llvm::StringLiteral AlignmentAttribute = "visa-alignment";

inline bool isEsimd(const llvm::Function &F) {
  return F.hasFnAttribute(EsimdAttribute);
}

/// Messages with an address for each lane. Each is a call of
/// `visa.wide.NAME.<types>` whose first operand is a pointer, until
/// visa-lower-pointers makes that the operands of kcc.visa.load. Then come
/// <N x i32> offsets, an <N x i1> mask, and what is listed here.
enum class WideMessage {
  /// The values of lanes that are off.
  Gather,
  /// The values.
  Scatter,
  /// The values, those expected, and an AtomicKind.
  Atomic,
};

/// Calls `NAME.<types>`, which it declares as one that returns.
llvm::CallInst *createOverloaded(llvm::IRBuilderBase &B, llvm::StringRef Name,
                                 llvm::Type *Result,
                                 llvm::ArrayRef<llvm::Value *> Operands);
llvm::CallInst *createWideMessage(llvm::IRBuilderBase &B, WideMessage Kind,
                                  llvm::Type *Result,
                                  llvm::ArrayRef<llvm::Value *> Operands);
std::optional<WideMessage> asWideMessage(const llvm::Value &V);

/// Whether each lane of the result depends on that lane of the operands alone.
bool isLaneWise(const llvm::Instruction &I);

/// Whether \p I is an operation on vectors that selection takes whole.
bool isWide(const llvm::Instruction &I, const TargetDescription &T);

/// Requires: prepare-esimd.
/// Ensures: the only built-ins left read or write registers at run-time
/// offsets. Reductions work on halves of their vectors.
void lowerEsimd(llvm::Function &F, const Settings &S);

/// Makes one built-in of the accesses at run-time indices that together read or
/// write a vector.
void joinElements(llvm::Function &F, const Settings &S);

/// Requires: what lowerEsimd ensures.
/// Ensures: no vector that is indexed at run time is too large for registers.
void storeLargeVectors(llvm::Function &F, const Settings &S);

} // namespace kernelcc::visa

#endif
