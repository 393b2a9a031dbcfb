//===----------------------------------------------------------------------===//
// The passes that bring IR to the form of Dialect.h, in the order in which they
// run. Each is a function; VisaBackend.cpp gives it its name as a pass.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_VISA_LEGALIZE_PASSES_H
#define KERNELCC_TARGET_VISA_LEGALIZE_PASSES_H

#include "passes/memory/SplitAccesses.h"
#include "target/Backend.h"
#include "target/visa/legalize/Dialect.h"
#include "llvm/IR/IntrinsicInst.h"

namespace kernelcc::visa {

struct Settings {
  const TargetDescription &T;
  const CodeGenOptions &Options;
};

/// Ensures: a kernel copies each struct that it takes by value to a private
/// variable, which the optimiser can then take apart.
void copyStructArguments(llvm::Function &F, const Settings &S);

/// Ensures: each call of printf appends a record to the driver's buffer.
void lowerPrintf(llvm::Function &F, const Settings &S);

/// Requires: no function but a kernel takes an image or sampler.
/// Ensures: what a kernel learns from its launch and its arguments, pointers
/// aside, it reads with kcc.visa.input.
void lowerInputs(llvm::Function &F, const Settings &S);

/// Ensures: there is no memory intrinsic and no access through a generic
/// pointer. Atomics are those that messages have, on 32 or 64 bits.
void expandAccesses(llvm::Function &F, const Settings &S);

/// The next piece of a load or store that one message can move.
llvm::Type *messagePiece(const AccessRest &Rest, const TargetDescription &T);

/// Whether instruction selection has something for this call.
bool isNative(const llvm::IntrinsicInst &Call, const TargetDescription &T);

/// Ensures: no value is an aggregate but the result of a `cmpxchg`, and the
/// vectors are those of Dialect.h or are loaded and stored.
void scalarize(llvm::Function &F, const Settings &S);

/// Requires: what the passes above ensure, and accesses in messagePieces.
/// Ensures: pointers are integers, and accesses are primitives.
void lowerPointers(llvm::Function &F, const Settings &S);

/// Requires: scalars of legal widths.
/// Ensures: the target has an instruction for each division, square root,
/// rounding and conversion.
void expandArithmetic(llvm::Function &F, const Settings &S);

/// Requires: no switch.
/// Ensures: one block at most has no successor, and it returns. No phi has only
/// one value.
void unifyExits(llvm::Function &F, const Settings &S);

/// Moves uniform work out of the blocks where fused threads make it costly.
void hoistUniformValues(llvm::Function &F, const Settings &S);

/// Makes one load of 8 or 16 dwords of neighbouring ones that are uniform.
void mergeUniformLoads(llvm::Function &F, const Settings &S);

/// Reports whatever is not in the form of Dialect.h, or beyond the target.
void verify(llvm::Function &F, const Settings &S);

// Questions that several of the passes ask.

/// The address of a load, store, atomic or block access; otherwise null.
llvm::Use *pointerUse(llvm::Instruction &I);
/// Whether registers can hold such elements as the rows of a variable.
bool makesRows(llvm::Type *Ty, const TargetDescription &T);
/// The message that does \p Update, if any.
std::optional<AtomicKind> atomicKindOf(const llvm::AtomicRMWInst &Update);
/// The argument whose binding-table slot a pointer can go through, if any.
llvm::Argument *boundBuffer(const Origin &From, const Settings &S);

} // namespace kernelcc::visa

#endif
