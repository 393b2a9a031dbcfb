//===----------------------------------------------------------------------===//
// Register pressure across calls. A function shares its thread's registers with
// whatever its callers keep alive.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_PROGRAMPRESSURE_H
#define KERNELCC_PASSES_PRESSURE_PROGRAMPRESSURE_H

#include "passes/pressure/RegisterPressure.h"
#include "llvm/ADT/MapVector.h"

namespace kernelcc {

/// \p Usual, unless the kernel requires a sub-group size.
LaneLayout layoutOfKernel(const llvm::Function &Kernel, LaneLayout Usual);

/// The functions with bodies that \p Roots reach, each after all its callers.
std::vector<llvm::Function *>
callersFirst(llvm::ArrayRef<llvm::Function *> Roots);

/// The most that is alive in the callers of each function while it runs.
class CallerPressure {
public:
  explicit CallerPressure(LaneLayout Layout) : Layout(Layout) {}

  /// Takes in the calls that \p Caller makes. Its own callers go first.
  void addCallsOf(llvm::Function &Caller, llvm::FunctionAnalysisManager &FAM);
  /// The values, and the call that they are kept across: null if it has none.
  PressurePeak of(const llvm::Function &F) const { return Kept.lookup(&F); }

private:
  LaneLayout Layout;
  llvm::DenseMap<const llvm::Function *, PressurePeak> Kept;
};

/// Pressure throughout one kernel and the functions that it calls.
class KernelPressure {
public:
  KernelPressure(llvm::Function &Kernel, llvm::FunctionAnalysisManager &FAM,
                 LaneLayout Layout);

  LaneLayout layout() const { return Layout; }
  /// Gives what is alive just before each instruction, callers' values too.
  void scan(RegisterPressure::Visitor Visit) const;
  PressurePeak peak() const;
  int64_t peakRegisters() const { return peak().Live.registers(Layout); }
  /// The values alive just before \p At with their sizes, callers' values too.
  std::vector<std::pair<const llvm::Value *, Pressure>>
  liveAt(const llvm::Instruction &At) const;

private:
  LaneLayout Layout;
  CallerPressure Callers;
  llvm::MapVector<const llvm::Function *, const RegisterPressure *> Functions;
};

/// Says in remarks what is alive at each kernel's peak.
class RemarkPressurePass : public llvm::PassInfoMixin<RemarkPressurePass> {
public:
  explicit RemarkPressurePass(LaneLayout Layout) : Layout(Layout) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);

private:
  LaneLayout Layout;
};

} // namespace kernelcc

#endif
