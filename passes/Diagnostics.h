//===----------------------------------------------------------------------===//
// How passes and back ends tell the user about their program. The front end
// always tracks source locations, with or without -g, and keeps value names.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_DIAGNOSTICS_H
#define KERNELCC_PASSES_DIAGNOSTICS_H

#include "llvm/IR/DiagnosticInfo.h"
#include <string>

namespace kernelcc {

/// An error or warning about the program being compiled.
class ProgramDiagnostic : public llvm::DiagnosticInfo {
public:
  ProgramDiagnostic(llvm::DiagnosticSeverity Severity, const llvm::Value &Where,
                    llvm::StringRef Group, std::string Message);

  void print(llvm::DiagnosticPrinter &Printer) const override;
  static bool classof(const llvm::DiagnosticInfo *Info);

  llvm::DiagnosticLocation Location;
  /// The NAME of -WNAME; empty for an error.
  llvm::StringRef Group;
  std::string Message;
};

/// Reports that the program can't be compiled, at an instruction, argument,
/// function or variable. Returns: the caller leaves valid IR, and no later
/// step of the pipeline runs.
void reportError(const llvm::Value &Where, const llvm::Twine &Message);

/// Reports a warning that -Wno-GROUP silences and -Werror=GROUP makes fatal.
/// Groups are listed in Warnings.def.
void reportWarning(const llvm::Value &Where, llvm::StringRef Group,
                   const llvm::Twine &Message);

/// The value's own place in the source, else the nearest that is known.
llvm::DiagnosticLocation locate(const llvm::Value &V);

/// The name that the user gave to a variable or function, without mangling
/// and without the suffixes that LLVM adds.
std::string sourceName(const llvm::Value &V);

} // namespace kernelcc

#endif
