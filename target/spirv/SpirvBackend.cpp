#include "target/spirv/SpirvBackend.h"
#include "passes/legalize/LegalizeIntegers.h"
#include "target/spirv/AdaptForDrivers.h"
#include "target/spirv/CopyWrittenArguments.h"
#include "target/spirv/HidePhiVariables.h"
#include "target/spirv/SelectSharedLanes.h"
#include "target/spirv/ShapeLoopHints.h"
#include "target/spirv/SimplifyBuiltins.h"
#include "target/spirv/SplitLargeConstants.h"
#include "target/spirv/Translate.h"
#include "target/spirv/Verifier.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

namespace {
class SpirvBackend final : public Backend {
public:
  using Backend::Backend;

  Machine machine() const override {
    Machine M = T.Hardware;
    M.VectorLengths = Machine().VectorLengths;
    return M;
  }

  void registerPasses(PassTable &Table) const override {
    Machine M = machine();
    Table.addPlain<LegalizeIntegersPass>("legalize-integers", M.IntegerWidths,
                                         isTranslatable, M.VectorLengths);
    Table.addPlain<ShapeLoopHintsPass>("shape-loop-hints");
    Table.addPlain<SelectSharedLanesPass>("select-shared-lanes");
    Table.addPlain<CopyWrittenArgumentsPass>("copy-written-arguments");
    Table.addPlain<HidePhiVariablesPass>("hide-phi-variables");
    Table.addPlain<SplitLargeConstantsPass>("split-large-constants");
    Table.addPlain<SimplifyBuiltinsPass>("simplify-builtins");
    Table.addPlain<AdaptForDriversPass>("adapt-for-drivers");
    Table.addPlain<VerifyKernelSpirvPass>("verify-kernel-spirv");
  }

  PassSteps preparation() const override { return {"simplify-builtins"}; }

  std::string inlining() const override { return "inline-calls<no-triples>"; }

  PassSteps legalization() const override {
    // Intel's CPU runtime garbles a vector of three that crosses a call.
    return {"inline-calls<no-triples;minimal>",
            "split-large-constants",
            "select-shared-lanes",
            "function(copy-written-arguments)",
            "hide-phi-variables",
            "function(legalize-integers,shape-loop-hints,adapt-for-drivers)",
            "globaldce",
            "verify-kernel-spirv"};
  }

  Expected<BackendOutput> emit(Module &M,
                               ModuleAnalysisManager &) const override {
    return translateToSpirv(M, T, Options);
  }
};
} // namespace

std::unique_ptr<Backend>
kernelcc::createSpirvBackend(const TargetDescription &T,
                             const CodeGenOptions &Options) {
  return std::make_unique<SpirvBackend>(T, Options);
}
