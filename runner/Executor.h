// What kernelcc-run needs from OpenCL, Vulkan or the simulator.

#ifndef KERNELCC_RUNNER_EXECUTOR_H
#define KERNELCC_RUNNER_EXECUTOR_H

#include "runner/Launch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <memory>

namespace kernelcc::runner {

/// What a module records of a kernel's parameter. Any part may be missing.
struct Parameter {
  std::string Name;
  /// As OpenCL C spells it, such as "float4*".
  std::string TypeName;
  /// Absent for a parameter that the kernel doesn't use, which takes anything.
  std::optional<ArgumentKind> Kind;
  std::optional<uint64_t> ValueBytes;
  std::optional<ImageShape> Shape;
};

struct KernelSignature {
  std::string Name;
  std::vector<Parameter> Parameters;
  std::optional<Range> RequiredLocal;
};

/// What the kernel alone took, without set-up and copies.
struct Timing {
  double Seconds = 0;
  /// CPU time of the whole process meanwhile. On a CPU device it measures the
  /// kernel, and is steadier than elapsed time.
  double CpuSeconds = 0;
};

/// A module loaded on a device.
class Executor {
public:
  virtual ~Executor() = default;

  virtual llvm::ArrayRef<KernelSignature> kernels() const = 0;
  const KernelSignature *findKernel(llvm::StringRef Name) const;

  /// Runs the launch to its end and updates the data of its buffers and
  /// images. What the kernel prints goes to standard output.
  ///
  /// Requires: the launch matches one of kernels(), and its Local is set if
  /// the kernel has a RequiredLocal.
  virtual llvm::Expected<Timing> run(Launch &L) = 0;
};

/// Measures the time since it was made.
class Stopwatch {
public:
  Stopwatch();
  Timing elapsed() const;

private:
  Timing Start;
};

/// An error whose message is formatted as by llvm::formatv.
template <typename... Ts>
llvm::Error failure(const char *Format, Ts &&...Values) {
  return llvm::createStringError(
      llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

/// Puts "Context: " before the message of E, if it is an error.
llvm::Error inContext(const llvm::Twine &Context, llvm::Error E);

/// Makes a T and calls its `Error load(...)`.
template <typename T, typename... Ts>
llvm::Expected<std::unique_ptr<Executor>> loadExecutor(Ts &&...Arguments) {
  auto Loaded = std::make_unique<T>();
  if (llvm::Error E = Loaded->load(std::forward<Ts>(Arguments)...))
    return E;
  return Loaded;
}

/// Such as "parameter 2 'count' of 'blur'".
std::string describeParameter(const KernelSignature &Kernel, size_t Index);

/// Refuses a work-group with more items, or more bytes of local arguments, than
/// a device has.
llvm::Error checkGroupLimits(const Launch &L, uint64_t MaxItems,
                             uint64_t MaxLocalBytes);

} // namespace kernelcc::runner

#endif
