// Runs a zebin without a GPU, by interpreting the vISA that it carries.

#ifndef KERNELCC_RUNNER_SIMULATOR_SIMULATOR_H
#define KERNELCC_RUNNER_SIMULATOR_SIMULATOR_H

#include "runner/Executor.h"
#include <memory>

namespace kernelcc::runner {

struct SimulatorOptions {
  /// What to print after each launch: totals, and a count for each instruction.
  bool PrintStatistics = false, PrintProfile = false;
  /// The instructions after which a work-group is taken to loop forever.
  uint64_t MaxSteps = 500'000'000;
};

namespace sim {
struct Zebin;
} // namespace sim

bool hasZebinMagic(llvm::StringRef File);

std::unique_ptr<Executor> simulate(std::unique_ptr<sim::Zebin> Module,
                                   const SimulatorOptions &Options);

llvm::Expected<std::unique_ptr<Executor>>
openSimulator(llvm::StringRef File, const SimulatorOptions &Options);

} // namespace kernelcc::runner

#endif
