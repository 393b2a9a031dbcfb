#include "runner/tool/Module.h"
#include "runner/SpirvModule.h"
#include "runner/opencl/OpenCL.h"
#include "runner/tool/Files.h"
#include "runner/vulkan/Vulkan.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace kernelcc::runner {

static Expected<std::unique_ptr<Executor>> openBinary(StringRef Contents,
                                                      const Options &O) {
  if (hasZebinMagic(Contents))
    return openSimulator(Contents, O.Simulator);
  if (!SpirvModule::hasMagic(Contents))
    return failure("expected binary SPIR-V, a zebin or a .cl file");
  Expected<SpirvModule> Module = SpirvModule::parse(Contents);
  if (!Module)
    return Module.takeError();
  if (Module->declares(spv::Capability::Kernel))
    return openOpenCL(*Module, {O.Device, O.BuildOptions});
  return openVulkan(*Module, {O.Device, O.Validate});
}

static Expected<std::unique_ptr<Executor>> openSource(StringRef Source,
                                                      const Options &O) {
  // The driver sees only the text, and would not find headers beside it.
  StringRef Folder = sys::path::parent_path(O.Module);
  std::string Flags =
      formatv("{0} -I \"{1}\"", O.BuildOptions, Folder.empty() ? "." : Folder);
  return openOpenCLSource(Source, {O.Device, Flags});
}

Expected<std::unique_ptr<Executor>> openModule(const Options &O) {
  bool IsSource = StringRef(O.Module).ends_with_insensitive(".cl");
  Expected<std::string> Contents =
      (IsSource ? readTextFile : readFile)(O.Module);
  if (!Contents)
    return Contents.takeError();
  auto Module = (IsSource ? openSource : openBinary)(*Contents, O);
  if (!Module)
    return inContext(O.Module, Module.takeError());
  return Module;
}

static void list(raw_ostream &Out, StringRef Api,
                 ArrayRef<DeviceSummary> Devices) {
  Out << Api << (Devices.empty() ? ": no devices\n" : ":\n");
  for (auto [Index, D] : enumerate(Devices))
    Out << formatv("  {0}: {1} [{2}]{3}\n", Index, D.Name, D.Driver,
                   D.Obstacle.empty() ? "" : ", " + D.Obstacle);
}

void listDevices(raw_ostream &Out) {
  list(Out, "OpenCL", listOpenCLDevices());
  list(Out, "Vulkan", listVulkanDevices());
}

} // namespace kernelcc::runner
