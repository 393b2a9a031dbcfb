#ifndef KERNELCC_TEST_FUZZ_HARNESS_H
#define KERNELCC_TEST_FUZZ_HARNESS_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

/// Any input may be refused, but only with a message.
inline bool refused(llvm::Error E) {
  if (!E)
    return false;
  if (toString(std::move(E)).empty())
    llvm::report_fatal_error("an error has no message");
  return true;
}

#endif
