//===----------------------------------------------------------------------===//
// Every pass of this folder by name, with the defaults of its figures.
//===----------------------------------------------------------------------===//

#include "passes/Registry.h"

using namespace kernelcc;

static void registerMemoryPasses(PassRegistry &Registry, const Machine &M) {}

static void registerPressurePasses(PassRegistry &Registry, const Machine &M) {}

static void registerControlFlowPasses(PassRegistry &Registry) {}

static void registerLegalizationPasses(PassRegistry &Registry,
                                       const Machine &M) {}

void kernelcc::registerPasses(PassRegistry &Registry, const Machine &M) {
  registerMemoryPasses(Registry, M);
  registerPressurePasses(Registry, M);
  registerControlFlowPasses(Registry);
  registerLegalizationPasses(Registry, M);
}
