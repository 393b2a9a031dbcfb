//===----------------------------------------------------------------------===//
// What a source sees before its first line: OpenCL's types and constants, and
// exactly the target's extensions and features.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_FRONTEND_HOOKS_PRELUDE_H
#define KERNELCC_FRONTEND_HOOKS_PRELUDE_H

#include "target/Target.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace clang {
class CompilerInvocation;
class Preprocessor;
} // namespace clang
namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace kernelcc {

/// The imaginary folder of the headers that are built into the compiler.
inline constexpr llvm::StringLiteral BuiltinHeaderFolder = "/<kernelcc>";
/// Has <stddef.h> and the like, for C++.
inline constexpr llvm::StringLiteral CompilerHeaderFolder = "/<kernelcc>/clang";

/// \p Files with the built-in headers for \p T added.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withBuiltinHeaders(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                   const TargetDescription &T);

/// With \p MacrosOnly the declarations stay out of preprocessed output, which
/// can then be compiled.
void addPrelude(clang::CompilerInvocation &Invocation,
                const TargetDescription &T, bool MacrosOnly);

/// Declares Intel's sub-group functions ahead of the first file that mentions
/// one. Parsing them all takes as long as the rest of a small compile.
void declareIntelFunctionsOnDemand(clang::Preprocessor &PP);

} // namespace kernelcc

#endif
