// Runs the work-groups of a launch, one after another.

#ifndef KERNELCC_RUNNER_SIMULATOR_DISPATCH_H
#define KERNELCC_RUNNER_SIMULATOR_DISPATCH_H

#include "runner/simulator/Payload.h"
#include <memory>

namespace kernelcc::runner::sim {

class Dispatch {
public:
  /// Requires: Setup is bound. MaxSteps limits each work-group's instructions.
  Dispatch(const KernelInfo &Kernel, const Program &Code, const Launch &L,
           Payload &Setup, Resources &Shared, uint64_t MaxSteps)
      : Kernel(Kernel), Code(Code), L(L), Setup(Setup), Shared(Shared),
        MaxSteps(MaxSteps) {}

  /// A failure names the instruction and the work-item.
  llvm::Error run();

private:
  struct LiveThread {
    std::unique_ptr<Thread> T;
    unsigned Index;
  };

  llvm::Error runGroup();
  llvm::Error advance(LiveThread &Live);
  llvm::Error report(const LiveThread &Live) const;
  llvm::Error stop(LiveThread &Live, const llvm::Twine &Why) const;

  const KernelInfo &Kernel;
  const Program &Code;
  const Launch &L;
  Payload &Setup;
  Resources &Shared;
  uint64_t MaxSteps;

  WorkGroup Group;
  uint64_t StepsLeft = 0;
  /// Finished threads, whose storage the next ones reuse.
  std::vector<std::unique_ptr<Thread>> Idle;
};

} // namespace kernelcc::runner::sim

#endif
