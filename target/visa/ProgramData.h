#ifndef KERNELCC_TARGET_VISA_PROGRAMDATA_H
#define KERNELCC_TARGET_VISA_PROGRAMDATA_H

#include "target/visa/Finalizer.h"
#include "llvm/IR/Module.h"
#include <map>

namespace kernelcc::visa {

struct DataSymbol {
  std::string Name;
  uint64_t OffsetBytes, Bytes;
};

struct DataSection {
  std::string Bytes;
  std::vector<DataSymbol> Symbols;
  std::vector<Relocation> Relocations;
};

/// The sections that hold a program's variables, by name.
using ProgramData = std::map<std::string, DataSection>;

/// Lays out the global and constant variables, and names those that have no
/// name. Reports an initialiser that a loader couldn't make.
ProgramData layOutData(llvm::Module &M);

} // namespace kernelcc::visa

#endif
