#include "runner/simulator/Simulator.h"
#include "runner/simulator/Decode.h"
#include "runner/simulator/Dispatch.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace kernelcc::runner::sim;

namespace kernelcc::runner {
namespace {

/// Intel's compiler adds this kernel to hold symbols; it does nothing.
constexpr StringLiteral PlaceholderKernel = "Intel_Symbol_Table_Void_Program";

class Simulator : public Executor {
public:
  Simulator(std::unique_ptr<Zebin> Loaded, const SimulatorOptions &Options);

  ArrayRef<KernelSignature> kernels() const override { return Signatures; }
  Expected<Timing> run(Launch &L) override;

private:
  struct Entry {
    const ZebinKernel *Kernel;
    /// Decoded when first launched.
    std::optional<Program> Code;
  };

  Expected<Timing> simulate(Launch &L);

  std::unique_ptr<Zebin> Module;
  SimulatorOptions Options;
  std::vector<KernelSignature> Signatures;
  StringMap<Entry> Entries;
};

Simulator::Simulator(std::unique_ptr<Zebin> Loaded,
                     const SimulatorOptions &Options)
    : Module(std::move(Loaded)), Options(Options) {
  for (const ZebinKernel &Kernel : Module->Kernels)
    if (Kernel.Info.Name != PlaceholderKernel &&
        Entries.insert({Kernel.Info.Name, {&Kernel, std::nullopt}}).second)
      Signatures.push_back(signatureOf(Kernel.Info));
}

void printStatistics(const KernelInfo &Kernel, const Statistics &Counts) {
  outs() << formatv("{0}: SIMD{1}, {2} instructions, {3} issue slots, {4} "
                    "messages, {5} bytes read, {6} bytes written\n",
                    Kernel.Name, Kernel.Environment.SimdSize,
                    Counts.Instructions, Counts.IssueSlots, Counts.Messages,
                    Counts.BytesRead, Counts.BytesWritten);
}

void printProfile(const Program &Code, const Statistics &Counts) {
  for (auto [Count, At] : zip_equal(Counts.Executions, Code.Origins))
    if (Count)
      outs() << Count << '\t' << At.Line << '\t' << At.Text << '\n';
}

Expected<Timing> Simulator::run(Launch &L) {
  Expected<Timing> Result = simulate(L);
  if (!Result)
    return failure("kernel '{0}': {1}", L.Kernel, toString(Result.takeError()));
  return Result;
}

Expected<Timing> Simulator::simulate(Launch &L) {
  auto &[Kernel, Code] = Entries[L.Kernel];
  if (!Code)
    if (Error E = decodeKernel(*Kernel, *Module->Gpu).moveInto(Code))
      return E;
  Resources Shared{*Module->Gpu, Module->Memory, {}, {}, {}, {}};
  Shared.Counts.Executions.resize(Code->Instructions.size());
  Payload Setup(Kernel->Info, *Code, L, Shared);
  if (Error E = Setup.bind())
    return E;

  Stopwatch Clock;
  Error Outcome =
      Dispatch(Kernel->Info, *Code, L, Setup, Shared, Options.MaxSteps).run();
  Timing Elapsed = Clock.elapsed();
  // Also after a fault, when it helps most.
  outs() << Setup.printed();
  if (Outcome)
    return Outcome;
  if (Options.PrintProfile)
    printProfile(*Code, Shared.Counts);
  if (Options.PrintStatistics)
    printStatistics(Kernel->Info, Shared.Counts);
  return Elapsed;
}

} // namespace

bool hasZebinMagic(StringRef File) { return File.starts_with(ELF::ElfMagic); }

std::unique_ptr<Executor> simulate(std::unique_ptr<Zebin> Module,
                                   const SimulatorOptions &Options) {
  return std::make_unique<Simulator>(std::move(Module), Options);
}

Expected<std::unique_ptr<Executor>>
openSimulator(StringRef File, const SimulatorOptions &Options) {
  Expected<std::unique_ptr<Zebin>> Module = loadZebin(File);
  if (!Module)
    return Module.takeError();
  return simulate(std::move(*Module), Options);
}

} // namespace kernelcc::runner
