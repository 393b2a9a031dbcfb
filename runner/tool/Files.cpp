#include "runner/tool/Files.h"
#include "runner/Executor.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace kernelcc::runner {

Expected<std::string> readFile(StringRef Path) {
  auto Contents = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Contents)
    return createFileError(Path, Contents.getError());
  return (*Contents)->getBuffer().str();
}

Expected<std::string> readTextFile(StringRef Path) {
  Expected<std::string> Contents = readFile(Path);
  if (!Contents)
    return Contents;
  StringRef Text = *Contents;
  ArrayRef<char> Raw(Text.data(), Text.size());
  if (!hasUTF16ByteOrderMark(Raw)) {
    Text.consume_front("\xEF\xBB\xBF");
    return Text.str();
  }
  std::string Converted;
  if (!convertUTF16ToUTF8String(Raw, Converted))
    return failure("'{0}' is not valid UTF-16", Path);
  return Converted;
}

} // namespace kernelcc::runner
