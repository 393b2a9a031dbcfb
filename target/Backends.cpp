#include "target/Backend.h"
#include "target/spirv/SpirvBackend.h"
#include "target/vector-compute/VectorComputeBackend.h"
#include "target/visa/VisaBackend.h"
#include "target/vulkan/VulkanBackend.h"

using namespace kernelcc;

std::unique_ptr<Backend>
kernelcc::createBackend(const TargetDescription &T,
                        const CodeGenOptions &Options) {
  if (T.isVulkan())
    return createVulkanBackend(T, Options);
  if (Options.Output != OutputKind::Spirv)
    return createVisaBackend(T, Options);
  if (Options.Esimd)
    return createVectorComputeBackend(T, Options);
  return createSpirvBackend(T, Options);
}
