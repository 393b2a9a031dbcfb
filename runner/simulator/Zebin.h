// Loads a zebin as the driver does, but keeps vISA in place of machine code.

#ifndef KERNELCC_RUNNER_SIMULATOR_ZEBIN_H
#define KERNELCC_RUNNER_SIMULATOR_ZEBIN_H

#include "runner/simulator/Device.h"
#include "runner/simulator/Memory.h"
#include "runner/simulator/ZeInfo.h"
#include "llvm/ADT/StringMap.h"
#include <list>

namespace kernelcc::runner::sim {

struct ZebinKernel {
  KernelInfo Info;
  /// Empty if the zebin carries none.
  std::string Visa;
  /// The addresses that relocations put into this kernel's machine code.
  llvm::StringMap<uint64_t> Symbols;
};

struct Zebin {
  const Device *Gpu = nullptr;
  std::vector<ZebinKernel> Kernels;
  /// The contents of constant and global variables, relocated.
  std::list<Bytes> Segments;
  /// Maps Segments.
  AddressSpace Memory;
};

llvm::Expected<std::unique_ptr<Zebin>> loadZebin(llvm::StringRef Contents);

} // namespace kernelcc::runner::sim

#endif
