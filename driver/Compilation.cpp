#include "driver/Compilation.h"
#include "driver/Depfile.h"
#include "driver/Doctor.h"
#include "driver/Embedding.h"
#include "driver/Information.h"
#include "driver/Linking.h"
#include "driver/ProgramChecks.h"
#include "driver/Reflection.h"
#include "driver/Reporter.h"
#include "driver/report/Report.h"
#include "target/TargetLoader.h"
#include "target/Tools.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace kernelcc;

static constexpr unsigned TraceGranularityMicroseconds = 50;

static std::string withExtension(StringRef Path, StringRef Extension) {
  SmallString<128> Result(Path == "-" ? "a" : Path);
  sys::path::replace_extension(Result, Extension);
  return Result.str().str();
}

static std::string serialize(const Module &M, bool AsText) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  AsText ? M.print(OS, nullptr) : WriteBitcodeToFile(M, OS);
  return Bytes;
}

namespace {
/// Methods that return a bool return false after reporting an error.
class Compilation {
public:
  Compilation(const Invocation &Request,
              IntrusiveRefCntPtr<vfs::FileSystem> Files, raw_ostream &Log)
      : Request(Request), Files(Files), Log(Log),
        Report(Request.Diagnostics, Files, Log), Options(Request.CodeGen) {
    Report.listenTo(Context);
    Options.WantsReport = !Request.ReportPaths.empty() ||
                          Request.Diagnostics.Groups.lookup("spill").Enabled;
  }

  bool run();
  std::vector<OutputFile> Outputs;

private:
  bool ok(Error E) { return !Report.failed(std::move(E)); }
  bool fail(const Twine &Message) { return ok(createStringError(Message)); }

  bool describe(raw_ostream &OS);
  bool chooseTarget();
  bool makePipeline();
  bool switchToEsimd();
  bool checkInputs();
  std::string outputPath(const Input &First) const;
  FrontendJob frontendJob(const Input &Source) const;
  void printSteps(ArrayRef<Input> Inputs);

  bool produce(ArrayRef<Input> Inputs);
  std::optional<FrontendResult> read(const Input &Source);
  std::optional<std::string> generate(Module &M);
  bool addDepfile(ArrayRef<Input> Inputs, ArrayRef<std::string> Headers);
  bool checkOverwrites();

  const Invocation &Request;
  IntrusiveRefCntPtr<vfs::FileSystem> Files;
  raw_ostream &Log;
  Reporter Report;
  LLVMContext Context;
  TargetDescription T;
  CodeGenOptions Options;
  std::unique_ptr<Module> Linked;
  std::unique_ptr<Backend> Back;
  std::unique_ptr<PassRunner> Passes;
};
} // namespace

bool Compilation::chooseTarget() {
  if (Request.Target.empty())
    return fail("no target; name one with -target (see --list-targets)");
  if (!ok(loadTarget(Request.Target, *Files).moveInto(T)))
    return false;
  if (Request.Emit != "llvm" && !is_contained(T.Outputs, Request.Emit))
    return fail(formatv("{0} has no --emit={1}; it has llvm, {2}", T.Name,
                        Request.Emit, join(T.Outputs, ", ")));
  auto Offers = [&](StringRef Option, unsigned Value, ArrayRef<unsigned> Set) {
    return !Value || is_contained(Set, Value) ||
           fail(formatv("{0} has no {1}={2}; it has {3}", T.Name, Option, Value,
                        make_range(Set.begin(), Set.end())));
  };
  return Offers("--simd", Options.SimdWidth, T.Hardware.SimdWidths) &&
         Offers("--grf", Options.Registers, T.Hardware.RegisterModes) &&
         makePipeline();
}

bool Compilation::makePipeline() {
  Passes.reset();
  Back = createBackend(T, Options);
  return ok(PassRunner::create(T, *Back, Request.Passes, Log)
                .moveInto(Passes)) &&
         ok(Passes->addCompilation(Options.OptLevel));
}

bool Compilation::switchToEsimd() {
  if (std::exchange(Options.Esimd, true))
    return true;
  // The device lays out data as the host does.
  T.PointerBits = 64;
  return makePipeline();
}

/// Serves the goals that read no source.
bool Compilation::describe(raw_ostream &OS) {
  if (Request.Wanted == Goal::Help)
    printHelp(OS);
  else if (Request.Wanted == Goal::Version)
    printVersion(OS);
  else if (Request.Wanted == Goal::Doctor)
    printDoctor(OS);
  else if (Request.Wanted == Goal::ListTargets)
    return ok(listTargets(OS, *Files));
  else if (!chooseTarget())
    return false;
  else if (Request.Wanted == Goal::PrintTarget)
    printTarget(T, OS);
  else
    Passes->print(OS);
  return true;
}

