// kernelcc-run: runs the kernels of a compiled module.

#include "runner/tool/LaunchFile.h"
#include "runner/tool/Match.h"
#include "runner/tool/Module.h"
#include "runner/tool/ShortForm.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <unistd.h>

using namespace llvm;
using namespace kernelcc::runner;

/// A kernel's name has no dot or slash.
static bool namesLaunchFile(StringRef Operand) {
  return Operand == "-" || Operand.find_first_of("./") != StringRef::npos;
}

static Expected<Request> readShortForm(const Options &O) {
  Request R;
  R.Where = O.Module;
  R.Kernel = O.Operands.front();
  for (const auto &[Name, Text, Sizes] :
       {std::tuple("--global", O.Global, &R.Global),
        std::tuple("--local", O.Local, &R.Local),
        std::tuple("--offset", O.Offset, &R.Offset)})
    if (Error E = parseSizes(Text).moveInto(*Sizes))
      return inContext(Name, std::move(E));
  if (R.Global.empty())
    R.Global = R.Local.empty() ? std::vector<uint64_t>{1} : R.Local;
  for (StringRef Text : drop_begin(O.Operands))
    if (Error E = parseArgument(Text).moveInto(R.Arguments.emplace_back()))
      return E;
  return R;
}

static Expected<std::vector<Request>> readRequests(const Options &O) {
  if (O.Operands.empty())
    return std::vector<Request>();
  if (!namesLaunchFile(O.Operands.front())) {
    std::vector<Request> Requests(1);
    if (Error E = readShortForm(O).moveInto(Requests.front()))
      return E;
    return Requests;
  }
  if (O.Operands.size() > 1 || !(O.Global + O.Local + O.Offset).empty())
    return failure("'{0}' names a launch file, which takes no sizes or "
                   "arguments from the command line",
                   O.Operands.front());
  return readLaunchFile(O.Operands.front());
}

static void printResults(const Options &O, const Request &R,
                         const KernelSignature &Kernel, const Launch &Before,
                         const Launch &After) {
  for (auto [Index, Wanted] : enumerate(R.Arguments)) {
    if (!Wanted.Type || !Wanted.memoryBytes() || O.Print == Printed::None)
      continue;
    const Bytes &Data = After.Arguments[Index].Data;
    bool HadContents =
        !Wanted.Initial.Data.empty() || !Wanted.InputFile.empty();
    if (O.Print == Printed::Results && HadContents &&
        Data == Before.Arguments[Index].Data)
      continue;
    const std::string &Name = Kernel.Parameters[Index].Name;
    outs() << (Name.empty() ? "arg" + utostr(Index) : Name) << ": ";
    printElements(outs(), *Wanted.Type, Data, O.Hex);
    outs() << '\n';
  }
}

static void printTimings(StringRef Kernel, ArrayRef<Timing> Timings) {
  auto Summary = [&](double Timing::*Clock) {
    std::vector<double> Milliseconds;
    for (const Timing &T : Timings)
      Milliseconds.push_back(1000 * T.*Clock);
    sort(Milliseconds);
    return formatv("min {0:f3} ms, median {1:f3} ms", Milliseconds.front(),
                   Milliseconds[(Milliseconds.size() - 1) / 2])
        .str();
  };
  outs() << formatv("{0}: {1} run{2}; elapsed {3}; CPU {4}\n", Kernel,
                    Timings.size(), Timings.size() == 1 ? "" : "s",
                    Summary(&Timing::Seconds), Summary(&Timing::CpuSeconds));
}

static Error run(const Options &O, Executor &Module, const Request &R,
                 Launch Before) {
  if (Error E = fillArguments(R, Before))
    return E;
  Launch After;
  std::vector<Timing> Timings;
  do {
    After = Before;
    if (Error E = Module.run(After).moveInto(Timings.emplace_back()))
      return inContext(R.Where, std::move(E));
  } while (Timings.size() < O.Repeat);
  printResults(O, R, *Module.findKernel(R.Kernel), Before, After);
  if (O.Repeat)
    printTimings(R.Kernel, Timings);
  outs().flush();
  return writeOutputs(R, After);
}

static Error run(const Options &O) {
  if (O.ListDevices) {
    listDevices(outs());
    return Error::success();
  }
  if (O.Module.empty())
    return failure("no module to run; see --help");
  Expected<std::vector<Request>> Requests = readRequests(O);
  if (!Requests)
    return Requests.takeError();
  for (const Request &R : *Requests)
    if (Error E = checkRequest(R))
      return E;
  std::unique_ptr<Executor> Module;
  if (Error E = openModule(O).moveInto(Module))
    return E;
  if (O.Operands.empty())
    for (const KernelSignature &Kernel : Module->kernels())
      outs() << formatSignature(Kernel) << '\n';

  // Nothing runs unless every launch fits its kernel.
  std::vector<Launch> Launches;
  for (const Request &R : *Requests)
    if (Error E = matchKernel(R, *Module).moveInto(Launches.emplace_back()))
      return E;
  for (auto [R, L] : zip_equal(*Requests, Launches))
    if (Error E = run(O, *Module, R, std::move(L)))
      return E;
  return Error::success();
}

/// A CPU device runs kernels in this process, so their faults are ours.
static void explainFault(int Signal) {
  constexpr StringLiteral Message =
      "kernelcc-run: error: the kernel or the driver crashed; check that each "
      "buffer is as large as the kernel expects\n";
  [[maybe_unused]] ssize_t Written =
      write(STDERR_FILENO, Message.data(), Message.size());
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

int main(int Argc, char **Argv) {
  std::signal(SIGSEGV, explainFault);
  std::signal(SIGBUS, explainFault);
  if (Error E = run(parseOptions(Argc, Argv))) {
    outs().flush();
    WithColor::error(errs(), "kernelcc-run") << toString(std::move(E)) << '\n';
    return 1;
  }
  return 0;
}
