#include "target/vector-compute/VectorComputeBackend.h"
#include "passes/legalize/LegalizeIntegers.h"
#include "target/builtins/Builtins.h"
#include "target/spirv/AdaptForDrivers.h"
#include "target/spirv/SplitLargeConstants.h"
#include "target/spirv/Translate.h"
#include "target/vector-compute/AdaptForGenX.h"
#include "target/vector-compute/LowerToGenX.h"
#include "target/vector-compute/Verifier.h"

using namespace llvm;
using namespace kernelcc;

namespace {
class VectorComputeBackend final : public Backend {
public:
  using Backend::Backend;

  Machine machine() const override {
    Machine M = T.Hardware;
    M.VectorLengths.clear();
    M.SimdWidths = {1};
    return M;
  }

  void registerPasses(PassTable &Table) const override {
    registerBuiltinPasses(Table, T, Options);
    Table.addPlain<LegalizeIntegersPass>("legalize-integers",
                                         T.Hardware.IntegerWidths, hasGenXForm);
    Table.addPlain<SplitLargeConstantsPass>("split-large-constants");
    Table.addPlain<MarkForGenXPass>("mark-for-genx", std::cref(T));
    Table.addPlain<LowerToGenXPass>("lower-to-genx", std::cref(T));
    Table.addPlain<AdaptForGenXPass>("adapt-for-genx");
    Table.addPlain<AdaptForDriversPass>("adapt-for-drivers");
    Table.addPlain<VerifyVectorComputePass>("verify-vector-compute",
                                            std::cref(T));
  }

  PassSteps preparation() const override {
    return {"inline-calls<all>", "prepare-esimd", "lower-builtins",
            "inline-calls<all>", "function(mark-for-genx)"};
  }

  PassSteps legalization() const override {
    return {"split-large-constants", "function(lower-to-genx)",
            "function(legalize-integers,adapt-for-genx,adapt-for-drivers)",
            "globaldce", "verify-vector-compute"};
  }

  Expected<BackendOutput> emit(Module &M,
                               ModuleAnalysisManager &) const override {
    return translateToSpirv(M, T, Options);
  }
};
} // namespace

std::unique_ptr<Backend>
kernelcc::createVectorComputeBackend(const TargetDescription &T,
                                     const CodeGenOptions &Options) {
  return std::make_unique<VectorComputeBackend>(T, Options);
}