bool Compilation::checkInputs() {
  if (Request.Inputs.empty())
    return fail("no input files; see --help");
  for (const Input &Source : Request.Inputs) {
    ErrorOr<vfs::Status> Status = Files->status(Source.Path);
    if (Source.Path != "-" && (!Status || Status->isDirectory()))
      fail("cannot read '" + Source.Path +
           "': " + (Status ? "it is a folder" : Status.getError().message()));
  }
  return !Report.hasErrors();
}

std::string Compilation::outputPath(const Input &First) const {
  if (!Request.OutputPath.empty())
    return Request.OutputPath;
  if (Request.Wanted == Goal::Preprocess)
    return "-";
  StringRef Extension = Request.Emit;
  if (Request.Wanted == Goal::Objects || Request.Emit == "llvm")
    Extension = Request.Text ? "ll" : "bc";
  else if (Request.Emit == "spirv")
    Extension = Request.Text ? "spvasm" : "spv";
  else if (Request.Emit == "visa")
    Extension = "visaasm";
  return withExtension(sys::path::filename(First.Path), Extension);
}

FrontendJob Compilation::frontendJob(const Input &Source) const {
  return {Source.Path, Source.Lang,
          Request.Wanted == Goal::Preprocess    ? FrontendGoal::Preprocess
          : Request.Wanted == Goal::CheckSyntax ? FrontendGoal::CheckSyntax
                                                : FrontendGoal::EmitIR,
          Request.ClangOptions};
}

void Compilation::printSteps(ArrayRef<Input> Inputs) {
  for (const Input &Source : Inputs) {
    if (Source.Lang == Language::IR)
      continue;
    Log << "front end (in process):";
    for (const std::string &Argument : clangCommand(frontendJob(Source), T))
      sys::printArg(Log << ' ', Argument, /*Quote=*/false);
    Log << '\n';
  }
  if (Request.Wanted == Goal::Module) {
    Passes->print(Log);
    Log << "emit: " << Request.Emit << " for " << T.Name << '\n';
  }
  if (Request.Wanted != Goal::CheckSyntax)
    Log << "write: " << outputPath(Inputs.front()) << '\n';
}

std::optional<FrontendResult> Compilation::read(const Input &Source) {
  if (Source.Lang != Language::IR)
    return runFrontend(frontendJob(Source), T, Files, Context, Log);
  FrontendResult Result;
  if (!ok(readIR(Source.Path, T, *Files, Context).moveInto(Result.IR)))
    return std::nullopt;
  return Result;
}

/// From the linked module to the bytes of the main output.
std::optional<std::string> Compilation::generate(Module &M) {
  if (!ok(keepKernels(M, Request.Kernels)))
    return std::nullopt;
  checkProgram(M, T);
  if (Report.hasErrors() ||
      (applyRecordedOptions(M, Options) && !makePipeline()))
    return std::nullopt;
  json::Object Reflection = describeKernels(M, T);
  KernelReport Figures(M, T, *Passes, !Request.ReportPaths.empty());
  if (!Passes->run(M))
    return std::nullopt;
  if (Options.WantsReport && Options.Output == OutputKind::Spirv)
    Figures.addEstimates();

  TimeTraceScope Scope("emit");
  BackendOutput Result;
  if (Request.Emit == "llvm") {
    if (!Options.DebugInfo)
      StripDebugInfo(M);
    Result.Bytes = serialize(M, Request.Text);
  } else if (!ok(Back->emit(M, Passes->analyses()).moveInto(Result)) ||
             Report.hasErrors()) {
    return std::nullopt;
  }
  if (Request.Emit == "spirv" && Request.Text &&
      !ok(convertWithTool(Disassembler, {}, Result.Bytes, Options.Verbose)
              .moveInto(Result.Bytes)))
    return std::nullopt;

  for (const KernelFigures &Kernel : Result.Report)
    Figures.add(Kernel);
  if (Report.hasErrors())
    return std::nullopt;
  for (const std::string &Path : Request.ReportPaths)
    Outputs.push_back({Path, Figures.render(Path, *Files), OutputFile::Other});

  mergeReflection(Reflection, std::move(Result.Reflection));
  if (const std::string &Path = Request.HeaderPath; !Path.empty()) {
    Outputs.push_back({Path, "", OutputFile::Other});
    if (!ok(makeHeader(Path, Result.Bytes, Reflection)
                .moveInto(Outputs.back().Bytes)))
      return std::nullopt;
  }
  if (!Request.ReflectionPath.empty())
    Outputs.push_back({Request.ReflectionPath,
                       formatv("{0:2}\n", json::Value(std::move(Reflection))),
                       OutputFile::Reflection});
  return std::move(Result.Bytes);
}

bool Compilation::addDepfile(ArrayRef<Input> Inputs,
                             ArrayRef<std::string> Headers) {
  SetVector<std::string, std::vector<std::string>, StringSet<>> Read;
  for (const Input &Source : Inputs)
    if (Source.Path != "-")
      Read.insert(sys::path::remove_leading_dotslash(Source.Path).str());
  size_t SourceCount = Read.size();
  Read.insert(Headers.begin(), Headers.end());
  Read.insert(T.Files.begin(), T.Files.end());
  std::string Output = outputPath(Inputs.front()), Rule;
  if (!ok(makeDepfile(Request.Depfile, Output, Read.getArrayRef(), SourceCount)
              .moveInto(Rule)))
    return false;
  const std::string &Path = Request.Depfile.Path;
  Outputs.push_back({Path.empty() ? withExtension(Output, "d") : Path,
                     std::move(Rule), OutputFile::Other});
  return true;
}

