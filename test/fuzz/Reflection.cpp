// Reads the interface of a SPIR-V module, as Vulkan's and as OpenCL's.

#include "runner/vulkan/Reflection.h"
#include "runner/opencl/Signatures.h"
#include "runner/tool/Match.h"
#include "test/fuzz/Harness.h"

using namespace llvm;
using namespace kernelcc::runner;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Contents = toStringRef(ArrayRef(Data, Size));
  if (!SpirvModule::hasMagic(Contents))
    return 0;
  Expected<SpirvModule> Module = SpirvModule::parse(Contents);
  if (refused(Module.takeError()))
    return 0;
  std::vector<KernelSignature> Kernels = opencl::readSignatures(*Module);
  vulkan::Reflection Places;
  if (!refused(vulkan::reflect(*Module).moveInto(Places)))
    append_range(Kernels, Places.Signatures);
  for (const KernelSignature &Kernel : Kernels)
    formatSignature(Kernel);
  vulkan::boundVariables(*Module);
  Module->withoutNonSemantic();
  return 0;
}
