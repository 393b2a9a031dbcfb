//===----------------------------------------------------------------------===//
// A command line, understood.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_INVOCATION_H
#define KERNELCC_DRIVER_INVOCATION_H

#include "frontend-hooks/Frontend.h"
#include "target/PassRunner.h"
#include "llvm/ADT/StringMap.h"

namespace kernelcc {

enum class Goal {
  Help,
  Version,
  Doctor,
  ListTargets,
  PrintTarget,
  PrintPipeline,
  Preprocess,
  CheckSyntax,
  Objects,
  Module,
};

struct Input {
  std::string Path;
  Language Lang;
};

/// What -W and -R options ask of the diagnostics that come after Clang's.
struct DiagnosticSettings {
  struct Warning {
    bool Enabled = true;
    std::optional<bool> Fatal;
  };
  llvm::StringMap<Warning> Groups;
  bool Silent = false, AllFatal = false;
  /// Patterns of pass names; empty for none.
  std::string Passed, Missed, Analysis;
  std::optional<bool> Colors;
};

struct DepfileSettings {
  bool Wanted = false, PhonyRules = false;
  std::string Path;
  std::vector<std::string> Targets; ///< Escaped already.
};

struct Invocation {
  Goal Wanted = Goal::Module;
  std::vector<Input> Inputs;
  std::string Target;
  std::vector<std::string> ClangOptions;

  /// The value of --emit.
  std::string Emit = "spirv";
  bool Text = false;
  std::string OutputPath, ReflectionPath, HeaderPath;
  std::vector<std::string> Kernels, ReportPaths;
  DepfileSettings Depfile;
  /// Set by -ftime-trace; empty to name the file after the output.
  std::optional<std::string> TimeTracePath;

  CodeGenOptions CodeGen;
  PassControls Passes;
  DiagnosticSettings Diagnostics;
  bool DryRun = false;
  /// Work-groups need not divide the range, even before OpenCL C 2.0.
  bool NonUniformGroups = false;
};

/// \p Arguments are without the program's name. Response files are read from
/// \p Files.
llvm::Expected<Invocation>
parseCommandLine(llvm::ArrayRef<const char *> Arguments,
                 llvm::vfs::FileSystem &Files);

void printHelp(llvm::raw_ostream &OS);

} // namespace kernelcc

#endif
