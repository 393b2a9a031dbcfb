#include "runner/Launch.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

namespace kernelcc::runner {

Range localSize(const Launch &L, uint64_t MaxItems) {
  if (L.Local)
    return *L.Local;
  Range Local;
  for (unsigned D = 0; D < Local.size(); ++D) {
    Local[D] = std::min(L.Global[D], MaxItems);
    while (L.Global[D] % Local[D])
      --Local[D];
    MaxItems /= Local[D];
  }
  return Local;
}

uint64_t volume(const Range &R) {
  return llvm::SaturatingMultiply(llvm::SaturatingMultiply(R[0], R[1]), R[2]);
}

std::string formatRange(const Range &R, unsigned Dimensions) {
  std::string Text = std::to_string(R[0]);
  for (unsigned D = 1; D < Dimensions; ++D)
    Text += "x" + std::to_string(R[D]);
  return Text;
}

} // namespace kernelcc::runner
