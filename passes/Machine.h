#ifndef KERNELCC_PASSES_MACHINE_H
#define KERNELCC_PASSES_MACHINE_H

#include <vector>

namespace kernelcc {

/// The address spaces of Clang's SPIR targets, which all our IR uses.
enum AddressSpace : unsigned {
  PrivateSpace = 0,
  GlobalSpace = 1,
  ConstantSpace = 2,
  LocalSpace = 3,
  GenericSpace = 4,
};

/// What passes know about the hardware and the chosen output.
struct Machine {
  /// Registers per hardware thread in each mode, ascending.
  std::vector<unsigned> RegisterModes = {128};
  unsigned RegisterBytes = 32;
  /// Number of 32-bit flag registers.
  unsigned FlagRegisters = 2;
  /// Work-items per hardware thread that a kernel may get, ascending.
  std::vector<unsigned> SimdWidths = {8, 16, 32};
  /// Integer widths that the output can express, ascending, without 1.
  std::vector<unsigned> IntegerWidths = {8, 16, 32, 64};
  /// Widths of the scalars that buffers can be accessed as, ascending, with 32.
  std::vector<unsigned> StorageWidths = {8, 16, 32, 64};
  /// Vector lengths that the back end takes, ascending; empty means any.
  std::vector<unsigned> VectorLengths = {2, 3, 4, 8, 16};
  /// Whether indexing a vector at run time is one cheap operation.
  bool IndirectRegisters = true;
  /// The room that a narrower lane of a vector takes in registers.
  unsigned MinLaneBytes = 1;
  /// The most that one work-item moves in one load or store.
  unsigned MaxAccessBytes = 16;
  /// Whether a buffer may be 4 GB or larger.
  bool LargeObjects = true;
};

} // namespace kernelcc

#endif
