#include "driver/programs/Process.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace kernelcc;

int main(int Count, const char **Words) {
  llvm::ArrayRef<const char *> CommandLine(Words, Count);
  return compileToFiles(parseCommandLine(CommandLine.drop_front(),
                                         *llvm::vfs::getRealFileSystem()),
                        CommandLine);
}
