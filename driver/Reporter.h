#ifndef KERNELCC_DRIVER_REPORTER_H
#define KERNELCC_DRIVER_REPORTER_H

#include "driver/Invocation.h"

namespace kernelcc {

/// Prints, in Clang's style, the diagnostics that don't come from Clang.
class Reporter {
public:
  Reporter(const DiagnosticSettings &Settings,
           llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
           llvm::raw_ostream &OS);
  ~Reporter();

  /// Takes over the errors, warnings and remarks of passes in \p Context.
  void listenTo(llvm::LLVMContext &Context);
  /// Prints \p E if it is a failure, and says whether it was.
  bool failed(llvm::Error E);
  bool hasErrors() const;

private:
  class Printer;
  class Handler;
  const DiagnosticSettings &Settings;
  std::unique_ptr<Printer> Out;
};

/// Prints each error as "PROGRAM: error: ...", or with its place in a file.
void printError(llvm::Error E, llvm::raw_ostream &OS,
                llvm::StringRef Program = "kernelcc");

} // namespace kernelcc

#endif
