#include "passes/growth/BoundUnrolling.h"
#include "passes/Limits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"

using namespace llvm;
using namespace kernelcc;

/// How large LLVM lets a loop grow under a plain `#pragma unroll`.
static constexpr uint64_t PlainHintInstructions = 16 * 1024;

static void replaceHint(Loop &L, StringRef Hint) {
  LLVMContext &Context = L.getHeader()->getContext();
  L.setLoopID(makePostTransformationMetadata(
      Context, L.getLoopID(), {"llvm.loop.unroll."},
      {MDNode::get(Context, MDString::get(Context, Hint))}));
}

namespace {
class Bounder {
public:
  Bounder(Function &F, FunctionAnalysisManager &FAM, unsigned MaxCount)
      : F(F), FAM(FAM), Loops(FAM.getResult<LoopAnalysis>(F)),
        MaxCount(MaxCount) {}
  void run() {
    for (Loop *L : reverse(Loops))
      bound(*L);
  }

private:
  uint64_t copiesWanted(Loop &L, uint64_t Size);
  uint64_t bound(Loop &L);

  Function &F;
  FunctionAnalysisManager &FAM;
  const LoopInfo &Loops;
  uint64_t MaxCount, Room = limits::UnrolledInstructions;
};
} // namespace

uint64_t Bounder::copiesWanted(Loop &L, uint64_t Size) {
  unsigned Count = getIntLoopAttribute(&L, "llvm.loop.unroll.count");
  bool IsFull = getBooleanLoopAttribute(&L, "llvm.loop.unroll.full");
  if (!Count && !IsFull &&
      !getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable"))
    return 1;
  unsigned Trips =
      FAM.getResult<ScalarEvolutionAnalysis>(F).getSmallConstantTripCount(&L);
  if (Count)
    return Trips ? std::min(Count, Trips) : Count;
  // Unrolling an outer loop may yet give this one any number of iterations.
  if (IsFull && !Trips)
    replaceHint(L, "llvm.loop.unroll.enable");
  uint64_t Most =
      IsFull ? Trips : std::min(MaxCount, PlainHintInstructions / Size);
  return std::max<uint64_t>(1, std::min<uint64_t>(Trips, Most));
}

/// Returns the size of the loop once it and those in it are unrolled.
uint64_t Bounder::bound(Loop &L) {
  uint64_t Size = 0;
  for (Loop *Inner : L)
    Size += bound(*Inner);
  for (const BasicBlock *Block : L.blocks())
    if (Loops.getLoopFor(Block) == &L)
      Size += Block->sizeWithoutDebug();
  uint64_t Copies = copiesWanted(L, Size), Growth = (Copies - 1) * Size;
  if (Copies <= MaxCount && Growth <= Room) {
    Room -= Growth;
    return Size + Growth;
  }
  replaceHint(L, "llvm.loop.unroll.disable");
  FAM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
    return OptimizationRemarkMissed("bound-unrolling", "TooLarge",
                                    L.getStartLoc(), L.getHeader())
           << "not unrolled: " << ore::NV("Copies", Copies) << " copies of "
           << ore::NV("Size", Size) << " instructions are past the limit of "
           << ore::NV("MaxCount", MaxCount) << " copies, or of "
           << ore::NV("Limit", limits::UnrolledInstructions)
           << " new instructions in a function";
  });
  return Size;
}

PreservedAnalyses BoundUnrollingPass::run(Function &F,
                                          FunctionAnalysisManager &FAM) {
  Bounder(F, FAM, std::max(MaxCount, 1u)).run();
  return PreservedAnalyses::all();
}