/// Makes one main output from \p Inputs.
bool Compilation::produce(ArrayRef<Input> Inputs) {
  if (Request.DryRun || Options.Verbose)
    printSteps(Inputs);
  if (Request.DryRun)
    return true;

  std::optional<std::string> Bytes = "";
  std::vector<std::unique_ptr<Module>> Modules;
  std::vector<std::string> Headers;
  bool AllRead = true;
  for (const Input &Source : Inputs) {
    std::optional<FrontendResult> Result = read(Source);
    AllRead &= Result.has_value();
    if (!Result)
      continue;
    *Bytes += Result->Preprocessed;
    append_range(Headers, Result->Dependencies);
    if (Result->IR) {
      makeObject(*Result->IR, Options);
      if (Request.NonUniformGroups)
        allowNonUniformGroups(*Result->IR);
      Modules.push_back(std::move(Result->IR));
    }
  }
  if (!AllRead)
    return false;
  if (Request.Wanted >= Goal::Objects) {
    auto IsEsimd = [](const auto &M) { return M->getModuleFlag(EsimdFlag); };
    if (any_of(Modules, IsEsimd) && !switchToEsimd())
      return false;
    if (Options.Esimd && !all_of(Modules, IsEsimd))
      return fail("ESIMD and OpenCL inputs can't be compiled together");
    Linked = linkModules(std::move(Modules));
    if (!Linked)
      return false;
    Bytes = Request.Wanted == Goal::Objects ? serialize(*Linked, Request.Text)
                                            : generate(*Linked);
  }
  if (!Bytes)
    return false;
  if (Request.Wanted != Goal::CheckSyntax)
    Outputs.push_back({outputPath(Inputs.front()), std::move(*Bytes)});
  return !Request.Depfile.Wanted || addDepfile(Inputs, Headers);
}

bool Compilation::checkOverwrites() {
  StringSet<> Seen;
  for (const OutputFile &Output : Outputs) {
    ErrorOr<vfs::Status> Old = Files->status(Output.Path);
    if (Output.Path == "-" || (Old && !Old->isRegularFile()))
      continue;
    if (!Seen.insert(Output.Path).second)
      return fail("two outputs would both be written to '" + Output.Path + "'");
    for (const Input &Source : Request.Inputs)
      if (auto Status = Files->status(Source.Path);
          Old && Status && Status->equivalent(*Old))
        return fail("the output would overwrite the input '" + Source.Path +
                    "'; name another with -o");
  }
  return true;
}

bool Compilation::run() {
  if (Request.Wanted < Goal::Preprocess) {
    raw_string_ostream OS(Outputs.emplace_back(OutputFile{"-", ""}).Bytes);
    return describe(OS);
  }
  if (Request.DryRun || Options.Verbose)
    printVersion(Log);
  bool Traces = Request.TimeTracePath && !Request.DryRun;
  if (Traces)
    timeTraceProfilerInitialize(TraceGranularityMicroseconds, "kernelcc");
  auto StopTracing = make_scope_exit([&] {
    if (Traces)
      timeTraceProfilerCleanup();
  });
  if (!checkInputs() || !chooseTarget())
    return false;
  auto IsEsimd = [](const Input &In) { return In.Lang == Language::Esimd; };
  if (any_of(Request.Inputs, IsEsimd) && !switchToEsimd())
    return false;

  // As with cc, -c gives a file for each input. With -o they become one.
  ArrayRef<Input> Inputs = Request.Inputs;
  size_t PerOutput =
      Request.Wanted == Goal::Objects && Request.OutputPath.empty()
          ? 1
          : Inputs.size();
  for (size_t First = 0; First < Inputs.size(); First += PerOutput)
    if (!produce(Inputs.slice(First, PerOutput)))
      return false;

  if (Traces) {
    SmallString<0> Trace;
    raw_svector_ostream OS(Trace);
    timeTraceProfilerWrite(OS);
    Outputs.push_back({Request.TimeTracePath->empty()
                           ? withExtension(outputPath(Inputs.front()), "json")
                           : *Request.TimeTracePath,
                       Trace.str().str(), OutputFile::Other});
  }
  return checkOverwrites();
}

std::optional<std::vector<OutputFile>>
kernelcc::compile(const Invocation &Request,
                  IntrusiveRefCntPtr<vfs::FileSystem> Files,
                  raw_ostream &Diagnostics) {
  Compilation Job(Request, std::move(Files), Diagnostics);
  if (!Job.run())
    return std::nullopt;
  return std::move(Job.Outputs);
}
