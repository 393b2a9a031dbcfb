#include "target/Backend.h"
#include "target/spirv/SpirvBackend.h"

using namespace kernelcc;

std::unique_ptr<Backend>
kernelcc::createBackend(const TargetDescription &T,
                        const CodeGenOptions &Options) {
  return createSpirvBackend(T, Options);
}
