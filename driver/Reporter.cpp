#include "driver/Reporter.h"
#include "passes/Diagnostics.h"
#include "target/Errors.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace kernelcc;
using Level = clang::DiagnosticsEngine::Level;

static constexpr unsigned MaxErrors = 20;

static void printLine(raw_ostream &OS, StringRef Place, Level Severity,
                      StringRef Message) {
  OS << Place << ": ";
  clang::TextDiagnostic::printDiagnosticLevel(OS, Severity,
                                              OS.colors_enabled());
  clang::TextDiagnostic::printDiagnosticMessage(OS, false, Message, 0, 0,
                                                OS.colors_enabled());
}

void kernelcc::printError(Error E, raw_ostream &OS, StringRef Program) {
  handleAllErrors(
      std::move(E),
      [&](const LocatedError &Located) {
        printLine(OS, Located.Location, Level::Error, Located.Message);
      },
      [&](const ErrorInfoBase &Other) {
        printLine(OS, Program, Level::Error, Other.message());
      });
}

/// Shows the source line and a caret, reading the file again: the front end
/// and its memory are gone by now.
class Reporter::Printer {
public:
  Printer(IntrusiveRefCntPtr<vfs::FileSystem> FS, raw_ostream &OS)
      : OS(OS), Options(new clang::DiagnosticOptions),
        Engine(new clang::DiagnosticIDs, Options,
               new clang::IgnoringDiagConsumer),
        Files(clang::FileSystemOptions(), std::move(FS)),
        Sources(Engine, Files) {
    Options->ShowColors = OS.colors_enabled();
  }

  void print(const DiagnosticLocation &At, Level Severity, StringRef Message) {
    std::string Path, Place = "kernelcc";
    if (At.isValid()) {
      Path = sys::path::remove_leading_dotslash(At.getAbsolutePath());
      Place = formatv("{0}:{1}:{2}", Path, At.getLine(),
                      std::max(At.getColumn(), 1u));
    }
    // Inlining and unrolling repeat a line many times.
    if (!Printed.insert(Place + Message.str()).second ||
        (Severity == Level::Error && ++Errors > MaxErrors))
      return;
    clang::OptionalFileEntryRef File = Files.getOptionalFileRef(Path);
    if (!At.isValid() || !At.getLine() || !File)
      return printLine(OS, Place, Severity, Message);
    clang::SourceLocation Location = Sources.translateLineCol(
        Sources.getOrCreateFileID(*File, clang::SrcMgr::C_User), At.getLine(),
        std::max(At.getColumn(), 1u));
    clang::TextDiagnostic(OS, Language, Options.get())
        .emitDiagnostic(clang::FullSourceLoc(Location, Sources), Severity,
                        Message, {}, {});
  }

  raw_ostream &OS;
  unsigned Errors = 0;

private:
  IntrusiveRefCntPtr<clang::DiagnosticOptions> Options;
  clang::DiagnosticsEngine Engine;
  clang::FileManager Files;
  clang::SourceManager Sources;
  clang::LangOptions Language;
  StringSet<> Printed;
};

class Reporter::Handler final : public DiagnosticHandler {
public:
  Handler(const DiagnosticSettings &Settings, Printer &Out)
      : Settings(Settings), Out(Out), Passed(Settings.Passed),
        Missed(Settings.Missed), Analysis(Settings.Analysis) {}

  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return !Settings.Passed.empty() && Passed.match(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return !Settings.Missed.empty() && Missed.match(Pass);
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return !Settings.Analysis.empty() && Analysis.match(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return !Settings.Passed.empty() || !Settings.Missed.empty() ||
           !Settings.Analysis.empty();
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Ours = dyn_cast<ProgramDiagnostic>(&Info))
      handleOurs(*Ours);
    else if (const auto *Remark = dyn_cast<DiagnosticInfoIROptimization>(&Info))
      handleRemark(*Remark);
    else if (Info.getSeverity() == DS_Error)
      handleLLVMError(Info);
    return true;
  }

private:
  void handleOurs(const ProgramDiagnostic &Info) {
    if (Info.getSeverity() == DS_Error)
      return Out.print(Info.Location, Level::Error, Info.Message);
    DiagnosticSettings::Warning Group = Settings.Groups.lookup(Info.Group);
    if (!Group.Enabled || Settings.Silent)
      return;
    bool Fatal = Group.Fatal.value_or(Settings.AllFatal);
    HasErrors |= Fatal;
    Out.print(Info.Location, Fatal ? Level::Error : Level::Warning,
              formatv("{0} [{1}-W{2}]", Info.Message, Fatal ? "-Werror," : "",
                      Info.Group)
                  .str());
  }

  void handleRemark(const DiagnosticInfoIROptimization &Remark) {
    if (!Remark.isEnabled() || Remark.getSeverity() != DS_Remark)
      return;
    StringRef Kind = Remark.isPassed()   ? ""
                     : Remark.isMissed() ? "-missed"
                                         : "-analysis";
    Out.print(Remark.isLocationAvailable()
                  ? Remark.getLocation()
                  : DiagnosticLocation(Remark.getFunction().getSubprogram()),
              Level::Remark,
              formatv("{0} [-Rpass{1}={2}]", Remark.getMsg(), Kind,
                      Remark.getPassName())
                  .str());
  }

  void handleLLVMError(const DiagnosticInfo &Info) {
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Text(OS);
    Info.print(Text);
    Out.print({}, Level::Error, Message);
  }

  const DiagnosticSettings &Settings;
  Printer &Out;
  Regex Passed, Missed, Analysis;
};

Reporter::Reporter(const DiagnosticSettings &Settings,
                   IntrusiveRefCntPtr<vfs::FileSystem> Files, raw_ostream &OS)
    : Settings(Settings), Out(std::make_unique<Printer>(std::move(Files), OS)) {
}
Reporter::~Reporter() = default;

void Reporter::listenTo(LLVMContext &Context) {
  Context.setDiagnosticHandler(std::make_unique<Handler>(Settings, *Out));
}

bool Reporter::failed(Error E) {
  if (!E)
    return false;
  ++Out->Errors;
  printError(std::move(E), Out->OS);
  return true;
}

bool Reporter::hasErrors() const { return Out->Errors > 0; }
