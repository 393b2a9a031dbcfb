#include "target/spirv/SpirvBackend.h"
#include "passes/legalize/LegalizeIntegers.h"
#include "target/Tools.h"
#include "target/spirv/AdaptForDrivers.h"
#include "target/spirv/RepairModule.h"
#include "target/spirv/SelectSharedLanes.h"
#include "target/spirv/ShapeLoopHints.h"
#include "target/spirv/SimplifyBuiltins.h"
#include "target/spirv/SplitLargeConstants.h"
#include "target/spirv/Verifier.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// Each name would be an OpName. Hosts ask for those of kernels' arguments.
static void dropLocalNames(Function &F) {
  for (BasicBlock &Block : F) {
    Block.setName("");
    for (Instruction &I : Block)
      I.setName("");
  }
}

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
            "function(legalize-integers,shape-loop-hints,adapt-for-drivers)",
            "globaldce",
            "verify-kernel-spirv"};
  }

  Expected<BackendOutput> emit(Module &M,
                               ModuleAnalysisManager &) const override {
    if (Options.DebugInfo) {
      // The translator's descriptions of types and variables are often invalid.
      stripNonLineTableDebugInfo(M);
    } else {
      StripDebugInfo(M);
      for_each(M, dropLocalNames);
    }
    std::string Bitcode;
    raw_string_ostream OS(Bitcode);
    WriteBitcodeToFile(M, OS);
    BackendOutput Result;
    if (Error E = convertWithTool(Translator, translatorOptions(), Bitcode,
                                  Options.Verbose)
                      .moveInto(Result.Bytes))
      return E;
    Result.Bytes = repairModule(Result.Bytes);
    return Result;
  }

private:
  std::vector<std::string> translatorOptions() const {
    std::string Extensions = "--spirv-ext=-all";
    for (const std::string &Name : T.SpirvExtensions)
      Extensions.append(",+").append(Name);
    std::vector<std::string> Words = {"--spirv-max-version=" + T.SpirvVersion,
                                      Extensions};
    if (Options.KernelArgInfo)
      Words.emplace_back(
          "--preserve-ocl-kernel-arg-type-metadata-through-string");
    return Words;
  }
};
} // namespace

std::unique_ptr<Backend>
kernelcc::createSpirvBackend(const TargetDescription &T,
                             const CodeGenOptions &Options) {
  return std::make_unique<SpirvBackend>(T, Options);
}
