#include "target/visa/VisaBackend.h"
#include "passes/legalize/LegalizeIntegers.h"
#include "target/builtins/Builtins.h"
#include "target/visa/Zebin.h"
#include "target/visa/esimd/Wide.h"
#include "target/visa/legalize/Passes.h"
#include "target/visa/machine/Printer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::visa;

namespace {

using Lowering = void(Function &, const Settings &);

template <Lowering &Lower>
class LoweringPass : public PassInfoMixin<LoweringPass<Lower>> {
public:
  explicit LoweringPass(Settings S) : S(S) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    Lower(F, S);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

private:
  Settings S;
};

class VisaBackend final : public Backend {
public:
  using Backend::Backend;
  Machine machine() const override;
  uint64_t maxVariableBytes() const override { return 256 << 20; }
  void registerPasses(PassTable &Table) const override;
  PassSteps preparation() const override;
  std::string inlining() const override;
  PassSteps legalization() const override;
  Expected<BackendOutput> emit(Module &M,
                               ModuleAnalysisManager &MAM) const override;
};

} // namespace

Machine VisaBackend::machine() const {
  Machine M = T.Hardware;
  M.VectorLengths.clear();
  M.MinLaneBytes = Options.Esimd ? 1 : 2;
  M.LargeObjects = Options.LargeBuffers;
  if (!T.Visa.hasInt64())
    erase(M.IntegerWidths, 64);
  if (Options.SimdWidth)
    M.SimdWidths = {Options.SimdWidth};
  if (Options.Registers)
    M.RegisterModes = {Options.Registers};
  return M;
}

void VisaBackend::registerPasses(PassTable &Table) const {
  registerBuiltinPasses(Table, T, Options);
  Settings S = {T, Options};
  IntrinsicFilter Keep = [S](const IntrinsicInst &Call) {
    return isNative(Call, S.T);
  };
  Table.addPlain<ExpandIntrinsicsPass>("expand-intrinsics", Keep);
  Table.addPlain<LegalizeIntegersPass>("legalize-integers",
                                       machine().IntegerWidths, Keep);
  Table.addPlain<SplitAccessesPass>(
      "split-accesses",
      [S](const AccessRest &Rest) { return messagePiece(Rest, S.T); });
  Table.addPlain<LoweringPass<lowerEsimd>>("visa-lower-esimd", S);
  Table.addPlain<LoweringPass<joinElements>>("visa-join-elements", S);
  Table.addPlain<LoweringPass<storeLargeVectors>>("visa-store-large-vectors",
                                                  S);
  Table.addPlain<LoweringPass<copyStructArguments>>("visa-copy-arguments", S);
  Table.addPlain<LoweringPass<lowerPrintf>>("visa-lower-printf", S);
  Table.addPlain<LoweringPass<expandAccesses>>("visa-expand-accesses", S);
  Table.addPlain<LoweringPass<scalarize>>("visa-scalarize", S);
  Table.addPlain<LoweringPass<lowerInputs>>("visa-lower-inputs", S);
  Table.addPlain<LoweringPass<lowerPointers>>("visa-lower-pointers", S);
  Table.addPlain<LoweringPass<expandArithmetic>>("visa-expand-arithmetic", S);
  Table.addPlain<LoweringPass<unifyExits>>("visa-unify-exits", S);
  Table.addPlain<LoweringPass<hoistUniformValues>>("visa-hoist-uniform", S);
  Table.addPlain<LoweringPass<mergeUniformLoads>>("visa-merge-uniform-loads",
                                                  S);
  Table.addPlain<LoweringPass<visa::verify>>("visa-verify", S);
}

PassSteps VisaBackend::preparation() const {
  if (Options.Esimd)
    return {"inline-calls<all>", "prepare-esimd", "lower-builtins",
            "function(visa-lower-esimd,visa-copy-arguments)"};
  return {"lower-builtins", "function(visa-copy-arguments)"};
}

std::string VisaBackend::inlining() const {
  return "inline-calls<keep-only-pure>";
}

