//===----------------------------------------------------------------------===//
// vectorize-slp: turns like operations on neighbouring elements into vector
// ones, within each block.
//
// Requires: nothing.
// Ensures: new vectors have a length that the machine takes, and new accesses
// are no larger than it allows and claim only the alignment that is known.
// Nothing is reassociated, so results are the same bit for bit.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_VECTORIZESLP_H
#define KERNELCC_PASSES_PRESSURE_VECTORIZESLP_H

#include "passes/Machine.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

struct SLPOptions {
  Machine Hardware;
  /// How many operations deep a tree grows from its root.
  unsigned MaxDepth;
  /// How many other memory accesses one may be moved past.
  unsigned MaxDistance;
  /// A merged access needs this alignment, or its own size if that is less.
  unsigned MinAlignBytes;

  // The cost model, in which one scalar operation costs 1.
  /// Of a load or store, whatever its width.
  unsigned MessageCost;
  /// Of putting a lane into a vector, or taking it out.
  unsigned LaneMoveCost;
  /// One operation handles this much of a vector, or else one lane.
  unsigned AluBytes;
  /// A tree is kept if it gains more than this.
  unsigned Threshold;
};

class VectorizeSLPPass : public llvm::PassInfoMixin<VectorizeSLPPass> {
public:
  explicit VectorizeSLPPass(SLPOptions Options) : Options(std::move(Options)) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);

private:
  SLPOptions Options;
};

} // namespace kernelcc

#endif
