#include "driver/Information.h"
#include "driver/Version.h"
#include "target/TargetLoader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace kernelcc;

void kernelcc::printVersion(raw_ostream &OS) {
  OS << "kernelcc version " KERNELCC_VERSION
        " (Clang and LLVM " LLVM_VERSION_STRING ")\n";
}

Error kernelcc::listTargets(raw_ostream &OS, vfs::FileSystem &Files) {
  for (const std::string &Name : builtinTargetNames()) {
    Expected<TargetDescription> T = loadTarget(Name, Files);
    if (!T)
      return T.takeError();
    OS << formatv("{0,-14} {1} [{2}]\n", Name, T->Description,
                  join(T->Outputs, ", "));
  }
  return Error::success();
}