PassSteps VisaBackend::legalization() const {
  // Passes that start with a question mark don't run at -O0. A minus marks
  // those that ESIMD does without, and a plus those that only it needs.
  auto Step = [&](std::initializer_list<StringRef> Passes) {
    SmallVector<StringRef> Chosen;
    for (StringRef Pass : Passes)
      if ((!Pass.consume_front("-") || !Options.Esimd) &&
          (!Pass.consume_front("+") || Options.Esimd) &&
          (!Pass.consume_front("?") || Options.OptLevel))
        Chosen.push_back(Pass);
    return "function(" + join(Chosen, ",") + ")";
  };
  return {// Even at -O0, images and samplers can only be in registers.
          Step({"sroa"}), "inline-calls<keep-only-pure;minimal>,globaldce",
          Step({"sroa", "visa-lower-printf", "+visa-lower-esimd", "+?early-cse",
                "+?visa-join-elements", "+visa-store-large-vectors"}),
          // Accesses get their final sizes while vectors are still whole.
          Step({"visa-expand-accesses", "expand-intrinsics",
                "-?load-store-vectorizer", "split-accesses", "visa-scalarize",
                "visa-lower-inputs", "visa-lower-pointers"}),
          // Combining can make any width and any intrinsic, so it goes first.
          Step({"?early-cse", "?instcombine<no-verify-fixpoint>",
                "make-reducible", "sroa", "lower-switch", "legalize-integers",
                "visa-scalarize", "visa-expand-arithmetic", "expand-intrinsics",
                "?early-cse", "adce"}),
          // Nothing may change the control flow after loop-simplify.
          Step({"visa-unify-exits", "loop-simplify",
                "-?visa-merge-uniform-loads", "?hoist-invariants",
                "-?visa-hoist-uniform", "?early-cse", "visa-verify"}),
          "globaldce"};
}

static KernelFigures figuresOf(const CompiledKernel &C) {
  KernelFigures Figures = {C.Interface.Kernel,
                           C.Visa.SimdWidth,
                           C.Visa.Registers,
                           C.Code.SpillBytes,
                           unsigned(C.Interface.PrivateBytes),
                           C.Interface.LocalBytes,
                           C.Code.Instructions,
                           C.Code.Messages};
  Printer Text(C.Visa);
  for (const Block &B : C.Visa.Blocks)
    for (const Inst &I : B.Insts) {
      raw_string_ostream OS(Figures.Code.emplace_back(I.Source, "").second);
      Text.print(OS, I);
    }
  return Figures;
}

static json::Object reflectionOf(const CompiledKernel &C) {
  json::Array Arguments;
  for (const Argument &Arg : C.Interface.Kernel->args()) {
    unsigned Index = Arg.getArgNo();
    json::Object Facts{{"index", Index}};
    if (auto Field = C.Interface.Payload.find({InputKind::Argument, Index});
        Field != C.Interface.Payload.end())
      Facts["payload_offset"] = Field->second.OffsetBytes;
    if (C.Interface.Bindings.contains(Index))
      Facts["binding_table_index"] = C.Interface.bindingOf(Index);
    if (isSampler(Arg.getType()))
      Facts["sampler_index"] = C.Interface.samplerIndex(&Arg);
    Arguments.push_back(std::move(Facts));
  }
  return json::Object{{"name", C.Visa.Name},
                      {"simd", C.Visa.SimdWidth},
                      {"grfs", C.Visa.Registers},
                      {"scratch_bytes", C.scratchBytes()},
                      {"local_bytes", C.Interface.LocalBytes},
                      {"arguments", std::move(Arguments)}};
}

Expected<BackendOutput> VisaBackend::emit(Module &M,
                                          ModuleAnalysisManager &MAM) const {
  ProgramData Data = layOutData(M);
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  std::vector<CompiledKernel> Kernels = compileKernels(M, FAM, T, Options);

  BackendOutput Result;
  json::Array Reflection;
  for (const CompiledKernel &C : Kernels) {
    Reflection.push_back(reflectionOf(C));
    if (Options.WantsReport)
      Result.Report.push_back(figuresOf(C));
    if (Options.Output != OutputKind::Zebin)
      Result.Bytes.append(Result.Bytes.empty() ? "" : "\n")
          .append(Options.Output == OutputKind::Visa ? C.Text : C.Code.Listing);
  }
  Result.Reflection["kernels"] = std::move(Reflection);
  if (Options.Output == OutputKind::Zebin)
    Result.Bytes = writeZebin(Kernels, Data, T, Options);
  return Result;
}

std::unique_ptr<Backend>
kernelcc::createVisaBackend(const TargetDescription &T,
                            const CodeGenOptions &Options) {
  return std::make_unique<VisaBackend>(T, Options);
}
