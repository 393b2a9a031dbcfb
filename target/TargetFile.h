//===----------------------------------------------------------------------===//
// The syntax of target files: YAML maps of scalars and lists, flattened to
// dotted keys, with `extends` resolved.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_TARGETFILE_H
#define KERNELCC_TARGET_TARGETFILE_H

#include "target/Target.h"
#include "llvm/Support/Error.h"
#include <map>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace kernelcc {

struct TargetFile {
  struct Entry {
    std::string Location; ///< Of the key.
    bool IsList = false;
    std::vector<TargetText> Items; ///< A scalar is one item.
  };

  std::string Path;
  std::map<std::string, Entry, std::less<>> Entries;
  std::vector<std::string> FilesOnDisk;
};

/// Reads a built-in target by name, or a file by path.
llvm::Expected<TargetFile> readTargetFile(llvm::StringRef NameOrPath,
                                          llvm::vfs::FileSystem &Files);

std::vector<std::string> builtinTargetNames();

/// Whether the item is `+word` or `-word`, which edit an inherited list.
bool isEdit(const TargetText &Item);

} // namespace kernelcc

#endif
