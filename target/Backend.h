#ifndef KERNELCC_TARGET_BACKEND_H
#define KERNELCC_TARGET_BACKEND_H

#include "passes/Registry.h"
#include "target/Target.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/JSON.h"
#include <memory>

namespace kernelcc {

enum class OutputKind { Spirv, Visa, Assembly, Zebin };

/// What the command line asks of a back end.
struct CodeGenOptions {
  OutputKind Output = OutputKind::Spirv;
  /// The module is ESIMD: a work-item is a hardware thread, with long vectors.
  bool Esimd = false;
  unsigned OptLevel = 2;
  bool DebugInfo = false;
  bool DenormsAreZero = false;
  /// -cl-fast-relaxed-math or -cl-unsafe-math-optimizations.
  bool RelaxedMath = false;
  /// -cl-fp32-correctly-rounded-divide-sqrt.
  bool RoundedDivideSqrt = false;
  bool KernelArgInfo = false;
  /// A buffer may be larger than 4 GB.
  bool LargeBuffers = false;
  /// Forced SIMD width and register mode; 0 leaves the choice to us.
  unsigned SimdWidth = 0, Registers = 0;
  /// How many outside tools may run at once.
  unsigned Jobs = 1;
  /// Print each outside tool's command line.
  bool Verbose = false;
  /// Fill in BackendOutput::Report.
  bool WantsReport = false;
};

/// What became of one kernel, for --report and -Wspill.
struct KernelFigures {
  llvm::Function *Kernel;
  unsigned SimdWidth, Registers;
  /// Spills are per hardware thread, private memory per work-item, and local
  /// memory per work-group.
  unsigned SpillBytes = 0, PrivateBytes = 0, LocalBytes = 0;
  /// Of the machine code.
  unsigned Instructions = 0, Messages = 0;
  /// Each vISA instruction, and the IR that it came from, if any.
  std::vector<std::pair<const llvm::Instruction *, std::string>> Code = {};
};

struct BackendOutput {
  std::string Bytes;
  /// Facts for the host beyond the kernels' signatures, which the driver
  /// knows. The driver merges this into what --reflect writes, matching the
  /// entries of "kernels" by "name" and of their "arguments" by "index".
  llvm::json::Object Reflection;
  std::vector<KernelFigures> Report;
};

/// Pipelines in LLVM's textual form, each for a module. They run in order, and
/// stop after one that reports an error.
using PassSteps = std::vector<std::string>;

/// Turns IR into one kind of output. When the first step runs, the module is
/// linked, has no recursion or undefined function, and holds only the kernels
/// and what they reach. Nothing calls a kernel, and no function is optnone.
class Backend {
public:
  Backend(const TargetDescription &T, const CodeGenOptions &Options)
      : T(T), Options(Options) {}
  virtual ~Backend() = default;

  /// The hardware as passes should see it for this output.
  virtual Machine machine() const { return T.Hardware; }
  /// The most that `constant` and `global` variables may take together.
  virtual uint64_t maxVariableBytes() const { return UINT32_MAX + 1ull; }
  /// Adds the back end's own passes.
  virtual void registerPasses(PassTable &Registry) const = 0;
  /// What runs on Clang's output, before the optimiser.
  virtual PassSteps preparation() const = 0;
  /// The pass with which the optimiser inlines; it doesn't run at -O0.
  virtual std::string inlining() const { return "inline-calls"; }
  /// What runs after the optimiser, ending with the back end's verifier.
  virtual PassSteps legalization() const = 0;
  /// Faults in the program go to reportError(); others are returned.
  virtual llvm::Expected<BackendOutput>
  emit(llvm::Module &M, llvm::ModuleAnalysisManager &MAM) const = 0;

protected:
  const TargetDescription &T;
  CodeGenOptions Options;
};

/// The back end for Options.Output on \p T, which must outlive it.
std::unique_ptr<Backend> createBackend(const TargetDescription &T,
                                       const CodeGenOptions &Options);

} // namespace kernelcc

#endif
