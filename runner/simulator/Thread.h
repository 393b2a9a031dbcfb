// One hardware thread: its variables, its execution mask and its place in the
// program.

#ifndef KERNELCC_RUNNER_SIMULATOR_THREAD_H
#define KERNELCC_RUNNER_SIMULATOR_THREAD_H

#include "runner/Launch.h"
#include "runner/simulator/Device.h"
#include "runner/simulator/Memory.h"
#include "runner/simulator/Program.h"
#include "llvm/ADT/Twine.h"
#include "llvm/ADT/bit.h"
#include <map>

namespace kernelcc::runner::sim {

struct Statistics {
  uint64_t Instructions = 0, IssueSlots = 0, Messages = 0;
  uint64_t BytesRead = 0, BytesWritten = 0;
  /// How often each instruction ran.
  std::vector<uint64_t> Executions;
};

/// An entry of the binding table.
struct Surface {
  /// Its Base is 0: messages give offsets.
  Region Memory;
  std::optional<ImageDescription> Image;
};

/// What the threads of a launch share.
struct Resources {
  const Device &Gpu;
  AddressSpace Memory;
  std::map<uint32_t, Surface> BindingTable;
  std::map<uint32_t, SamplerDescription> Samplers;
  /// That of the work-group that is running.
  Region Slm;
  Statistics Counts;
};

/// Why a thread stopped.
struct Fault {
  std::string Why;
  /// Counted from the thread's first work-item.
  unsigned Lane;
};

/// An operand's elements: integers extended to 64 bits, or the bits of floats.
using Lanes = std::array<int64_t, MaxLanes>;

template <typename Action> void forEachLane(uint32_t Mask, Action Act) {
  for (; Mask; Mask &= Mask - 1)
    Act(unsigned(llvm::countr_zero(Mask)));
}

class Thread {
public:
  enum class State { Running, AtBarrier, Finished, Stopped };

  Thread(const Program &Code, Resources &Shared) : Code(Code), Shared(Shared) {}

  /// Resets the thread to the start of the kernel. Slot numbers it among the
  /// threads of the GPU, and ActiveLanes has a bit for each of its work-items.
  void start(llvm::ArrayRef<uint8_t> Payload, unsigned Slot,
             uint32_t ActiveLanes, uint32_t ScratchBytes);
  /// Runs while the state is Running, for at most Steps instructions.
  void run(uint64_t Steps);
  void leaveBarrier() { Status = State::Running; }

  State state() const { return Status; }
  const Fault &fault() const { return Problem; }
  /// The index of the instruction that ran last.
  uint32_t lastInstruction() const {
    return Current - Code.Instructions.data();
  }

  // The rest serves the instruction that is running.

  /// A bit for each lane that the mask and the predicate let it write.
  uint32_t enabled() const { return Enabled; }
  /// A bit for each of its lanes where the predicate holds.
  uint32_t predicate() const;
  Lanes read(const Operand &Op) { return read(Op, Current->ExecSize); }
  int64_t readScalar(const Operand &Op) { return read(Op, 1)[0]; }
  void write(const Operand &Op, const Lanes &Values);
  uint8_t *bytes(const Operand &Direct) { return &Storage[Direct.Offset]; }
  uint32_t word(uint32_t Offset) const;
  /// Stops the thread once the instruction ends; the first reason counts.
  void stop(const llvm::Twine &Why, std::optional<unsigned> Lane = {});

  const Program &Code;
  Resources &Shared;
  /// The part of the thread's scratch space that the kernel has reserved.
  Region Scratch;

private:
  /// Lanes that wait for the thread to reach an instruction.
  struct Join {
    uint32_t At, Mask;
  };
  struct Frame {
    uint32_t ReturnTo, Mask;
    std::vector<Join> Joins;
  };

  Lanes read(const Operand &Op, unsigned Count);
  uint8_t *indirectElement(const Operand &Op, unsigned Lane);
  void setWord(uint32_t Offset, uint32_t Value);
  uint32_t predicateBits() const;
  void execute(const Instruction &I);

  void executeControl(const Instruction &I);
  void setMask(uint32_t NewMask);
  uint32_t branchingLanes(const Instruction &I);
  void park(uint32_t Lanes, uint32_t At);
  void branch(uint32_t Taken, uint32_t Target);
  void jump(uint32_t Target);
  void call(uint32_t Lanes, uint32_t Target);
  void leave(const Instruction &I);

  std::vector<uint8_t> Storage, ScratchData;
  State Status = State::Finished;
  Fault Problem;
  const Instruction *Current = nullptr;
  uint32_t Next = 0, Mask = 0, Enabled = 0;
  /// Those of the current function, nearest last.
  std::vector<Join> Joins;
  std::vector<Frame> Frames;
};

void executeInteger(Thread &T, const Instruction &I);
void executeWideInteger(Thread &T, const Instruction &I);
void executeFloat(Thread &T, const Instruction &I);
void executeMemory(Thread &T, const Instruction &I);
void executeBlock2D(Thread &T, const Instruction &I);
void executeImage(Thread &T, const Instruction &I);
void executeMatrix(Thread &T, const Instruction &I);

} // namespace kernelcc::runner::sim

#endif
