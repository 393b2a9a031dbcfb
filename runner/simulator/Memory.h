// The memory that kernels see.

#ifndef KERNELCC_RUNNER_SIMULATOR_MEMORY_H
#define KERNELCC_RUNNER_SIMULATOR_MEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace kernelcc::runner::sim {

/// Host memory that appears at an address. It doesn't own its data.
struct Region {
  std::string Name;
  llvm::MutableArrayRef<uint8_t> Data;
  uint64_t Base = 0;
  bool IsReadOnly = false;
};

/// The 64-bit address space. Regions lie far apart, so that a stray address
/// still tells which one was meant.
class AddressSpace {
public:
  /// Returns the address given to the data.
  uint64_t map(std::string Name, llvm::MutableArrayRef<uint8_t> Data,
               bool IsReadOnly = false);

  /// Like map(), but just below a multiple of 4 GB, so that address arithmetic
  /// that loses a carry goes wrong.
  uint64_t mapAcrossBoundary(std::string Name,
                             llvm::MutableArrayRef<uint8_t> Data);

  /// The region at or near an address, or null.
  const Region *near(uint64_t Address) const {
    uint64_t Slot = (Address >> SlotBits) - 1;
    return Slot < Regions.size() ? &Regions[Slot] : nullptr;
  }

  /// The null-terminated string at an address; empty if nothing is there.
  llvm::StringRef stringAt(uint64_t Address) const;

private:
  static constexpr unsigned SlotBits = 36;
  std::vector<Region> Regions;
};

/// A hash in which every bit of the input affects every bit of the result.
uint64_t scramble(uint64_t Value);

/// Fills memory with arbitrary bytes, the same on every run.
void fillWithJunk(llvm::MutableArrayRef<uint8_t> Data);

} // namespace kernelcc::runner::sim

#endif
