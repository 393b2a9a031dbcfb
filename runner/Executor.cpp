#include "runner/Executor.h"
#include <chrono>
#include <ctime>

namespace kernelcc::runner {

static Timing readClocks() {
  std::chrono::duration<double> Now =
      std::chrono::steady_clock::now().time_since_epoch();
  return {Now.count(), double(std::clock()) / CLOCKS_PER_SEC};
}

Stopwatch::Stopwatch() : Start(readClocks()) {}

Timing Stopwatch::elapsed() const {
  Timing Now = readClocks();
  return {Now.Seconds - Start.Seconds, Now.CpuSeconds - Start.CpuSeconds};
}

} // namespace kernelcc::runner
