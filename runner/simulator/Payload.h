// Does the driver's work for a launch: binds the arguments, allocates memory,
// and builds the registers that each thread starts with.
//
// A payload is r0, then the local ids, then the data that all threads share.

#ifndef KERNELCC_RUNNER_SIMULATOR_PAYLOAD_H
#define KERNELCC_RUNNER_SIMULATOR_PAYLOAD_H

#include "runner/simulator/Thread.h"
#include "runner/simulator/ZeInfo.h"

namespace kernelcc::runner::sim {

struct WorkGroup {
  Range Id;
  /// Less than the launch's local size at the edge of a non-uniform range.
  Range Size;
};

/// The point of a range that has this index, counting along x first.
inline Range coordinates(uint64_t Index, const Range &Size) {
  return {Index % Size[0], Index / Size[0] % Size[1],
          Index / Size[0] / Size[1]};
}

class Payload {
public:
  Payload(const KernelInfo &Kernel, const Program &Code, Launch &L,
          Resources &Shared);

  /// Fills Shared. Fails if .ze_info, the vISA and the launch don't agree.
  llvm::Error bind();

  /// Readies the shared data and local memory for a group.
  void startGroup(const WorkGroup &Group);
  /// Starts the thread that has the group's work-items from Index * SIMD on.
  void startThread(Thread &T, const WorkGroup &Group, unsigned Index);

  const Range &localSize() const { return Local; }
  Range groupCount() const;
  /// What the kernel has printed.
  std::string printed() const;

private:
  llvm::Error layOut();
  llvm::Error checkPrologue(uint32_t SharedBytes) const;
  llvm::Error bindSurfaces();
  llvm::Error bindEntry(const PayloadArgument &Entry);
  llvm::Error bindArgument(const PayloadArgument &Entry, unsigned Index);
  uint64_t allocateSlm(uint64_t Bytes, uint64_t Alignment);
  uint64_t allocatePrivateMemory();
  Region regionOf(unsigned Index);
  void put(const PayloadArgument &Entry, llvm::ArrayRef<uint8_t> Value);
  void put(const PayloadArgument &Entry, uint64_t Value);
  void put(const PayloadArgument &Entry, const Range &Value);
  void putLocalIds(const WorkGroup &Group, uint64_t First, unsigned Count);

  const KernelInfo &Kernel;
  const Program &Code;
  Launch &L;
  Resources &Shared;
  Range Local;
  unsigned SimdSize;

  Bytes Registers, Slm, PrivateMemory, PrintfBuffer;
  /// Of each buffer argument; 0 for the others.
  std::vector<uint64_t> Addresses;
  const PayloadArgument *LocalIds = nullptr;
  uint32_t SharedOffset = 0, ScratchBytes = 0;
  uint64_t SlmBytes = 0;
};

} // namespace kernelcc::runner::sim

#endif
