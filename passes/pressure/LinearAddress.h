//===----------------------------------------------------------------------===//
// Finds which addresses lie a constant distance apart, without comparing pairs.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_LINEARADDRESS_H
#define KERNELCC_PASSES_PRESSURE_LINEARADDRESS_H

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Value.h"
#include <map>

namespace kernelcc {

struct LinearAddress {
  /// The same for two addresses that differ only in OffsetBytes.
  unsigned Base;
  int64_t OffsetBytes;
};

class AddressTable {
public:
  /// Without \p LargeObjects, two accesses to one object are less than 4 GB
  /// apart. Their distance then follows from 32-bit arithmetic, even if an
  /// index such as `3 * i + 1` is unsigned and could wrap.
  AddressTable(const llvm::DataLayout &DL, bool LargeObjects)
      : DL(DL), LargeObjects(LargeObjects) {}

  LinearAddress lookup(const llvm::Value &Pointer);

  /// How a value narrower than the address was widened.
  enum class Extension { None, Signed, Unsigned };
  /// The factor of each variable in an address.
  using Terms = std::map<std::pair<const llvm::Value *, Extension>, uint64_t>;

private:
  const llvm::DataLayout &DL;
  bool LargeObjects;
  std::map<Terms, unsigned> Bases;
};

} // namespace kernelcc

#endif
