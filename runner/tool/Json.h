// JSON as people save it: with comments and trailing commas. Unlike llvm::json,
// it keeps each value's position, and refuses a repeated key.

#ifndef KERNELCC_RUNNER_TOOL_JSON_H
#define KERNELCC_RUNNER_TOOL_JSON_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace kernelcc::runner {

struct JsonValue {
  enum KindType { Word, String, Array, Object };

  KindType Kind = Word;
  /// A string's contents, or the spelling of a number, true, false or null.
  std::string Text;
  /// The elements of an array, or the members of an object.
  std::vector<JsonValue> Children;
  /// For a member of an object; the position is then the key's.
  std::string Key;
  unsigned Line = 0, Column = 0;

  const JsonValue *find(llvm::StringRef Key) const;
};

/// An error's message starts with "Name:line:column".
llvm::Expected<JsonValue> parseJson(llvm::StringRef Text, llvm::StringRef Name);

} // namespace kernelcc::runner

#endif
