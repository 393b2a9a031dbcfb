#include "target/PassRunner.h"
#include "passes/growth/BoundUnrolling.h"
#include "passes/growth/SkipSlowPasses.h"
#include "passes/legalize/CheckMemory.h"
#include "target/Errors.h"
#include "target/GpuModel.h"
#include "target/Optimizer.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace kernelcc;

static const Function *functionOf(const Any &IR) {
  if (const auto *F = any_cast<const Function *>(&IR))
    return *F;
  if (const auto *L = any_cast<const Loop *>(&IR))
    return (*L)->getHeader()->getParent();
  return nullptr;
}

static bool isWrapper(StringRef ClassName) {
  return ClassName.contains("PassManager") || ClassName.contains("PassAdaptor");
}

struct PassRunner::State {
  State(const Backend &Back, const PassControls &Controls, raw_ostream &Log)
      : Back(Back), Controls(Controls), Log(Log),
        Builder(nullptr, PipelineTuningOptions(), std::nullopt, &Callbacks) {}

  Error fillTable(const TargetDescription &T);
  Error checkNames(const StringSet<> &Names);
  void instrument();
  void afterPass(StringRef ClassName, const Any &IR);
  StringRef nameOf(StringRef ClassName) {
    StringRef Name = Callbacks.getPassNameForClassName(ClassName);
    return Name.empty() ? ClassName : Name;
  }
  std::string text(ModulePassManager &Passes) {
    std::string Text;
    raw_string_ostream OS(Text);
    Passes.printPipeline(OS, [this](StringRef Class) { return nameOf(Class); });
    return Text;
  }

  struct Step {
    StringRef Stage;
    ModulePassManager Passes;
    std::string Text;
  };
  Error addStep(StringRef Stage, StringRef Text);

  const Backend &Back;
  const PassControls &Controls;
  raw_ostream &Log;
  PassTable Table;
  PassInstrumentationCallbacks Callbacks;
  TimeProfilingPassesHandler TimeTrace;
  PassBuilder Builder;
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  std::vector<Step> Steps;
  const Module *Running = nullptr;
  bool InOptimizer = false;
};

static constexpr StringLiteral OptimizerStage = "optimise";

Error PassRunner::State::fillTable(const TargetDescription &T) {
  registerPasses(Table, Back.machine());
  Table.addPlain<CheckMemoryPass>(
      "check-memory", MemoryLimits{T.PrivateBytes, T.LocalBytes,
                                   T.ArgumentBytes, Back.maxVariableBytes()});
  Table.addPlain<BoundUnrollingPass>("bound-unrolling", T.Unroll.MaxCount);
  Back.registerPasses(Table);
  for (const TargetFigure &Figure : T.Figures) {
    const TargetText &Pass = Figure.Pass;
    if (!Table.contains(Pass.Text))
      return make_error<LocatedError>(Pass.Location,
                                      "unknown pass '" + Pass.Text + "'" +
                                          suggestion(Pass.Text, Table.names()));
    if (Error E = Table.setFigure(Pass.Text, Figure.Name, Figure.Value))
      return make_error<LocatedError>(
          Pass.Location, "pass '" + Pass.Text + "': " + toString(std::move(E)));
  }
  return Error::success();
}

Error PassRunner::State::checkNames(const StringSet<> &Names) {
  for (StringRef Name : Names.keys()) {
    ModulePassManager Trial;
    if (errorToBool(Builder.parsePassPipeline(Trial, Name)))
      return createStringError("unknown pass '" + Name + "'" +
                               suggestion(Name, Table.names()));
  }
  return Error::success();
}

void PassRunner::State::afterPass(StringRef ClassName, const Any &IR) {
  if (isWrapper(ClassName))
    return;
  const Function *F = functionOf(IR);
  StringRef Name = nameOf(ClassName);
  if (Controls.PrintAfter.contains(Name)) {
    Log << "; *** IR Dump After " << Name << " on "
        << (F ? F->getName() : "[module]") << " ***\n";
    F ? F->print(Log) : Running->print(Log, nullptr);
  }
  if (Controls.VerifyEach &&
      (F ? verifyFunction(*F, &Log) : verifyModule(*Running, &Log)))
    report_fatal_error("pass '" + Name + "' left invalid IR");
}

