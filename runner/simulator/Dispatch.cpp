#include "runner/simulator/Dispatch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::sim {

using State = Thread::State;

/// A thread yields after so many instructions, in case it waits for another.
constexpr uint64_t TurnSteps = 1 << 14;

Error Dispatch::report(const LiveThread &Live) const {
  const Fault &Problem = Live.T->fault();
  unsigned SimdSize = Kernel.Environment.SimdSize;
  Range Id =
      coordinates(Live.Index * SimdSize + Problem.Lane % SimdSize, Group.Size);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Id[Axis] += Group.Id[Axis] * Setup.localSize()[Axis] + L.Offset[Axis];
  const Origin &At = Code.Origins[Live.T->lastInstruction()];
  std::string Source;
  if (At.SourceLine)
    Source = formatv(" ({0}:{1})", At.SourceFile, At.SourceLine);
  return failure(
      "{0}\n  in work-item ({1}, {2}, {3})\n  at vISA line {4}{5}: {6}",
      Problem.Why, Id[0], Id[1], Id[2], At.Line, Source, At.Text);
}

Error Dispatch::stop(LiveThread &Live, const Twine &Why) const {
  Live.T->stop(Why);
  return report(Live);
}

/// Gives a thread one turn, and retires it if it finishes.
Error Dispatch::advance(LiveThread &Live) {
  uint64_t Before = Shared.Counts.Instructions;
  Live.T->run(std::clamp<uint64_t>(StepsLeft, 1, TurnSteps));
  uint64_t Steps = Shared.Counts.Instructions - Before;
  if (Steps > StepsLeft)
    return stop(Live, formatv("the work-group is still running after {0} "
                              "instructions (see --max-steps)",
                              MaxSteps));
  StepsLeft -= Steps;
  State Now = Live.T->state();
  if (Now == State::Stopped)
    return report(Live);
  if (Now == State::AtBarrier && !Kernel.Environment.BarrierCount)
    return stop(Live, "a barrier needs barrier_count in .ze_info");
  if (Now == State::Finished)
    Idle.push_back(std::move(Live.T));
  return Error::success();
}

Error Dispatch::runGroup() {
  Setup.startGroup(Group);
  StepsLeft = MaxSteps;
  unsigned Count = divideCeil(volume(Group.Size), Kernel.Environment.SimdSize);
  std::vector<LiveThread> Threads;
  for (unsigned Index = 0; Index < Count; ++Index) {
    if (Idle.empty())
      Idle.push_back(std::make_unique<Thread>(Code, Shared));
    Threads.push_back({std::move(Idle.back()), Index});
    Idle.pop_back();
    Setup.startThread(*Threads.back().T, Group, Index);
    if (Error E = advance(Threads.back()))
      return E;
  }

  auto IsWaiting = [](const LiveThread &Live) {
    return Live.T->state() == State::AtBarrier;
  };
  while (true) {
    erase_if(Threads, [](const LiveThread &Live) { return !Live.T; });
    if (Threads.empty())
      return Error::success();
    bool AllWait = all_of(Threads, IsWaiting);
    if (AllWait && Threads.size() < Count)
      return stop(Threads.front(),
                  formatv("deadlock: {0} of the work-group's {1} threads ended "
                          "without reaching this barrier",
                          Count - Threads.size(), Count));
    for (LiveThread &Live : Threads) {
      if (AllWait)
        Live.T->leaveBarrier();
      if (Error E = advance(Live))
        return E;
    }
  }
}

Error Dispatch::run() {
  Range Count = Setup.groupCount(), Local = Setup.localSize();

  for (uint64_t Index = 0, End = volume(Count); Index < End; ++Index) {
    Group.Id = coordinates(Index, Count);
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Group.Size[Axis] =
          std::min(Local[Axis], L.Global[Axis] - Group.Id[Axis] * Local[Axis]);
    if (Error E = runGroup())
      return E;
  }
  return Error::success();
}

} // namespace kernelcc::runner::sim
