#include "frontend-hooks/Frontend.h"
#include "frontend-hooks/Actions.h"
#include "frontend-hooks/Prelude.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace kernelcc;

StringRef kernelcc::targetTriple(const TargetDescription &T) {
  return T.PointerBits == 32 ? "spir-unknown-unknown"
                             : "spir64-unknown-unknown";
}

static void addEsimdOptions(std::vector<std::string> &Command,
                            ArrayRef<std::string> UserOptions) {
  // The host's triple brings the macros that its C library expects.
  append_range(Command, std::initializer_list<std::string>{
                            "-Xclang", "-fsycl-is-device", "-Xclang",
                            "-aux-triple", "-Xclang", sys::getProcessTriple(),
                            "-std=c++17", "-fno-math-errno",
                            "-Wno-unknown-attributes", "-D__KERNELCC__"});
  // Otherwise Clang marks each loop of C++ as one not to unroll.
  Command.push_back("-funroll-loops");
  // A simd object may be filled in part by part, and passed around meanwhile.
  Command.insert(Command.end(), {"-Xclang", "-no-enable-noundef-analysis"});
  for (StringRef Option : UserOptions)
    Command.push_back(Option.consume_front("-cl-std=") ? "-std=" + Option.str()
                                                       : Option.str());
}

std::vector<std::string> kernelcc::clangCommand(const FrontendJob &Job,
                                                const TargetDescription &T) {
  std::vector<std::string> Command = {
      "clang", "--no-default-config", "--target=" + targetTriple(T).str(),
      Job.Goal == FrontendGoal::Preprocess ? "-E" : "-fsyntax-only",
      "-nostdinc", "-cl-no-stdinc", "-isystem", BuiltinHeaderFolder.str(),
      // Kernels cast pointers freely, and other compilers let them.
      "-fno-strict-aliasing",
      // The same source gives the same bytes in any folder.
      "-fdebug-compilation-dir=.", "-Qunused-arguments"};
  if (Job.Lang == Language::Esimd)
    addEsimdOptions(Command, Job.Options);
  else
    append_range(Command, Job.Options);
  append_range(Command, std::initializer_list<std::string>{
                            "-x",
                            Job.Lang == Language::Esimd       ? "c++"
                            : Job.Lang == Language::OpenCLCpp ? "clcpp"
                                                              : "cl",
                            "--", Job.Path});
  return Command;
}

/// Searches the folders that a C++ compiler for this machine would.
static void addHostHeaders(clang::HeaderSearchOptions &Search,
                           const clang::CreateInvocationOptions &Creation) {
  std::string Target = "--target=" + sys::getProcessTriple();
  // Nothing is run: the path only tells the driver where to look.
  if (auto Host = clang::createInvocation(
          {"/usr/bin/clang", "--no-default-config", Target.c_str(),
           "-nobuiltininc", "-isystem", CompilerHeaderFolder.data(),
           "-fsyntax-only", "-x", "c++", "-"},
          Creation))
    append_range(Search.UserEntries, Host->getHeaderSearchOpts().UserEntries);
}

static void adjustCodeGen(clang::CodeGenOptions &Options,
                          vfs::FileSystem &Files) {
  // Any level above 0 keeps the bodies of `inline` functions, marks lifetimes
  // and leaves out optnone. Our own level decides what runs.
  Options.OptimizationLevel = 2;
  Options.setInlining(clang::CodeGenOptions::NormalInlining);
  Options.DiscardValueNames = false;
  Options.EmitOpenCLArgMetadata = true;
  Options.EmitVersionIdentMetadata = false;
  Options.DebugColumnInfo = true;
  if (Options.getDebugInfo() == codegenoptions::NoDebugInfo)
    Options.setDebugInfo(codegenoptions::LocTrackingOnly);
  if (ErrorOr<std::string> Folder = Files.getCurrentWorkingDirectory();
      Folder && *Folder != "/")
    Options.DebugPrefixMap.emplace_back(*Folder + "/", "");
}

namespace {
class UserFiles final : public clang::DependencyCollector {
  bool needSystemDependencies() override { return true; }
  bool sawDependency(StringRef File, bool FromModule, bool IsSystem,
                     bool IsModuleFile, bool IsMissing) override {
    return !IsMissing && !File.starts_with(BuiltinHeaderFolder) &&
           !File.starts_with("<");
  }
};
} // namespace

std::optional<FrontendResult>
kernelcc::runFrontend(const FrontendJob &Job, const TargetDescription &T,
                      IntrusiveRefCntPtr<vfs::FileSystem> Files,
                      LLVMContext &Context, raw_ostream &Diagnostics) {
  TimeTraceScope Scope("Frontend", Job.Path);
  Files = withBuiltinHeaders(std::move(Files), T);
  std::vector<std::string> Command = clangCommand(Job, T);
  std::vector<const char *> Argv;
  for (const std::string &Argument : Command)
    Argv.push_back(Argument.c_str());

  auto DriverOptions = makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  DriverOptions->ShowColors = Diagnostics.colors_enabled();
  clang::TextDiagnosticPrinter DriverPrinter(Diagnostics, DriverOptions.get());
  DriverPrinter.setPrefix("kernelcc");
  clang::CreateInvocationOptions Creation;
  Creation.Diags = clang::CompilerInstance::createDiagnostics(
      DriverOptions.get(), &DriverPrinter, /*ShouldOwnClient=*/false);
  Creation.VFS = Files;
  std::shared_ptr<clang::CompilerInvocation> Invocation =
      clang::createInvocation(Argv, Creation);
  if (!Invocation || Creation.Diags->hasErrorOccurred())
    return std::nullopt;

  if (Job.Lang == Language::Esimd)
    addHostHeaders(Invocation->getHeaderSearchOpts(), Creation);
  else
    addPrelude(*Invocation, T, Job.Goal == FrontendGoal::Preprocess);
  adjustCodeGen(Invocation->getCodeGenOpts(), *Files);
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getDiagnosticOpts().ShowColors = Diagnostics.colors_enabled();

  clang::CompilerInstance Compiler;
  Compiler.setInvocation(Invocation);
  Compiler.createDiagnostics(new clang::TextDiagnosticPrinter(
      Diagnostics, &Compiler.getDiagnosticOpts()));
  Compiler.setVerboseOutputStream(Diagnostics);
  Compiler.createFileManager(Files);
  auto Read = std::make_shared<UserFiles>();
  Compiler.addDependencyCollector(Read);

  FrontendResult Result;
  if (!Compiler.ExecuteAction(*createAction(Job.Goal, Context, Result)))
    return std::nullopt;
  Result.Dependencies = Read->getDependencies();
  return Result;
}
