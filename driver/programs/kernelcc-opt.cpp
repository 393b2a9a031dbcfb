//===----------------------------------------------------------------------===//
// Runs any of our passes or LLVM's on IR, with a target's figures.
//===----------------------------------------------------------------------===//

#include "driver/Reporter.h"
#include "target/TargetLoader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace kernelcc;

static cl::OptionCategory Category("kernelcc-opt options");
static cl::opt<std::string> InputPath(cl::Positional, cl::init("-"),
                                      cl::desc("<IR file>"), cl::cat(Category));
static cl::opt<std::string>
    OutputPath("o", cl::init("-"), cl::desc("Output file"), cl::cat(Category));
static cl::opt<std::string> TargetName("target", cl::init("gen12"),
                                       cl::desc("Target name or file"),
                                       cl::cat(Category));
static cl::opt<OutputKind>
    Emit("emit", cl::desc("The back end whose passes and limits apply"),
         cl::values(clEnumValN(OutputKind::Spirv, "spirv", "(the default)"),
                    clEnumValN(OutputKind::Visa, "visa", "vISA")),
         cl::cat(Category));
static cl::list<std::string>
    Pipelines("passes", cl::desc("A pipeline, as for opt; may be repeated"),
              cl::cat(Category));
static cl::opt<bool> AsText("S", cl::desc("Write text, not bitcode"),
                            cl::cat(Category));
static cl::opt<bool> NoOutput("disable-output", cl::desc("Write no IR"),
                              cl::cat(Category));
static cl::opt<bool> ListPasses("list-passes", cl::desc("List our passes"),
                                cl::cat(Category));
static cl::opt<std::string> Passed("Rpass", cl::desc("As for kernelcc"),
                                   cl::cat(Category));
static cl::opt<std::string> Missed("Rpass-missed", cl::desc("As for kernelcc"),
                                   cl::cat(Category));
static cl::opt<std::string>
    Analysis("Rpass-analysis", cl::desc("As for kernelcc"), cl::cat(Category));

static Expected<std::unique_ptr<Module>> readModule(LLVMContext &Context) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(InputPath, Problem, Context);
  if (!M)
    Problem.print(nullptr, errs());
  if (!M || verifyModule(*M, &errs()))
    return createStringError("'" + InputPath + "' is not valid LLVM IR");
  return M;
}

int main(int Count, char **Words) {
  InitLLVM Init(Count, Words);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Count, Words, "runs kernelcc's passes on IR\n");
  errs().enable_colors(errs().has_colors());
  ExitOnError Check("kernelcc-opt: error: ");

  DiagnosticSettings Settings;
  Settings.Passed = Passed;
  Settings.Missed = Missed;
  Settings.Analysis = Analysis;
  Reporter Report(Settings, vfs::getRealFileSystem(), errs());
  LLVMContext Context;
  Report.listenTo(Context);
  std::unique_ptr<Module> M;

  TargetDescription T =
      Check(loadTarget(TargetName, *vfs::getRealFileSystem()));
  CodeGenOptions Options;
  Options.Output = Emit;
  std::unique_ptr<Backend> Back = createBackend(T, Options);
  PassControls Controls;
  Controls.VerifyEach = true;
  auto Passes = Check(PassRunner::create(T, *Back, Controls, errs()));
  if (ListPasses) {
    for (StringRef Name : Passes->table().names())
      outs() << Name << '\n';
    return 0;
  }
  for (const std::string &Pipeline : Pipelines)
    Check(Passes->addPipeline(Pipeline));

  M = Check(readModule(Context));
  if (!Passes->run(*M))
    return 1;
  if (!NoOutput)
    Check(writeToOutput(OutputPath, [&](raw_ostream &OS) {
      AsText ? M->print(OS, nullptr) : WriteBitcodeToFile(*M, OS);
      return Error::success();
    }));
  return 0;
}
