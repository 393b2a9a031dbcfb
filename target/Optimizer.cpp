#include "target/Optimizer.h"
#include "passes/Registry.h"
#include "target/Errors.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace kernelcc;

static bool isDisabled(StringRef Pass, const StringSet<> &Disabled) {
  return Disabled.contains(Pass.split('<').first);
}

namespace {
class ExtensionRegistrar {
public:
  ExtensionRegistrar(PassBuilder &Builder, PassTable &Table,
                     const StringSet<> &Disabled)
      : Builder(Builder), Table(Table), Disabled(Disabled) {}

  Error add(const ExtensionPasses &Passes) {
    using PB = PassBuilder;
    Current = &Passes;
    Names.clear();
    point("pipeline-start", &PB::registerPipelineStartEPCallback);
    point("early-simplification",
          &PB::registerPipelineEarlySimplificationEPCallback);
    point("peephole", &PB::registerPeepholeEPCallback);
    point("late-loop-optimizations",
          &PB::registerLateLoopOptimizationsEPCallback);
    point("loop-optimizer-end", &PB::registerLoopOptimizerEndEPCallback);
    point("scalar-optimizer-late", &PB::registerScalarOptimizerLateEPCallback);
    point("cgscc-optimizer-late", &PB::registerCGSCCOptimizerLateEPCallback);
    point("optimizer-early", &PB::registerOptimizerEarlyEPCallback);
    point("vectorizer-start", &PB::registerVectorizerStartEPCallback);
    point("optimizer-last", &PB::registerOptimizerLastEPCallback);
    const TargetText &Point = Passes.Point;
    if (!is_contained(Names, Point.Text))
      Failure = {"unknown extension point '" + Point.Text + "'" +
                     suggestion(Point.Text, Names),
                 Point.Location};
    if (Failure)
      return make_error<LocatedError>(Failure->Location, Failure->Text);
    return Error::success();
  }

private:
  template <typename Manager>
  using Callback = std::function<void(Manager &, OptimizationLevel)>;

  template <typename Manager>
  void point(StringRef Name,
             void (PassBuilder::*Register)(const Callback<Manager> &)) {
    Names.push_back(Name);
    if (Name != Current->Point.Text)
      return;
    for (const TargetText &Pipeline : Current->Pipelines) {
      Manager Trial;
      if (Error E = Builder.parsePassPipeline(Trial, Pipeline.Text)) {
        Failure = {Table.explain(std::move(E)) +
                       suggestion(Pipeline.Text, Table.names()),
                   Pipeline.Location};
        return;
      }
      if (!isDisabled(Pipeline.Text, Disabled))
        (Builder.*Register)([&Parser = Builder, Text = Pipeline.Text](
                                Manager &PM, OptimizationLevel) {
          cantFail(Parser.parsePassPipeline(PM, Text));
        });
    }
  }

  PassBuilder &Builder;
  PassTable &Table;
  const StringSet<> &Disabled;
  const ExtensionPasses *Current = nullptr;
  std::vector<StringRef> Names;
  std::optional<TargetText> Failure;
};

/// LLVM's default pipeline simplifies each function again after every level of
/// inlining, which is quadratic in the depth of the calls. This one cleans up,
/// inlines once from the kernels down, and simplifies once. It leaves out what
/// adds divergent paths (jump threading, peeling) or serves only CPUs.
class OptimizerBuilder {
public:
  OptimizerBuilder(PassBuilder &Builder, unsigned OptLevel,
                   const StringSet<> &Disabled)
      : Builder(Builder), OptLevel(OptLevel), Disabled(Disabled),
        Level(OptLevel == 1   ? OptimizationLevel::O1
              : OptLevel == 2 ? OptimizationLevel::O2
                              : OptimizationLevel::O3) {}

  ModulePassManager beforeInlining(StringRef Inlining) {
    ModulePassManager MPM;
    Builder.invokePipelineStartEPCallbacks(MPM, Level);
    FunctionPassManager FPM;
    add(FPM, {"lower-expect", "simplifycfg", "sroa", "early-cse"});
    MPM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM)));
    Builder.invokePipelineEarlySimplificationEPCallbacks(MPM, Level);
    add(MPM, {Inlining});
    return MPM;
  }

  ModulePassManager afterInlining() {
    ModulePassManager MPM;
    CGSCCPassManager CGPM;
    add(CGPM, {"function-attrs"});
    Builder.invokeCGSCCOptimizerLateEPCallbacks(CGPM, Level);
    MPM.addPass(createModuleToPostOrderCGSCCPassAdaptor(std::move(CGPM)));
    addFunctionPasses(MPM, simplification());
    Builder.invokeOptimizerEarlyEPCallbacks(MPM, Level);
    addFunctionPasses(MPM, finishing());
    Builder.invokeOptimizerLastEPCallbacks(MPM, Level);
    add(MPM, {"globaldce"});
    return MPM;
  }

