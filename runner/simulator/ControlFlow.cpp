// Branches and calls. A lane that leaves the thread's path waits at a later
// instruction, and the thread always goes on with the earliest lanes.

#include "runner/simulator/Thread.h"

using namespace llvm;

namespace kernelcc::runner::sim {

/// vISA forbids recursion, so no kernel comes near this.
constexpr size_t MaxCallDepth = 4096;

void Thread::setMask(uint32_t NewMask) {
  Mask = NewMask;
  setWord(predefined::Ce0, Mask);
}

void Thread::park(uint32_t Lanes, uint32_t At) {
  if (!Lanes)
    return;
  auto Place = partition_point(Joins, [&](Join J) { return J.At > At; });
  if (Place == Joins.end() || Place->At != At)
    Place = Joins.insert(Place, {At, 0});
  Place->Mask |= Lanes;
  setMask(Mask & ~Lanes);
}

uint32_t Thread::branchingLanes(const Instruction &I) {
  if (I.ExecSize > 1)
    return Enabled << I.MaskOffset & Mask;
  // Where the finalizer can't make a jump of a scalar goto, it widens it, and
  // each lane then obeys its own bit of the predicate.
  uint32_t Taken = predicate() ? Mask : 0;
  if (I.Op == Opcode::Goto && (predicateBits() & Mask) != Taken)
    stop("the predicate of a scalar goto differs between active lanes");
  return Taken;
}

void Thread::branch(uint32_t Taken, uint32_t Target) {
  if (Target >= Next) {
    park(Taken, Target);
    if (!Mask)
      Next = Joins.back().At;
  } else if (Taken) {
    park(Mask & ~Taken, Next);
    Next = Target;
  }
}

void Thread::jump(uint32_t Target) {
  if (!Joins.empty() && Joins.back().At < Target)
    stop("a jump skips lanes that wait at a label");
  Next = Target;
}

void Thread::call(uint32_t Lanes, uint32_t Target) {
  if (!Lanes)
    return;
  if (Frames.size() == MaxCallDepth)
    return stop("calls are nested too deeply");
  Frames.push_back({Next, Mask, std::exchange(Joins, {})});
  setMask(Lanes);
  Next = Target;
}

void Thread::leave(const Instruction &I) {
  uint32_t Leaving = branchingLanes(I);
  if (I.ExecSize == 1 && Leaving && !Joins.empty())
    return stop("a scalar ret abandons lanes that wait at a label");
  setMask(Mask & ~Leaving);
  if (Mask)
    return;
  if (!Joins.empty()) {
    Next = Joins.back().At;
  } else if (Frames.empty()) {
    Status = State::Finished;
  } else {
    Next = Frames.back().ReturnTo;
    setMask(Frames.back().Mask);
    Joins = std::move(Frames.back().Joins);
    Frames.pop_back();
  }
}

void Thread::executeControl(const Instruction &I) {
  auto Labels = [&]() -> const Targets & { return Code.detail<Targets>(I); };
  switch (I.Op) {
  case Opcode::Goto:
    return branch(branchingLanes(I), Labels().front());
  case Opcode::Jmp:
    return jump(predicate() & 1 ? Labels().front() : Next);
  case Opcode::SwitchJmp:
    if (uint64_t Index = readScalar(I.Src[0]); Index < Labels().size())
      return jump(Labels()[Index]);
    return stop("the index is past the end of the table");
  case Opcode::Call:
    return call(branchingLanes(I), Labels().front());
  case Opcode::Ret:
    return leave(I);
  case Opcode::Barrier:
    Status = State::AtBarrier;
    [[fallthrough]];
  default: // Threads take turns, so a fence has nothing to wait for.
    ++Shared.Counts.Messages;
  }
}

} // namespace kernelcc::runner::sim
