#include "runner/Executor.h"
#include "llvm/Support/MathExtras.h"
#include <chrono>
#include <ctime>

using namespace llvm;

namespace kernelcc::runner {

const KernelSignature *Executor::findKernel(StringRef Name) const {
  for (const KernelSignature &Kernel : kernels())
    if (Kernel.Name == Name)
      return &Kernel;
  return nullptr;
}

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

Error inContext(const Twine &Context, Error E) {
  if (!E)
    return E;
  return createStringError(Context + ": " + toString(std::move(E)));
}

std::string describeParameter(const KernelSignature &Kernel, size_t Index) {
  const std::string &Name = Kernel.Parameters[Index].Name;
  return formatv("parameter {0}{1} of '{2}'", Index,
                 Name.empty() ? "" : " '" + Name + "'", Kernel.Name);
}

Error checkGroupLimits(const Launch &L, uint64_t MaxItems,
                       uint64_t MaxLocalBytes) {
  if (L.Local && volume(*L.Local) > MaxItems)
    return failure("a work-group of {0} is more than the {1} work-items that "
                   "the device allows",
                   formatRange(*L.Local, L.Dimensions), MaxItems);
  uint64_t LocalBytes = 0;
  for (const Argument &A : L.Arguments)
    LocalBytes = SaturatingAdd(LocalBytes, A.LocalBytes);
  if (LocalBytes > MaxLocalBytes)
    return failure("the local arguments take {0} bytes, and the device has {1}",
                   LocalBytes, MaxLocalBytes);
  return Error::success();
}

} // namespace kernelcc::runner
