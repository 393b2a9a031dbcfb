//===----------------------------------------------------------------------===//
// Tells the device's part of a SYCL program from the host's: finds the kernels,
// and the functions and constants that they reach.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_FRONTEND_HOOKS_ESIMDREACH_H
#define KERNELCC_FRONTEND_HOOKS_ESIMDREACH_H

#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"

namespace kernelcc {

/// The annotations of sycl/detail/defines.hpp.
inline constexpr llvm::StringLiteral PropertyMark = "kernelcc.property",
                                     ObjectKernelMark = "kernelcc.object",
                                     ExternalMark = "kernelcc.external",
                                     UnsupportedMark = "kernelcc.unsupported";

/// The annotation \p Mark of \p D, if it has one.
const clang::AnnotateAttr *findMark(const clang::Decl &D, llvm::StringRef Mark);

/// Why a kernel can't use \p D, if the headers say that it can't.
std::optional<llvm::StringRef> whyUnsupported(const clang::Decl &D);

bool isEsimdKernel(const clang::FunctionDecl &F);

/// The place of a free function, or of the class of a lambda or functor.
clang::SourceLocation kernelLocation(const clang::FunctionDecl &Kernel);

void refuseInKernel(clang::ASTContext &Context, clang::SourceLocation At,
                    const llvm::Twine &Message);

/// Adds the kernels and SYCL_EXTERNAL functions that \p D defines to \p Roots.
void findRoots(clang::Decl &D, llvm::SetVector<clang::FunctionDecl *> &Roots);

/// The definitions that \p Roots need, themselves included. Reports what a
/// device can't do, at the last place on the way there that the user wrote.
std::vector<clang::DeclaratorDecl *>
findDeviceCode(clang::ASTContext &Context,
               llvm::ArrayRef<clang::FunctionDecl *> Roots);

} // namespace kernelcc

#endif
