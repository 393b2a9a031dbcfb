#ifndef KERNELCC_PASSES_LEGALIZE_EXPANDINTRINSICS_H
#define KERNELCC_PASSES_LEGALIZE_EXPANDINTRINSICS_H

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassManager.h"
#include <functional>

namespace kernelcc {

/// Says whether a back end takes a call as it is.
using IntrinsicFilter = std::function<bool(const llvm::IntrinsicInst &)>;

bool expandIntrinsics(llvm::Function &F, const IntrinsicFilter &Keep);

/// Ensures: the calls that \p Keep refuses are plain IR, for the integer
/// intrinsics, vector reductions, hints (assume, lifetime, expect...), fabs,
/// copysign, fmuladd, minimum, maximum, is.fpclass and saturating conversions.
/// rint and nearbyint become roundeven, and bit counts of other widths become
/// 32-bit ones. Any other intrinsic stays, for the verifier to refuse.
/// Overflow checks may use integers of twice the width.
class ExpandIntrinsicsPass : public llvm::PassInfoMixin<ExpandIntrinsicsPass> {
public:
  explicit ExpandIntrinsicsPass(IntrinsicFilter Keep) : Keep(std::move(Keep)) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  IntrinsicFilter Keep;
};

} // namespace kernelcc

#endif
