#ifndef KERNELCC_PASSES_LEGALIZE_LEGALIZEINTEGERS_H
#define KERNELCC_PASSES_LEGALIZE_LEGALIZEINTEGERS_H

#include "passes/legalize/ExpandIntrinsics.h"
#include <vector>

namespace kernelcc {

/// Ensures: integers are computed only in i1 and the given widths, which
/// include 32. A narrower or odd one is held in the next width up, and a wider
/// one in several words of the widest. An i1 is only ever a condition: no
/// arithmetic, load, store or bitcast uses one.
///
/// Signatures and memory keep their types. So a value of another width remains
/// as an argument, a call's operand or result, a member of an aggregate, an
/// atomic, a load or store of 8 or 16 bits, or a pointer's integer or index. It
/// meets the rest by a zext or trunc, or if wide by a bitcast to a vector of
/// words. Other wide loads and stores are of such vectors.
///
/// Products in 32-bit words use Primitive::MulHighUnsigned, and wide division
/// is a loop. Intrinsics are expanded unless they are legal and \p Keep takes
/// them. Vectors of other lengths than \p VectorLengths, if any are given, are
/// scalarised.
class LegalizeIntegersPass : public llvm::PassInfoMixin<LegalizeIntegersPass> {
public:
  explicit LegalizeIntegersPass(
      std::vector<unsigned> Widths,
      IntrinsicFilter Keep = [](const llvm::IntrinsicInst &) { return true; },
      std::vector<unsigned> VectorLengths = {})
      : Widths(std::move(Widths)), VectorLengths(std::move(VectorLengths)),
        Keep(std::move(Keep)) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  static bool isRequired() { return true; }

private:
  std::vector<unsigned> Widths, VectorLengths;
  IntrinsicFilter Keep;
};

} // namespace kernelcc

#endif
