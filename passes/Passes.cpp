//===----------------------------------------------------------------------===//
// Every pass of this folder by name, with the defaults of its figures.
//===----------------------------------------------------------------------===//

#include "passes/Registry.h"
#include "passes/legalize/InlineCalls.h"
#include "passes/pressure/ProgramPressure.h"

using namespace kernelcc;

static void registerMemoryPasses(PassTable &Registry, const Machine &M) {}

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
