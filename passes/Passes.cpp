//===----------------------------------------------------------------------===//
// Every pass of this folder by name, with the defaults of its figures.
//===----------------------------------------------------------------------===//

#include "passes/Registry.h"

using namespace kernelcc;

static void registerMemoryPasses(PassTable &Registry, const Machine &M) {}

static void registerPressurePasses(PassTable &Registry, const Machine &M) {}

static void registerControlFlowPasses(PassTable &Registry) {}

static void registerLegalizationPasses(PassTable &Registry, const Machine &M) {}

void kernelcc::registerPasses(PassTable &Registry, const Machine &M) {
  registerMemoryPasses(Registry, M);
  registerPressurePasses(Registry, M);
  registerControlFlowPasses(Registry);
  registerLegalizationPasses(Registry, M);
}
