#ifndef KERNELCC_TARGET_EMBEDDEDFILE_H
#define KERNELCC_TARGET_EMBEDDEDFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace kernelcc {

/// A file that CMake's kernelcc_embed() built into the program.
struct EmbeddedFile {
  llvm::StringRef Name;     ///< Without its folder.
  llvm::StringRef Contents; ///< Aligned to 16 bytes, and followed by a zero.
};

} // namespace kernelcc

#endif
