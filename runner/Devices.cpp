#include "runner/Devices.h"
#include "runner/Executor.h"

using namespace llvm;

namespace kernelcc::runner {

static bool matches(StringRef Wanted, size_t Index, const DeviceSummary &D) {
  if (size_t Position; !Wanted.getAsInteger(10, Position))
    return Position == Index;
  return StringRef(D.Name + " " + D.Driver).contains_insensitive(Wanted);
}

Expected<size_t> chooseDevice(StringRef Api, ArrayRef<DeviceSummary> Devices,
                              StringRef Wanted) {
  if (Devices.empty())
    return failure("found no {0} device; install a driver, or source "
                   "build/env.sh to use the test drivers",
                   Api);
  auto Rank = [&](size_t Index) {
    return std::pair(Devices[Index].Obstacle.empty(), Devices[Index].IsGpu);
  };
  std::optional<size_t> Best;
  for (auto [Index, D] : enumerate(Devices))
    if (matches(Wanted, Index, D) && (!Best || Rank(Index) > Rank(*Best)))
      Best = Index;
  if (!Best)
    return failure("no {0} device matches '{1}'; see --list-devices", Api,
                   Wanted);
  const DeviceSummary &Chosen = Devices[*Best];
  if (!Chosen.Obstacle.empty())
    return failure("the {0} device '{1}' {2}", Api, Chosen.Name,
                   Chosen.Obstacle);
  return *Best;
}

} // namespace kernelcc::runner
