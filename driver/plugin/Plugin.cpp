//===----------------------------------------------------------------------===//
// Our passes for stock opt and clang.
//
// A plug-in can't replace its host's target model, in which every value is
// uniform. So a pass that is named for a whole module runs on analyses of its
// own. One named inside function(...) gets the host's, and fails if it asks
// which values are uniform.
//===----------------------------------------------------------------------===//

#include "driver/Version.h"
#include "target/PassRunner.h"
#include "target/TargetLoader.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace kernelcc;

static cl::opt<std::string>
    TargetName("kernelcc-target", cl::init("gen12"),
               cl::desc("The target name or file for kernelcc's passes"));
static cl::list<std::string>
    LastPasses("kernelcc-passes",
               cl::desc("What to run after the default pipelines, instead of "
                        "the target's optimizer-last passes"));

namespace {
/// A target, and what is made from it.
struct Setup {
  Error load() {
    if (Error E = loadTarget(TargetName, *vfs::getRealFileSystem()).moveInto(T))
      return E;
    Back = createBackend(T, {});
    auto Runner = makeRunner({});
    if (!Runner)
      return Runner.takeError();
    Table = (*Runner)->table();
    return Error::success();
  }

  Expected<std::unique_ptr<PassRunner>>
  makeRunner(ArrayRef<std::string> Pipelines) const {
    auto Runner = PassRunner::create(T, *Back, Controls, errs());
    if (Runner)
      for (const std::string &Pipeline : Pipelines)
        if (Error E = (*Runner)->addPipeline(Pipeline))
          return E;
    return Runner;
  }

  TargetDescription T;
  PassControls Controls;
  std::unique_ptr<Backend> Back;
  PassTable Table;
};

class WithGpuModelPass : public PassInfoMixin<WithGpuModelPass> {
public:
  WithGpuModelPass(std::shared_ptr<const Setup> Shared,
                   std::vector<std::string> Pipelines)
      : Shared(std::move(Shared)), Pipelines(std::move(Pipelines)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (!Triple(M.getTargetTriple()).isSPIR())
      M.getContext().emitError(
          "kernelcc's passes need IR for spir or spir64, not for '" +
          M.getTargetTriple() + "'");
    else if (auto Runner = Shared->makeRunner(Pipelines))
      (*Runner)->run(M);
    else
      M.getContext().emitError(toString(Runner.takeError()));
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

private:
  std::shared_ptr<const Setup> Shared;
  std::vector<std::string> Pipelines;
};
} // namespace

static std::vector<std::string> lastPasses(const TargetDescription &T) {
  std::vector<std::string> Pipelines(LastPasses.begin(), LastPasses.end());
  for (const ExtensionPasses &Entry : T.Pipeline)
    if (LastPasses.empty() && Entry.Point.Text == "optimizer-last")
      for (const TargetText &Pipeline : Entry.Pipelines)
        Pipelines.push_back(Pipeline.Text);
  return Pipelines;
}

static void registerCallbacks(PassBuilder &Builder) {
  auto Shared = std::make_shared<Setup>();
  ExitOnError("kernelcc-plugin: error: ")(Shared->load());
  // This comes before the table's own callback for modules, and so prevails.
  Builder.registerPipelineParsingCallback(
      [Shared](StringRef Text, ModulePassManager &PM,
               ArrayRef<PassBuilder::PipelineElement>) {
        bool IsOurs = Shared->Table.contains(Text.split('<').first);
        if (IsOurs)
          PM.addPass(WithGpuModelPass(Shared, {Text.str()}));
        return IsOurs;
      });
  Shared->Table.attach(Builder);
  Builder.registerOptimizerLastEPCallback(
      [Shared](ModulePassManager &PM, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0 || !LastPasses.empty())
          PM.addPass(WithGpuModelPass(Shared, lastPasses(Shared->T)));
      });
}

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "kernelcc", KERNELCC_VERSION,
          registerCallbacks};
}
