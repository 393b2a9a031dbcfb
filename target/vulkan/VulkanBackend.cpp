#include "target/vulkan/VulkanBackend.h"
#include "passes/legalize/LegalizeIntegers.h"
#include "target/builtins/Builtins.h"
#include "target/vulkan/LocalizeHandles.h"
#include "target/vulkan/LowerArithmetic.h"
#include "target/vulkan/LowerInterface.h"
#include "target/vulkan/Opcodes.h"
#include "target/vulkan/Reflection.h"
#include "target/vulkan/Scalarize.h"
#include "target/vulkan/Verifier.h"
#include "target/vulkan/Writer.h"

using namespace llvm;
using namespace kernelcc;

static bool hasInstruction(const IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  // lower-arithmetic builds these from bit searches.
  if (ID == Intrinsic::ctlz || ID == Intrinsic::cttz)
    return Call.getType()->isIntOrIntVectorTy(32);
  return callOpcode(Call).has_value();
}

namespace {
class VulkanBackend final : public Backend {
public:
  using Backend::Backend;

  Machine machine() const override {
    Machine M = T.Hardware;
    M.StorageWidths = T.Vulkan.StorageWidths;
    return M;
  }

  uint64_t maxVariableBytes() const override { return 64 << 20; }
  void registerPasses(PassTable &Table) const override {
    registerBuiltinPasses(Table, T, Options);
    Table.addPlain<LowerPrintfPass>("lower-printf", T.Vulkan.PrintfBufferBytes);
    Table.addPlain<LowerInterfacePass>("lower-interface");
    Table.addPlain<ExpandIntrinsicsPass>("expand-intrinsics", hasInstruction);
    Table.addPlain<LegalizeIntegersPass>(
        "legalize-integers", T.Hardware.IntegerWidths, hasInstruction);
    Table.addPlain<ScalarizePass>("scalarize");
    Table.addPlain<LowerArithmeticPass>("lower-arithmetic");
    Table.addPlain<LocalizeHandlesPass>("localize-handles");
    Table.addPlain<VerifyVulkanPass>("verify-vulkan", std::cref(T));
  }

  PassSteps preparation() const override {
    if (Options.Esimd)
      return {"inline-calls<all>", "prepare-esimd", "lower-esimd",
              "lower-builtins"};
    return {"lower-builtins"};
  }

  /// Drivers inline what is left, so keeping a call only saves our own time.
  std::string inlining() const override {
    return "inline-calls<keep-only-pure>";
  }

  PassSteps legalization() const override {
    return {// Pointers and images must be traced to their objects, at -O0 too.
            "inline-calls<keep-only-pure;minimal>",
            Options.OptLevel ? "lower-printf"
                             : "function(sroa,instsimplify),lower-printf",
            "lower-pointer-phis",
            // From here on, no pass may combine instructions or blocks.
            "legalize-pointer-casts",
            "function(lower-interface,expand-intrinsics,scalarize)",
            "function(legalize-integers)",
            "function(early-cse,lower-arithmetic,adce,localize-handles)",
            "function(make-reducible,structure-control-flow)",
            "function(verify-vulkan)"};
  }

  Expected<BackendOutput> emit(Module &M,
                               ModuleAnalysisManager &) const override {
    BackendOutput Result;
    std::optional<ModuleLayout> Layout = layOutModule(M, T.Vulkan);
    if (!Layout)
      return Result;
    if (Error E = writeModule(M, *Layout, T, Options).moveInto(Result.Bytes))
      return E;
    Result.Reflection = reflectAsJson(*Layout);
    return Result;
  }
};
} // namespace

std::unique_ptr<Backend>
kernelcc::createVulkanBackend(const TargetDescription &T,
                              const CodeGenOptions &Options) {
  return std::make_unique<VulkanBackend>(T, Options);
}