private:
  static constexpr StringLiteral InstCombine =
      "instcombine<no-verify-fixpoint>";
  /// While it lives, each change to a value is traced through all its users.
  static constexpr StringLiteral ForgetLoops = "invalidate<scalar-evolution>";

  template <typename Manager>
  void add(Manager &PM, ArrayRef<StringRef> Passes, unsigned FromLevel = 1) {
    for (StringRef Pass : Passes)
      if (OptLevel >= FromLevel && !isDisabled(Pass, Disabled))
        cantFail(Builder.parsePassPipeline(PM, Pass));
  }

  static void addFunctionPasses(ModulePassManager &MPM,
                                FunctionPassManager FPM) {
    MPM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM),
                                                  /*EagerlyInvalidate=*/true));
  }

  void addPeephole(FunctionPassManager &FPM) {
    add(FPM, {"prepare-combining", InstCombine});
    Builder.invokePeepholeEPCallbacks(FPM, Level);
  }

  void addLoopPasses(FunctionPassManager &FPM) {
    LoopPassManager Hoist, Count;
    add(Hoist, {"loop-instsimplify", "loop-simplifycfg", "loop-rotate",
                "licm<allowspeculation>"});
    FPM.addPass(createFunctionToLoopPassAdaptor(std::move(Hoist),
                                                /*UseMemorySSA=*/true));
    add(FPM, {"simplifycfg", "bound-unrolling"});
    add(Count, {"indvars"});
    Builder.invokeLateLoopOptimizationsEPCallbacks(Count, Level);
    add(Count, {"loop-deletion"});
    add(Count, {"loop-unroll-full"}, 2);
    Builder.invokeLoopOptimizerEndEPCallbacks(Count, Level);
    FPM.addPass(createFunctionToLoopPassAdaptor(std::move(Count)));
    add(FPM, {ForgetLoops});
  }

  FunctionPassManager simplification() {
    FunctionPassManager FPM;
    add(FPM, {"infer-address-spaces", "sroa", "infer-address-spaces",
              "early-cse<memssa>", "simplifycfg"});
    add(FPM, {"correlated-propagation", "aggressive-instcombine"}, 3);
    addPeephole(FPM);
    add(FPM, {"reassociate"});
    addLoopPasses(FPM);
    add(FPM, {"sroa"});
    add(FPM, {"gvn<no-pre;no-load-pre>"}, 2);
    add(FPM, {"sccp", "bdce"});
    addPeephole(FPM);
    add(FPM, {"memcpyopt", "dse"}, 2);
    add(FPM, {"adce", "simplifycfg"});
    Builder.invokeScalarOptimizerLateEPCallbacks(FPM, Level);
    return FPM;
  }

  FunctionPassManager finishing() {
    FunctionPassManager FPM;
    // What is left to unroll is what a pragma asks for.
    add(FPM,
        {"bound-unrolling", "loop-unroll<no-partial;no-runtime;no-peeling>",
         ForgetLoops, "sroa"},
        2);
    add(FPM, {"early-cse", "simplifycfg"});
    addPeephole(FPM);
    Builder.invokeVectorizerStartEPCallbacks(FPM, Level);
    return FPM;
  }

  PassBuilder &Builder;
  unsigned OptLevel;
  const StringSet<> &Disabled;
  OptimizationLevel Level;
};
} // namespace

Error kernelcc::registerExtensions(PassBuilder &Builder, PassTable &Table,
                                   const TargetDescription &T,
                                   const StringSet<> &Disabled) {
  ExtensionRegistrar Registrar(Builder, Table, Disabled);
  for (const ExtensionPasses &Passes : T.Pipeline)
    if (Error E = Registrar.add(Passes))
      return E;
  return Error::success();
}

std::vector<ModulePassManager>
kernelcc::buildOptimizer(PassBuilder &Builder, unsigned OptLevel,
                         StringRef Inlining, const StringSet<> &Disabled) {
  std::vector<ModulePassManager> Steps;
  if (OptLevel == 0)
    return Steps;
  OptimizerBuilder Optimizer(Builder, OptLevel, Disabled);
  Steps.push_back(Optimizer.beforeInlining(Inlining));
  Steps.push_back(Optimizer.afterInlining());
  return Steps;
}