void PassRunner::State::instrument() {
  TimeTrace.registerCallbacks(Callbacks);
  skipSlowPasses(Callbacks, FAM);
  // For passes nested in an entry of the target file, or in a loop pipeline.
  if (!Controls.Disabled.empty())
    Callbacks.registerShouldRunOptionalPassCallback(
        [this](StringRef ClassName, const Any &) {
          return !InOptimizer || !Controls.Disabled.contains(nameOf(ClassName));
        });
  if (Controls.VerifyEach || !Controls.PrintAfter.empty())
    Callbacks.registerAfterPassCallback(
        [this](StringRef ClassName, const Any &IR, const PreservedAnalyses &) {
          afterPass(ClassName, IR);
        });
}

Error PassRunner::State::addStep(StringRef Stage, StringRef Text) {
  Step New{Stage, ModulePassManager(), Text.str()};
  if (Error E = Builder.parsePassPipeline(New.Passes, Text))
    return createStringError(Table.explain(std::move(E)) +
                             suggestion(Text, Table.names()));
  Steps.push_back(std::move(New));
  return Error::success();
}

PassRunner::PassRunner(std::unique_ptr<State> S) : S(std::move(S)) {}
PassRunner::~PassRunner() = default;
ModuleAnalysisManager &PassRunner::analyses() { return S->MAM; }
const PassTable &PassRunner::table() const { return S->Table; }

Expected<std::unique_ptr<PassRunner>>
PassRunner::create(const TargetDescription &T, const Backend &Back,
                   const PassControls &Controls, raw_ostream &Log) {
  auto S = std::make_unique<State>(Back, Controls, Log);
  if (Error E = S->fillTable(T))
    return E;
  PassBuilder &Builder = S->Builder;
  S->Table.attach(Builder);
  if (Error E = registerExtensions(Builder, S->Table, T, Controls.Disabled))
    return E;
  for (const StringSet<> *Names : {&Controls.Disabled, &Controls.PrintAfter})
    if (Error E = S->checkNames(*Names))
      return E;
  registerGpuModel(S->FAM, Back.machine(), T.Unroll);
  Builder.registerModuleAnalyses(S->MAM);
  Builder.registerCGSCCAnalyses(S->CGAM);
  Builder.registerFunctionAnalyses(S->FAM);
  Builder.registerLoopAnalyses(S->LAM);
  Builder.crossRegisterProxies(S->LAM, S->FAM, S->CGAM, S->MAM);
  S->instrument();
  return std::unique_ptr<PassRunner>(new PassRunner(std::move(S)));
}

Error PassRunner::addPipeline(StringRef Text) {
  return S->addStep("run", Text);
}

Error PassRunner::addCompilation(unsigned OptLevel) {
  auto AddSteps = [&](StringRef Stage, StringRef First, const PassSteps &Rest) {
    Error Outcome = S->addStep(Stage, First);
    for (const std::string &Text : Rest)
      Outcome = joinErrors(std::move(Outcome), S->addStep(Stage, Text));
    return Outcome;
  };
  if (Error E = AddSteps("prepare", "prepare-calls", S->Back.preparation()))
    return E;
  for (ModulePassManager &Passes : buildOptimizer(
           S->Builder, OptLevel, S->Back.inlining(), S->Controls.Disabled))
    S->Steps.push_back({OptimizerStage, std::move(Passes), ""});
  if (Error E = AddSteps("legalise", "check-memory", S->Back.legalization()))
    return E;
  // A pass that the optimiser also runs can still be disabled there.
  for (StringRef Name : S->Controls.Disabled.keys())
    for (const State::Step &Step : S->Steps)
      if (S->Table.isRequired(Name) && StringRef(Step.Text).contains(Name))
        return createStringError("'" + Name + "' can't be disabled: the " +
                                 "output would not be valid without it");
  return Error::success();
}

void PassRunner::print(raw_ostream &OS) {
  for (State::Step &Step : S->Steps)
    OS << Step.Stage << ": "
       << (Step.Text.empty() ? S->text(Step.Passes) : Step.Text) << '\n';
}

bool PassRunner::run(Module &M) {
  S->Running = &M;
  for (State::Step &Step : S->Steps) {
    TimeTraceScope Scope(Step.Stage);
    S->InOptimizer = Step.Stage == OptimizerStage;
    Step.Passes.run(M, S->MAM);
    if (M.getContext().getDiagHandlerPtr()->HasErrors)
      return false;
  }
  return true;
}
