#include "target/spirv/SpirvBackend.h"
#include "target/Tools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

namespace {
class SpirvBackend final : public Backend {
public:
  using Backend::Backend;
  void registerPasses(PassTable &Table) const override {}
  PassSteps preparation() const override { return {}; }
  PassSteps legalization() const override { return {}; }
  Expected<BackendOutput> emit(Module &M,
                               ModuleAnalysisManager &) const override {
    StripDebugInfo(M);
    std::string Bitcode;
    raw_string_ostream OS(Bitcode);
    WriteBitcodeToFile(M, OS);
    std::string Extensions = "--spirv-ext=-all";
    for (const std::string &Name : T.SpirvExtensions)
      Extensions.append(",+").append(Name);
    BackendOutput Result;
    if (Error E = convertWithTool(
                      Translator,
                      {"--spirv-max-version=" + T.SpirvVersion, Extensions},
                      Bitcode, Options.Verbose)
                      .moveInto(Result.Bytes))
      return E;
    return Result;
  }
};
} // namespace

std::unique_ptr<Backend>
kernelcc::createSpirvBackend(const TargetDescription &T,
                             const CodeGenOptions &Options) {
  return std::make_unique<SpirvBackend>(T, Options);
}
