#include "driver/Invocation.h"
#include "driver/Depfile.h"
#include "target/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace llvm::opt;
using namespace kernelcc;

namespace {
enum OptionID {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "driver/Options.inc"
#undef OPTION
};

enum OptionFlag { ForClang = 1 << 4 };

#define PREFIX(NAME, VALUE)                                                    \
  constexpr StringLiteral NAME##_init[] = VALUE;                               \
  constexpr ArrayRef<StringLiteral> NAME(NAME##_init,                          \
                                         std::size(NAME##_init) - 1);
#include "driver/Options.inc"
#undef PREFIX

constexpr OptTable::Info AllOptions[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "driver/Options.inc"
#undef OPTION
};

struct OptionTable : GenericOptTable {
  OptionTable() : GenericOptTable(AllOptions) {}
};

/// Fills an Invocation, one topic a method, and gathers the faults.
class Interpreter {
public:
  explicit Interpreter(const InputArgList &Args) : Args(Args) {}

  Expected<Invocation> run() {
    readGoal();
    readInputs();
    readClangOptions();
    readOutputs();
    readCodeGen();
    readDiagnostics();
    if (Failure)
      return std::move(Failure);
    return std::move(Result);
  }

private:
  void fail(const Twine &Message) {
    Failure = joinErrors(std::move(Failure), createStringError(Message));
  }
  unsigned number(OptionID ID, unsigned Default);
  std::vector<std::string> list(OptionID ID);
  std::string pattern(OptionID ID);
  bool readOwnWarning(StringRef Name);
  void addInput(StringRef Path, std::optional<Language> Forced);

  void readGoal();
  void readInputs();
  void readClangOptions();
  void readOutputs();
  void readCodeGen();
  void readDiagnostics();

  const InputArgList &Args;
  Invocation Result;
  Error Failure = Error::success();
};
} // namespace

unsigned Interpreter::number(OptionID ID, unsigned Default) {
  const Arg *Given = Args.getLastArg(ID);
  unsigned Value = Default;
  if (Given && (!to_integer(Given->getValue(), Value, 10) || Value == 0))
    fail("'" + Given->getAsString(Args) + "' needs a number above 0");
  return Value;
}

/// The values of an option that may be repeated, or hold several with commas.
std::vector<std::string> Interpreter::list(OptionID ID) {
  std::vector<std::string> Items;
  for (const Arg *Given : Args.filtered(ID))
    for (StringRef Item : split(Given->getValue(), ','))
      Items.push_back(Item.str());
  return Items;
}

std::string Interpreter::pattern(OptionID ID) {
  std::string Pattern = join(Args.getAllArgValues(ID), "|"), Why;
  if (!Pattern.empty() && !Regex(Pattern).isValid(Why))
    fail("'" + Pattern + "' is not a regular expression: " + Why);
  return Pattern;
}

void Interpreter::readGoal() {
  static constexpr std::pair<OptionID, Goal> ByPriority[] = {
      {OPT_help, Goal::Help},
      {OPT_version, Goal::Version},
      {OPT_doctor, Goal::Doctor},
      {OPT_list_targets, Goal::ListTargets},
      {OPT_print_target, Goal::PrintTarget},
      {OPT_print_pipeline, Goal::PrintPipeline},
      {OPT_E, Goal::Preprocess},
      {OPT_fsyntax_only, Goal::CheckSyntax},
      {OPT_c, Goal::Objects}};
  for (auto [ID, Wanted] : reverse(ByPriority))
    if (Args.hasArg(ID))
      Result.Wanted = Wanted;
  if (Args.size() == 1 && Args.hasArg(OPT_v))
    Result.Wanted = Goal::Version;
  Result.Target = Args.getLastArgValue(OPT_target);
  Result.DryRun = Args.hasArg(OPT_dry_run);
}

void Interpreter::addInput(StringRef Path, std::optional<Language> Forced) {
  std::optional<Language> Lang =
      Forced ? Forced
             : StringSwitch<std::optional<Language>>(sys::path::extension(Path))
                   .CasesLower(".cl", ".ocl", ".i", Language::OpenCL)
                   .CaseLower(".clcpp", Language::OpenCLCpp)
                   .CasesLower(".cpp", ".cc", ".cxx", Language::Esimd)
                   .CasesLower(".bc", ".ll", ".o", Language::IR)
                   .Default(std::nullopt);
  if (!Lang && Path != "-")
    return fail("cannot tell the language of '" + Path +
                "' from its name; put '-x cl', '-x clcpp', '-x esimd' or '-x "
                "ir' before it");
  if (Lang != Language::IR && Lang != Language::Esimd &&
      Args.getLastArgValue(OPT_cl_std).starts_with_insensitive("clc++"))
    Lang = Language::OpenCLCpp;
  Result.Inputs.push_back({Path.str(), Lang.value_or(Language::OpenCL)});
}

void Interpreter::readInputs() {
  const StringMap<std::optional<Language>> Languages = {
      {"cl", Language::OpenCL},
      {"clcpp", Language::OpenCLCpp},
      {"esimd", Language::Esimd},
      {"ir", Language::IR},
      {"none", std::nullopt}};
  // An -x after the last input is meant for them all.
  std::optional<Language> Forced;
  auto Relevant = Args.filtered(OPT_x, OPT_INPUT, OPT_rest);
  if (const Arg *Last = Args.getLastArg(OPT_x, OPT_INPUT, OPT_rest);
      Last && Last->getOption().matches(OPT_x))
    Forced = Languages.lookup(Last->getValue());
  for (const Arg *Given : Relevant) {
    if (!Given->getOption().matches(OPT_x))
      for (StringRef Path : Given->getValues())
        addInput(Path, Forced);
    else if (Languages.contains(Given->getValue()))
      Forced = Languages.lookup(Given->getValue());
    else
      fail("unknown language '" + Twine(Given->getValue()) +
           "'; -x takes cl, clcpp, esimd or ir");
  }
}

/// Takes a -W option that is about one of the warnings in Warnings.def.
bool Interpreter::readOwnWarning(StringRef Name) {
  DiagnosticSettings &Settings = Result.Diagnostics;
  bool On = !Name.consume_front("no-");
  if (Name == "error")
    Settings.AllFatal = On;
  bool AboutErrors = Name.consume_front("error=");
  auto Found = Settings.Groups.find(Name);
  if (Found == Settings.Groups.end())
    return false;
  if (AboutErrors)
    Found->second.Fatal = On;
  if (On || !AboutErrors)
    Found->second.Enabled = On;
  return true;
}

void Interpreter::readClangOptions() {
#define KERNELCC_WARNING(Group, OnByDefault)                                   \
  Result.Diagnostics.Groups[Group].Enabled = OnByDefault;
#include "passes/Warnings.def"
  ArgStringList Rendered;
  for (const Arg *Given : Args) {
    const Option &Kind = Given->getOption();
    if (Kind.hasFlag(ForClang) || Kind.matches(OPT_w) ||
        (Kind.matches(OPT_W) && !readOwnWarning(Given->getValue())))
      Given->render(Args, Rendered);
  }
  if (Args.hasArg(OPT_cl_strict_aliasing))
    Rendered.append({"-fstrict-aliasing", "-O2"});
  // The translator would take the checksums of DWARF 5 for source text.
  if (Args.hasFlag(OPT_g, OPT_g0, false))
    Rendered.push_back("-gdwarf-4");
  Result.ClangOptions.assign(Rendered.begin(), Rendered.end());
}

void Interpreter::readOutputs() {
  const StringMap<OutputKind> Kinds = {{"spirv", OutputKind::Spirv},
                                       {"llvm", OutputKind::Spirv},
                                       {"visa", OutputKind::Visa},
                                       {"asm", OutputKind::Assembly},
                                       {"zebin", OutputKind::Zebin}};
  Result.Emit = Args.getLastArgValue(OPT_emit, "spirv");
  Result.CodeGen.Output = Kinds.lookup(Result.Emit);
  if (!Kinds.contains(Result.Emit)) {
    std::string Hint = suggestion(Result.Emit, Kinds.keys());
    fail("unknown output kind '" + Result.Emit + "'" +
         (Hint.empty() ? "; --emit takes spirv, llvm, visa, asm or zebin"
                       : Hint));
  }
  Result.Text = Args.hasArg(OPT_S);
  if (Result.Text && Result.Emit == "zebin")
    fail("a zebin has no text form; use --emit=visa or --emit=asm");
  Result.OutputPath = Args.getLastArgValue(OPT_o);
  Result.ReflectionPath = Args.getLastArgValue(OPT_reflect);
  Result.HeaderPath = Args.getLastArgValue(OPT_embed);
  if (Args.hasArg(OPT_embed) && Result.HeaderPath.empty())
    fail("'--embed=' needs a file name");
  Result.Kernels = list(OPT_kernel);
  Result.ReportPaths = list(OPT_report_file);
  if (Args.hasArg(OPT_report))
    Result.ReportPaths.push_back("-");
  if (is_contained(Result.ReportPaths, ""))
    fail("'--report=' needs a file name");
  if (Result.OutputPath == "-" && is_contained(Result.ReportPaths, "-"))
    fail("the output and the report can't both go to standard output");
  if (Result.Wanted > Goal::PrintPipeline && Result.Wanted != Goal::Module)
    for (const Arg *Given : Args.filtered(OPT_reflect, OPT_embed, OPT_kernel,
                                          OPT_report, OPT_report_file))
      fail("'" + Given->getAsString(Args) + "' needs a linked module, so it " +
           "can't go with -c, -E or -fsyntax-only");
  if (Args.hasArg(OPT_ftime_trace, OPT_ftime_trace_file))
    Result.TimeTracePath = Args.getLastArgValue(OPT_ftime_trace_file).str();

  DepfileSettings &Depfile = Result.Depfile;
  Depfile.Wanted = Args.hasArg(OPT_MD, OPT_MF);
  Depfile.PhonyRules = Args.hasArg(OPT_MP);
  Depfile.Path = Args.getLastArgValue(OPT_MF);
  for (const Arg *Given : Args.filtered(OPT_MT, OPT_MQ))
    Depfile.Targets.push_back(Given->getOption().matches(OPT_MQ)
                                  ? escapeForMake(Given->getValue())
                                  : Given->getValue());
}

void Interpreter::readCodeGen() {
  CodeGenOptions &Options = Result.CodeGen;
  StringRef Level = Args.getLastArgValue(OPT_O, "2");
  if (!to_integer(Level.empty() ? "2" : Level, Options.OptLevel, 10) ||
      Options.OptLevel > 3)
    fail("unknown optimisation level '-O" + Level + "'; use -O0 to -O3");
  if (Args.hasArg(OPT_cl_opt_disable))
    Options.OptLevel = 0;
  Options.DebugInfo = Args.hasFlag(OPT_g, OPT_g0, false);
  Options.DenormsAreZero = Args.hasArg(OPT_cl_denorms_are_zero);
  Options.RelaxedMath =
      Args.hasArg(OPT_cl_fast_relaxed_math, OPT_cl_unsafe_math_optimizations);
  Options.RoundedDivideSqrt = Args.hasArg(OPT_cl_rounded_divide_sqrt);
  Options.KernelArgInfo = Args.hasArg(OPT_cl_kernel_arg_info);
  Options.LargeBuffers = Args.hasArg(OPT_large_buffers);
  Options.SimdWidth = number(OPT_simd, 0);
  Options.Registers = number(OPT_grf, 0);
  Options.Jobs = number(OPT_j, hardware_concurrency().compute_thread_count());
  Options.Verbose = Args.hasArg(OPT_v);

  for (const std::string &Name : list(OPT_disable_pass))
    Result.Passes.Disabled.insert(Name);
  for (const std::string &Name : list(OPT_print_after))
    Result.Passes.PrintAfter.insert(Name);
  Result.Passes.VerifyEach = Args.hasArg(OPT_verify_each);
}

void Interpreter::readDiagnostics() {
  DiagnosticSettings &Settings = Result.Diagnostics;
  Settings.Silent = Args.hasArg(OPT_w);
  Settings.Passed = pattern(OPT_Rpass);
  Settings.Missed = pattern(OPT_Rpass_missed);
  Settings.Analysis = pattern(OPT_Rpass_analysis);
  if (const Arg *Last =
          Args.getLastArg(OPT_fcolor_diagnostics, OPT_fno_color_diagnostics))
    Settings.Colors = Last->getOption().matches(OPT_fcolor_diagnostics);
}

Expected<Invocation>
kernelcc::parseCommandLine(ArrayRef<const char *> Arguments,
                           vfs::FileSystem &Files) {
  BumpPtrAllocator Strings;
  SmallVector<const char *> Expanded(Arguments);
  if (Error E = cl::ExpansionContext(Strings, cl::TokenizeGNUCommandLine)
                    .setVFS(&Files)
                    .expandResponseFiles(Expanded))
    return E;
  for (StringRef Argument : Expanded)
    if (Argument.consume_front("@"))
      return createStringError("cannot read response file '" + Argument + "'");

  OptionTable Table;
  unsigned MissingIndex = 0, MissingCount = 0;
  InputArgList Args = Table.ParseArgs(Expanded, MissingIndex, MissingCount);
  if (MissingCount)
    return createStringError("'" + Twine(Expanded[MissingIndex]) +
                             "' needs a value");
  if (const Arg *Unknown = Args.getLastArg(OPT_UNKNOWN)) {
    std::string Text = Unknown->getAsString(Args), Nearest;
    bool IsClose = Table.findNearest(Text, Nearest) <= 2;
    return createStringError(
        "unknown option '" + Text + "'" +
        (IsClose ? "; did you mean '" + Nearest + "'?" : "; see --help"));
  }
  return Interpreter(Args).run();
}

void kernelcc::printHelp(raw_ostream &OS) {
  OptionTable().printHelp(
      OS, "kernelcc <file>... -target <name|file> [options] [@response-file]",
      "compiles OpenCL C kernels to SPIR-V, or to Intel vISA and machine code");
  OS << R"(
Examples:
  kernelcc blur.cl -target gen12                 writes blur.spv for Intel's driver
  kernelcc blur.cl -target vulkan -S -o -        prints SPIR-V for Vulkan
  kernelcc a.cl b.cl -target xe-hpc -o app.spv   links two sources into one module
)";
}
