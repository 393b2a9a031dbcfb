//===----------------------------------------------------------------------===//
// The front end for ESIMD: parses a whole SYCL program, and generates code for
// only what its kernels reach.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_FRONTEND_HOOKS_ESIMD_H
#define KERNELCC_FRONTEND_HOOKS_ESIMD_H

#include <memory>

namespace clang {
class ASTConsumer;
class CodeGenerator;
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace kernelcc {

/// Programs rely on <sycl/sycl.hpp> for much of the standard library, which
/// takes many times longer to parse than a kernel. This tells the header, with
/// a macro, whether the user's files look as if they need it.
void detectLibraryUse(clang::Preprocessor &PP);

/// Checks the device's part of the program, and hands it to \p Generator if
/// there is one.
std::unique_ptr<clang::ASTConsumer>
createEsimdConsumer(clang::CompilerInstance &Compiler,
                    std::unique_ptr<clang::CodeGenerator> Generator);

} // namespace kernelcc

#endif
