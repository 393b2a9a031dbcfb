//===----------------------------------------------------------------------===//
// Chooses a kernel's SIMD width and register mode. Wider threads share more
// uniform work, and the larger mode halves the threads that hide latency. So
// the order is from wide to narrow within the smaller mode, then the larger.
//===----------------------------------------------------------------------===//

#include "passes/Diagnostics.h"
#include "passes/Limits.h"
#include "passes/pressure/ProgramPressure.h"
#include "target/visa/CompiledKernel.h"
#include "target/visa/esimd/Wide.h"

using namespace llvm;

namespace kernelcc::visa {

/// The most threads that a work-group may take.
static constexpr unsigned MaxGroupThreads = 64;
static constexpr unsigned Block2DLanes = 16;

static uint64_t requiredGroupSize(const Function &Kernel) {
  const MDNode *Sizes = Kernel.getMetadata("reqd_work_group_size");
  if (!Sizes)
    return 0;
  uint64_t Product = 1;
  for (const MDOperand &Size : Sizes->operands())
    Product *= mdconst::extract<ConstantInt>(Size)->getZExtValue();
  return Product;
}

/// Keeps the widths that \p IsGood likes, unless it likes none.
static void prefer(std::vector<unsigned> &Widths,
                   function_ref<bool(unsigned)> IsGood) {
  if (any_of(Widths, IsGood))
    erase_if(Widths, std::not_fn(IsGood));
}

static std::vector<unsigned> possibleWidths(const KernelInterface &Interface,
                                            const TargetDescription &T,
                                            const CodeGenOptions &Options) {
  const Function &Kernel = *Interface.Kernel;
  if (isEsimd(Kernel))
    return {1};
  std::vector<unsigned> Widths = T.Hardware.SimdWidths;
  unsigned Required = Interface.RequiredSimdWidth;
  unsigned Implied = Interface.HasDpas      ? T.Visa.DpasLanes
                     : Interface.HasBlock2D ? Block2DLanes
                                            : 0;
  if (Required && !is_contained(Widths, Required)) {
    reportError(Kernel, T.Name + " has no sub-groups of " + Twine(Required));
    return {};
  }
  if (Required && Implied && Required != Implied) {
    reportError(Kernel, "kernel '" + Kernel.getName() +
                            "' asks for sub-groups of " + Twine(Required) +
                            ", but its matrix functions need " +
                            Twine(Implied));
    return {};
  }
  for (unsigned Forced : {Required, Implied, Options.SimdWidth})
    if (Forced)
      return {Forced};
  prefer(Widths, [&](unsigned Width) {
    return Width * Interface.PrivateBytes < T.Visa.ScratchBytes;
  });
  if (uint64_t Size = requiredGroupSize(Kernel)) {
    prefer(Widths,
           [&](unsigned Width) { return Size <= Width * MaxGroupThreads; });
    prefer(Widths, [&](unsigned Width) {
      return Width == Widths.front() || Width < 2 * Size;
    });
  }
  uint64_t Instructions = 0;
  for (const Function *Routine : Interface.Routines)
    Instructions += Routine->getInstructionCount();
  if (Instructions > limits::WideThreadInstructions)
    prefer(Widths,
           [&](unsigned Width) { return Width <= T.Visa.MessageLanes; });
  return Widths;
}

/// Whether the finalizer is likely to find registers for everything.
static bool isLikelyToFit(const KernelInterface &Interface, ThreadShape Shape,
                          FunctionAnalysisManager &FAM,
                          const TargetDescription &T) {
  KernelPressure Pressure(*Interface.Kernel, FAM,
                          {Shape.SimdWidth, T.Hardware.RegisterBytes});
  return Pressure.peakRegisters() + T.Visa.ReservedRegisters <= Shape.Registers;
}

std::vector<ThreadShape> chooseShapes(const KernelInterface &Interface,
                                      FunctionAnalysisManager &FAM,
                                      const TargetDescription &T,
                                      const CodeGenOptions &Options) {
  std::vector<unsigned> Widths = possibleWidths(Interface, T, Options);
  std::vector<unsigned> Modes = T.Hardware.RegisterModes;
  if (Options.Registers)
    Modes = {Options.Registers};
  // Each shape gives a lane more room than the one before.
  std::vector<ThreadShape> Shapes;
  for (unsigned Registers : Modes)
    for (unsigned Width : reverse(Widths))
      if (Shapes.empty() ||
          Registers * Shapes.back().SimdWidth > Shapes.back().Registers * Width)
        Shapes.push_back({Width, Registers});
  while (Shapes.size() > 1 && !isLikelyToFit(Interface, Shapes.front(), FAM, T))
    Shapes.erase(Shapes.begin());
  return Shapes;
}

} // namespace kernelcc::visa
