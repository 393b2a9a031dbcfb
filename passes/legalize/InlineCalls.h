#ifndef KERNELCC_PASSES_LEGALIZE_INLINECALLS_H
#define KERNELCC_PASSES_LEGALIZE_INLINECALLS_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

struct InlineOptions {
  /// Inline every call.
  bool All = false;
  /// Keep only functions that compute a value from values: no pointer, image
  /// or struct in the signature, and no memory but constants and their own.
  bool KeepOnlyPure = false;
  /// Keep no function that passes a vector of three lanes.
  bool NoTriples = false;
  /// Inline only what the options above demand, as at -O0.
  bool Minimal = false;
  /// A function stays if inlining it would add more instructions than this.
  unsigned MaxGrowth = 20000;
  /// The integers, besides i1, that count as values for `KeepOnlyPure`.
  std::vector<unsigned> IntegerWidths = {8, 16, 32, 64};
};

/// Requires: no recursion.
/// Ensures: each function is inlined everywhere and erased, or nowhere. Copies
/// are made from the callers down, so the work is linear in the result. A
/// result past limits::Instructions is an error.
class InlineCallsPass : public llvm::PassInfoMixin<InlineCallsPass> {
public:
  explicit InlineCallsPass(InlineOptions Options) : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);

private:
  InlineOptions Options;
};

} // namespace kernelcc

#endif
