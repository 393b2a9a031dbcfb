// Loads a zebin, with its .ze_info and relocations, and starts its kernels.

#include "test/fuzz/Harness.h"
#include "test/fuzz/Simulate.h"

using namespace llvm;
using namespace kernelcc::runner::sim;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::unique_ptr<Zebin> Module;
  if (!refused(loadZebin(toStringRef(ArrayRef(Data, Size))).moveInto(Module)))
    simulateBriefly(std::move(Module));
  return 0;
}
