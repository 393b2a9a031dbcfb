#include "runner/simulator/Memory.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <cstring>

using namespace llvm;

namespace kernelcc::runner::sim {

uint64_t AddressSpace::map(std::string Name, MutableArrayRef<uint8_t> Data,
                           bool IsReadOnly) {
  uint64_t MiddleOfSlot = (2 * uint64_t(Regions.size()) + 3) << (SlotBits - 1);
  Regions.push_back({std::move(Name), Data, MiddleOfSlot, IsReadOnly});
  return MiddleOfSlot;
}

uint64_t AddressSpace::mapAcrossBoundary(std::string Name,
                                         MutableArrayRef<uint8_t> Data) {
  constexpr uint64_t BufferAlignment = 128;
  map(std::move(Name), Data);
  return Regions.back().Base -= BufferAlignment;
}

StringRef AddressSpace::stringAt(uint64_t Address) const {
  const Region *Home = near(Address);
  if (!Home)
    return "";
  return toStringRef(Home->Data).substr(Address - Home->Base).split('\0').first;
}

uint64_t scramble(uint64_t Value) {
  return xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(&Value), sizeof(Value)));
}

void fillWithJunk(MutableArrayRef<uint8_t> Data) {
  // Hash a prime number of words and repeat them: scratch memory can be large.
  constexpr size_t PeriodBytes = 61 * 8;
  size_t Filled = std::min(Data.size(), PeriodBytes);
  for (size_t At = 0; At < Filled; At += 8) {
    uint64_t Word = scramble(At);
    std::memcpy(&Data[At], &Word, std::min<size_t>(8, Filled - At));
  }
  for (; Filled < Data.size(); Filled *= 2)
    std::memcpy(&Data[Filled], Data.data(),
                std::min(Filled, Data.size() - Filled));
}

} // namespace kernelcc::runner::sim
