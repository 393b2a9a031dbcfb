#include "driver/report/Report.h"
#include "driver/report/Render.h"
#include "passes/Diagnostics.h"
#include "passes/Primitives.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace kernelcc;

/// A file and a line in it; line 0 stands for code that has no place.
using Place = std::pair<std::string, unsigned>;

static Place placeOf(StringRef Path, unsigned Line) {
  return {jsonText(sys::path::remove_leading_dotslash(Path)), Line};
}

static Place placeOf(const DiagnosticLocation &At) {
  return At.isValid() && At.getLine()
             ? placeOf(At.getAbsolutePath(), At.getLine())
             : Place();
}

static json::Object located(const Place &Where,
                            std::initializer_list<json::Object::KV> Known) {
  json::Object Facts(Known);
  Facts["file"] = Where.first;
  Facts["line"] = Where.second;
  return Facts;
}

static json::Object describePeak(const KernelPressure &Whole,
                                 const VariableNames &Names) {
  LaneLayout Layout = Whole.layout();
  PressurePeak Peak = Whole.peak();
  std::multimap<int64_t, json::Value, std::greater<>> LargestFirst;
  for (auto &[V, Size] : Whole.liveAt(*Peak.At))
    if (int64_t Bytes = Size.bytes(Layout))
      LargestFirst.emplace(
          Bytes,
          located(placeOf(locate(*V)), {{"name", jsonText(Names.of(*V))},
                                        {"bytes", Bytes},
                                        {"uniform", Size.UniformBytes > 0}}));
  return located(placeOf(locate(*Peak.At)),
                 {{"registers", Peak.Live.registers(Layout)},
                  {"flags", Peak.Live.Flags},
                  {"values", json::Array(make_second_range(LargestFirst))}});
}

static json::Array describeLines(const KernelPressure &Whole,
                                 const KernelFigures &Figures) {
  struct Line {
    int64_t Registers = 0;
    json::Array Code;
  };
  std::map<Place, Line> Lines;
  Whole.scan([&](const Instruction &I, Pressure Live) {
    // A call's line stands for all that was inlined there.
    for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
      if (At->getLine()) {
        int64_t &Most = Lines[placeOf(DebugLoc(At))].Registers;
        Most = std::max(Most, Live.registers(Whole.layout()));
      }
  });
  for (auto &[Source, Text] : Figures.Code)
    Lines[Source ? placeOf(Source->getDebugLoc()) : Place()].Code.push_back(
        jsonText(Text));

  json::Array Described;
  for (auto &[Where, Own] : Lines)
    Described.push_back(located(
        Where, {{"registers", Own.Registers}, {"code", std::move(Own.Code)}}));
  return Described;
}

KernelReport::KernelReport(Module &M, const TargetDescription &T,
                           PassRunner &Passes, bool IsWanted)
    : M(M), T(T), Passes(Passes), IsWanted(IsWanted) {
  if (!IsWanted)
    return;
  Names.read(M);
  std::vector<std::string> Explained = {"loop-unroll"};
  for (StringRef Name : Passes.table().names())
    Explained.push_back(Name.str());
  Remarks = logRemarks(M.getContext(), std::move(Explained));
}

KernelPressure KernelReport::measure(const KernelFigures &Figures) const {
  auto &Proxy =
      Passes.analyses().getResult<FunctionAnalysisManagerModuleProxy>(M);
  return {*Figures.Kernel,
          Proxy.getManager(),
          {Figures.SimdWidth, T.Hardware.RegisterBytes}};
}

json::Array KernelReport::remarksOn(Function &Kernel) const {
  StringSet<> Functions;
  for (const Function *F : callersFirst(&Kernel))
    Functions.insert(F->getName());
  // Inlining and unrolling repeat a line many times.
  std::set<std::pair<Place, StringRef>> Seen;
  json::Array Described;
  for (const LoggedRemark &Remark : *Remarks) {
    if (!Functions.contains(Remark.Function))
      continue;
    Place Where = placeOf(Remark.File, Remark.Line);
    if (Seen.emplace(Where, Remark.Message).second)
      Described.push_back(
          located(Where, {{"kind", Remark.Kind},
                          {"pass", Remark.Pass},
                          {"message", jsonText(Remark.Message)}}));
  }
  return Described;
}

json::Object KernelReport::describe(const KernelFigures &Figures) const {
  Function &Kernel = *Figures.Kernel;
  KernelPressure Whole = measure(Figures);
  return located(placeOf(locate(Kernel)),
                 {{"name", jsonText(Kernel.getName())},
                  {"simd_width", Figures.SimdWidth},
                  {"registers", Figures.Registers},
                  {"peak", describePeak(Whole, Names)},
                  {"lines", describeLines(Whole, Figures)},
                  {"remarks", remarksOn(Kernel)}});
}

static void warnAtPeak(const KernelFigures &Figures,
                       const KernelPressure &Whole, const Twine &What) {
  reportWarning(*Whole.peak().At, "spill",
                formatv("kernel '{0}' {1} at SIMD{2}; its pressure peaks here, "
                        "at {3} of {4} registers",
                        Figures.Kernel->getName(), What.str(),
                        Figures.SimdWidth, Whole.peakRegisters(),
                        Figures.Registers));
}

void KernelReport::add(const KernelFigures &Figures) {
  if (Figures.SpillBytes)
    warnAtPeak(Figures, measure(Figures),
               "spills " + Twine(Figures.SpillBytes) + " bytes");
  if (!IsWanted)
    return;
  json::Object Kernel = describe(Figures);
  Kernel["spill_bytes"] = Figures.SpillBytes;
  Kernel["private_bytes"] = Figures.PrivateBytes;
  Kernel["local_bytes"] = Figures.LocalBytes;
  Kernel["instructions"] = Figures.Instructions;
  Kernel["messages"] = Figures.Messages;
  Kernels.push_back(std::move(Kernel));
}

void KernelReport::addEstimates() {
  const Machine &Hardware = T.Hardware;
  LaneLayout Narrowest = {Hardware.SimdWidths.front(), Hardware.RegisterBytes};
  for (Function &Kernel : make_filter_range(M, isKernel)) {
    KernelFigures Figures = {&Kernel,
                             layoutOfKernel(Kernel, Narrowest).SimdWidth,
                             Hardware.RegisterModes.front()};
    KernelPressure Whole = measure(Figures);
    if (Whole.peakRegisters() > Figures.Registers)
      warnAtPeak(Figures, Whole, "is likely to spill");
    if (IsWanted)
      Kernels.push_back(describe(Figures));
  }
}

std::string KernelReport::render(StringRef Path, vfs::FileSystem &Files) const {
  json::Object Whole{{"target", jsonText(T.Name)},
                     {"register_bytes", T.Hardware.RegisterBytes},
                     {"kernels", json::Array(Kernels)}};
  if (Path.ends_with_insensitive(".json"))
    return formatv("{0:2}\n", json::Value(std::move(Whole)));
  if (Path.ends_with_insensitive(".html") || Path.ends_with_insensitive(".htm"))
    return renderPage(std::move(Whole), Files);
  return renderTable(Kernels);
}
