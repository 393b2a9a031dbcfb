//===----------------------------------------------------------------------===//
// Runs Clang's driver and front end in process on one source file.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_FRONTEND_HOOKS_FRONTEND_H
#define KERNELCC_FRONTEND_HOOKS_FRONTEND_H

#include "target/Target.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/IR/Module.h"
#include <optional>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace kernelcc {

enum class Language { OpenCL, OpenCLCpp, Esimd, IR };
enum class FrontendGoal { Preprocess, CheckSyntax, EmitIR };

struct FrontendJob {
  std::string Path; ///< "-" for standard input.
  Language Lang = Language::OpenCL;
  FrontendGoal Goal = FrontendGoal::EmitIR;
  /// Options for Clang's driver, as the user wrote them.
  std::vector<std::string> Options;
};

struct FrontendResult {
  /// Unoptimised, with source locations whether or not -g was given.
  std::unique_ptr<llvm::Module> IR;
  std::string Preprocessed;
  /// The files read, without those built into the compiler.
  std::vector<std::string> Dependencies;
};

/// On a function that the program declares and doesn't define, which tells it
/// from a built-in.
inline constexpr llvm::StringLiteral UserDeclaredAttribute =
    "kernelcc-user-declared";

/// The module flag of ESIMD code, which has 64-bit pointers on every target.
inline constexpr llvm::StringLiteral EsimdFlag = "kernelcc.esimd";

llvm::StringRef targetTriple(const TargetDescription &T);

/// The command line that Clang's driver gets.
std::vector<std::string> clangCommand(const FrontendJob &Job,
                                      const TargetDescription &T);

/// Returns nothing after printing an error to \p Diagnostics.
std::optional<FrontendResult>
runFrontend(const FrontendJob &Job, const TargetDescription &T,
            llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
            llvm::LLVMContext &Context, llvm::raw_ostream &Diagnostics);

} // namespace kernelcc

#endif
