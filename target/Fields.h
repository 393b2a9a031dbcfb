#ifndef KERNELCC_TARGET_FIELDS_H
#define KERNELCC_TARGET_FIELDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>
#include <vector>

namespace kernelcc {

/// The numbers that a key of a target file may hold.
struct Range {
  unsigned Min, Max;
  bool PowerOfTwo = false;
};

/// A visitor of the keys of a target file. Each part of a description lists
/// its keys once, in a `describe` method, for reading, checking and printing.
/// A key is a path, such as "registers.bytes".
class Fields {
public:
  virtual ~Fields() = default;

  virtual void flag(llvm::StringRef Key, bool &Value) = 0;
  virtual void number(llvm::StringRef Key, unsigned &Value, Range Allowed) = 0;
  /// A list that is not empty, and is sorted on reading.
  virtual void numbers(llvm::StringRef Key, std::vector<unsigned> &Values,
                       Range Allowed) = 0;
  /// Any text if there are no \p Choices.
  virtual void word(llvm::StringRef Key, std::string &Value,
                    llvm::ArrayRef<llvm::StringRef> Choices = {}) = 0;
  virtual void words(llvm::StringRef Key, std::vector<std::string> &Values,
                     llvm::ArrayRef<llvm::StringRef> Choices = {}) = 0;
  /// States a rule about the keys visited so far; a breach is blamed on \p Key.
  virtual void require(bool Holds, llvm::StringRef Key,
                       const llvm::Twine &Rule) {}
};

} // namespace kernelcc

#endif
