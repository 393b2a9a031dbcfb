//===----------------------------------------------------------------------===//
// Every pass of this folder by name, with the defaults of its figures.
//===----------------------------------------------------------------------===//

#include "passes/Registry.h"
#include "passes/control-flow/MakeReducible.h"
#include "passes/control-flow/StructureControlFlow.h"
#include "passes/esimd/Lower.h"
#include "passes/esimd/Prepare.h"
#include "passes/growth/PrepareCombining.h"
#include "passes/legalize/InlineCalls.h"
#include "passes/legalize/LegalizeIntegers.h"
#include "passes/legalize/PrepareCalls.h"
#include "passes/memory/LegalizePointerCasts.h"
#include "passes/memory/LowerPointerPhis.h"
#include "passes/memory/PromoteArrays.h"
#include "passes/memory/SplitAccesses.h"
#include "passes/pressure/HoistInvariants.h"
#include "passes/pressure/ProgramPressure.h"
#include "passes/pressure/SinkCode.h"
#include "passes/pressure/SinkIntoLoops.h"
#include "passes/pressure/VectorizeSLP.h"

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
                                 Figures.flag("force"),
                                 Figures.get("spare-registers", 0, 0, 4096)});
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

static unsigned maxScan(PassFigures &Figures) {
  return Figures.get("max-scan", 256, 1, 1 << 16);
}

static SinkIntoLoopsOptions sinkIntoLoopsOptions(PassFigures &Figures,
                                                 const Machine &M) {
  SinkIntoLoopsOptions Options;
  Options.Layout = laneLayout(Figures, M);
  unsigned Reserved = Figures.get("reserved", 0, 0, M.RegisterModes.front());
  for (unsigned Registers : M.RegisterModes)
    Options.Budgets.push_back(Registers - Reserved);
  Options.StartRegisters = Figures.get("start", 30, 0, 4096);
  Options.MinCoverPercent = Figures.get("cover-percent", 20, 0, 100);
  Options.MarginRegisters = Figures.get("margin", 10, 0, 4096);
  Options.GiveUpRegisters = Figures.get("give-up", 15, 0, 4096);
  Options.MinInstructions = Figures.get("min-instructions", 100, 0, 1 << 20);
  Options.MaxScan = maxScan(Figures);
  Options.Thresholds = {Figures.get("min-lane-bytes", 4, 1, 4096),
                        Figures.get("min-uniform-values", 6, 1, 4096),
                        Figures.get("max-work", 16, 0, 1 << 20)};
  Options.Space = {Figures.get("read-distance", 20, 0, 1024),
                   Figures.get("dpas-run", 8, 1, 64)};
  Options.Force = Figures.flag("force");
  Options.Disable = Figures.flag("disable");
  return Options;
}

static SLPOptions slpOptions(PassFigures &Figures, const Machine &M) {
  SLPOptions Options;
  Options.Hardware = M;
  Options.MaxDepth = Figures.get("depth", 6, 0, 12);
  Options.MaxDistance = Figures.get("max-distance", 32, 1, 1024);
  Options.MinAlignBytes = Figures.get("min-align", 4, 1, 256);
  Options.MessageCost = Figures.get("message-cost", 8, 0, 1024);
  Options.LaneMoveCost = Figures.get("lane-move-cost", 1, 0, 1024);
  Options.AluBytes = Figures.get("alu-bytes", 16, 1, 256);
  Options.Threshold = Figures.get("threshold", 0, 0, 1 << 20);
  return Options;
}

static void registerPressurePasses(PassTable &Registry, const Machine &M) {
  Registry.addAnalysis<DivergenceAnalysis>();
  Registry.addAnalysis<RegisterPressureAnalysis>();
  Registry.add("remark-pressure", [M](PassFigures &Figures) {
    return RemarkPressurePass(laneLayout(Figures, M));
  });
  Registry.add("hoist-invariants", [M](PassFigures &Figures) {
    return HoistInvariantsPass(M, Figures.get("spare-registers", 24, 0, 4096));
  });
  Registry.add("sink-code", [M](PassFigures &Figures) {
    return SinkCodePass({laneLayout(Figures, M),
                         Figures.get("max-growth", 4, 0, 4096),
                         maxScan(Figures)});
  });
  Registry.add("sink-into-loops", [M](PassFigures &Figures) {
    return SinkIntoLoopsPass(sinkIntoLoopsOptions(Figures, M));
  });
  Registry.add("vectorize-slp", [M](PassFigures &Figures) {
    return VectorizeSLPPass(slpOptions(Figures, M));
  });
}

static void registerControlFlowPasses(PassTable &Registry) {
  Registry.add("make-reducible", [](PassFigures &F) {
    return MakeReduciblePass(F.get("max-loop-depth", 24, 0, 128));
  });
  Registry.add("structure-control-flow", [](PassFigures &F) {
    return StructureControlFlowPass(F.get("max-depth", 32, 1, 256));
  });
}

static void registerLegalizationPasses(PassTable &Registry, const Machine &M) {
  // A back end registers these two again, with the intrinsics that it has.
  Registry.addPlain<ExpandIntrinsicsPass>(
      "expand-intrinsics", [](const llvm::IntrinsicInst &) { return false; });
  Registry.addPlain<LegalizeIntegersPass>("legalize-integers", M.IntegerWidths);
  Registry.addPlain<PrepareCallsPass>("prepare-calls");
  Registry.addPlain<PrepareEsimdPass>("prepare-esimd");
  Registry.addPlain<LowerEsimdPass>("lower-esimd");
  Registry.add("inline-calls", [M](PassFigures &F) {
    return InlineCallsPass({F.flag("all"), F.flag("keep-only-pure"),
                            F.flag("no-triples"), F.flag("minimal"),
                            F.get("max-growth", 20000, 0, 1 << 24),
                            M.IntegerWidths});
  });
}

void kernelcc::registerPasses(PassTable &Registry, const Machine &M) {
  registerMemoryPasses(Registry, M);
  registerPressurePasses(Registry, M);
  registerControlFlowPasses(Registry);
  Registry.addPlain<PrepareCombiningPass>("prepare-combining");
  registerLegalizationPasses(Registry, M);
}
