// Decodes and starts vISA text. An input is a device's number, a .ze_info and
// the text, with a NUL between them: unlike a zebin, it can change its length.

#include "test/fuzz/Harness.h"
#include "test/fuzz/Simulate.h"

using namespace llvm;
using namespace kernelcc::runner::sim;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  auto [Info, Text] = toStringRef(ArrayRef(Data, Size)).substr(1).split('\0');
  std::vector<KernelInfo> Kernels;
  if (Text.empty() || refused(parseZeInfo(Info).moveInto(Kernels)) ||
      Kernels.empty())
    return 0;
  auto Module = std::make_unique<Zebin>();
  Module->Gpu = &Devices[Data[0] % std::size(Devices)];
  Module->Kernels.push_back({Kernels.front(), Text.str(), {}});
  simulateBriefly(std::move(Module));
  return 0;
}
