#include "target/visa/CompiledKernel.h"
#include "passes/Diagnostics.h"
#include "target/visa/machine/Checker.h"
#include "target/visa/machine/Printer.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace kernelcc::visa {
namespace {

/// Quotes a source line wherever the code turns to another.
class LineCommenter {
public:
  std::string operator()(const Inst &I) {
    const DILocation *Location =
        I.Source ? I.Source->getDebugLoc().get() : nullptr;
    if (!Location || !Location->getLine() ||
        (Last && Last->getLine() == Location->getLine() &&
         Last->getFile() == Location->getFile()))
      return "";
    Last = Location;
    ArrayRef<StringRef> Lines = linesOf(*Location->getFile());
    unsigned Line = Location->getLine();
    return (Location->getFilename() + ":" + Twine(Line) + ": " +
            (Line <= Lines.size() ? Lines[Line - 1].trim().take_front(200)
                                  : ""))
        .str();
  }

private:
  struct File {
    std::unique_ptr<MemoryBuffer> Text;
    SmallVector<StringRef, 0> Lines;
  };

  ArrayRef<StringRef> linesOf(const DIFile &Source) {
    auto [Entry, IsNew] = Files.try_emplace(&Source);
    SmallString<128> Path(Source.getFilename());
    sys::fs::make_absolute(Source.getDirectory(), Path);
    if (IsNew && sys::fs::is_regular_file(Path))
      if (auto Read = MemoryBuffer::getFile(Path)) {
        Entry->second.Text = std::move(*Read);
        Entry->second.Text->getBuffer().split(Entry->second.Lines, '\n');
      }
    return Entry->second.Lines;
  }

  const DILocation *Last = nullptr;
  std::map<const DIFile *, File> Files;
};

} // namespace

static bool selectNextShape(CompiledKernel &C, const TargetDescription &T,
                            const CodeGenOptions &Options,
                            LineCommenter &Lines) {
  TimeTraceScope Scope("select", C.Interface.Kernel->getName());
  C.Visa = selectKernel(C.Interface, C.Fallbacks.back(), T, Options);
  C.Fallbacks.pop_back();
  if (Error E = check(C.Visa, T)) {
    reportError(*C.Interface.Kernel, toString(std::move(E)));
    return false;
  }
  C.Text.clear();
  raw_string_ostream OS(C.Text);
  Printer(C.Visa).print(
      OS, Options.DebugInfo ? Printer::Commenter(std::ref(Lines)) : nullptr);
  return true;
}

/// Finalizes kernels side by side, and reports the first of them that fails.
static bool finalizeAll(ArrayRef<CompiledKernel *> Kernels,
                        const TargetDescription &T,
                        const CodeGenOptions &Options) {
  TimeTraceScope Scope("finalize");
  std::vector<std::string> Failures(Kernels.size());
  DefaultThreadPool Pool(hardware_concurrency(std::max(Options.Jobs, 1u)));
  for (size_t Index : seq(Kernels.size()))
    Pool.async([&, Index] {
      CompiledKernel &C = *Kernels[Index];
      if (Error E =
              finalize(C.Visa, C.Text, T, Options.Verbose).moveInto(C.Code))
        Failures[Index] = toString(std::move(E));
    });
  Pool.wait();
  for (auto [C, Failure] : zip_equal(Kernels, Failures))
    if (!Failure.empty()) {
      reportError(*C->Interface.Kernel, Failure);
      return false;
    }
  return true;
}

std::vector<CompiledKernel> compileKernels(Module &M,
                                           FunctionAnalysisManager &FAM,
                                           const TargetDescription &T,
                                           const CodeGenOptions &Options) {
  std::vector<CompiledKernel> Kernels;
  for (Function &F : make_filter_range(M, isKernel)) {
    KernelInterface Interface(F, T);
    std::vector<ThreadShape> Shapes = chooseShapes(Interface, FAM, T, Options);
    if (Shapes.empty())
      return {};
    Kernels.push_back(
        {std::move(Interface), {Shapes.rbegin(), Shapes.rend()}, {}, {}, {}});
  }

  LineCommenter Lines;
  SmallVector<CompiledKernel *> Pending(make_pointer_range(Kernels));
  while (!Pending.empty()) {
    for (CompiledKernel *C : Pending)
      if (!selectNextShape(*C, T, Options, Lines))
        return {};
    if (Options.Output == OutputKind::Visa && !Options.WantsReport)
      break;
    if (!finalizeAll(Pending, T, Options))
      return {};
    erase_if(Pending, [](CompiledKernel *C) {
      return !(C->Code.SpillBytes || C->Code.IsTooCrowded) ||
             C->Fallbacks.empty();
    });
  }
  for (const CompiledKernel &C : Kernels)
    if (C.Code.IsTooCrowded)
      reportError(*C.Interface.Kernel,
                  "kernel '" + C.Visa.Name +
                      "' indexes arrays or vectors that don't fit in " +
                      Twine(C.Visa.Registers) + " registers at SIMD" +
                      Twine(C.Visa.SimdWidth));
    else if (C.scratchBytes() > T.Visa.ScratchBytes)
      reportError(*C.Interface.Kernel,
                  "kernel '" + C.Visa.Name + "' needs " +
                      Twine(C.scratchBytes()) +
                      " bytes of private and spill memory for a thread of " +
                      Twine(C.Visa.SimdWidth) + " work-items, but " + T.Name +
                      " has " + Twine(T.Visa.ScratchBytes));
  return Kernels;
}

} // namespace kernelcc::visa
