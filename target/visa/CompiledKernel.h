#ifndef KERNELCC_TARGET_VISA_COMPILEDKERNEL_H
#define KERNELCC_TARGET_VISA_COMPILEDKERNEL_H

#include "target/visa/Finalizer.h"
#include "target/visa/select/Select.h"

namespace kernelcc::visa {

struct CompiledKernel {
  KernelInterface Interface;
  /// The shapes that are still worth a try if this one spills, best last.
  std::vector<ThreadShape> Fallbacks;
  Kernel Visa;
  std::string Text;
  /// Empty if the output and the report didn't need the finalizer.
  MachineCode Code;

  uint64_t scratchBytes() const { return Visa.ScratchBytes + Code.SpillBytes; }
};

/// Compiles each kernel of \p M in the first of its shapes that doesn't spill.
/// Gives no kernels after reporting an error.
std::vector<CompiledKernel> compileKernels(llvm::Module &M,
                                           llvm::FunctionAnalysisManager &FAM,
                                           const TargetDescription &T,
                                           const CodeGenOptions &Options);

/// The shapes to try for a kernel, best first. Reports an error if it has none.
std::vector<ThreadShape> chooseShapes(const KernelInterface &Interface,
                                      llvm::FunctionAnalysisManager &FAM,
                                      const TargetDescription &T,
                                      const CodeGenOptions &Options);

} // namespace kernelcc::visa

#endif
