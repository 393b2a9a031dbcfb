//===----------------------------------------------------------------------===//
// Every pass of this folder by name, with the defaults of its figures.
//===----------------------------------------------------------------------===//

#include "passes/Registry.h"
#include "passes/legalize/InlineCalls.h"
#include "passes/legalize/LegalizeIntegers.h"
#include "passes/legalize/PrepareCalls.h"
#include "passes/memory/LegalizePointerCasts.h"
#include "passes/memory/LowerPointerPhis.h"
#include "passes/memory/PromoteArrays.h"
#include "passes/memory/SplitAccesses.h"
#include "passes/pressure/ProgramPressure.h"

using namespace kernelcc;

static void registerMemoryPasses(PassTable &Registry, const Machine &M) {
  Registry.addAnalysis<PointerOriginsAnalysis>();
  Registry.addPlain<SplitAccessesPass>(
      "split-accesses",
      [M](const AccessRest &Rest) { return widestPiece(Rest, M); });
  Registry.add("promote-arrays", [M](PassFigures &Figures) {
    return PromoteArraysPass(M, {Figures.get("array-registers", 96, 0, 4096),
                                 Figures.get("total-registers", 256, 0, 4096),
                                 Figures.get("simd-width", 16, 1, 128),
                                 Figures.get("max-vectors", 4, 1, 4096),
                                 Figures.flag("force")});
  });
  Registry.add("lower-pointer-phis", [](PassFigures &Figures) {
    return LowerPointerPhisPass(Figures.get("unroll-bytes", 256, 0, 4096));
  });
  Registry.addPlain<LegalizePointerCastsPass>("legalize-pointer-casts", M);
}

/// The SIMD width at which a pass counts registers: by default the narrowest,
/// which is the last resort against spilling.
static LaneLayout laneLayout(PassFigures &Figures, const Machine &M) {
  return {Figures.get("simd-width", M.SimdWidths.front(), 1, 128),
          M.RegisterBytes};
}

static void registerPressurePasses(PassTable &Registry, const Machine &M) {
  Registry.addAnalysis<RegisterPressureAnalysis>();
  Registry.add("remark-pressure", [M](PassFigures &Figures) {
    return RemarkPressurePass(laneLayout(Figures, M));
  });
}

static void registerControlFlowPasses(PassTable &Registry) {}

static void registerLegalizationPasses(PassTable &Registry, const Machine &M) {
  // A back end registers these two again, with the intrinsics that it has.
  Registry.addPlain<ExpandIntrinsicsPass>(
      "expand-intrinsics", [](const llvm::IntrinsicInst &) { return false; });
  Registry.addPlain<LegalizeIntegersPass>("legalize-integers", M.IntegerWidths);
  Registry.addPlain<PrepareCallsPass>("prepare-calls");
  Registry.add("inline-calls", [](PassFigures &F) {
    return InlineCallsPass({F.flag("all"), F.flag("keep-only-pure"),
                            F.flag("minimal"),
                            F.get("max-growth", 20000, 0, 1 << 24)});
  });
}

void kernelcc::registerPasses(PassTable &Registry, const Machine &M) {
  registerMemoryPasses(Registry, M);
  registerPressurePasses(Registry, M);
  registerControlFlowPasses(Registry);
  registerLegalizationPasses(Registry, M);
}
