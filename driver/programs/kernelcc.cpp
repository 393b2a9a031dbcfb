#include "driver/programs/Clspv.h"
#include "driver/programs/Process.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace kernelcc;

int main(int Count, const char **Words) {
  llvm::ArrayRef<const char *> CommandLine(Words, Count);
  if (llvm::sys::path::filename(Words[0]).ends_with("clspv"))
    return runAsClspv(CommandLine);
  auto Files = llvm::vfs::getRealFileSystem();
  return compileToFiles(parseCommandLine(CommandLine.drop_front(), *Files),
                        Files, CommandLine);
}
