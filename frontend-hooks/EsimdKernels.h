//===----------------------------------------------------------------------===//
// Gives a C++ kernel the entry point that an OpenCL kernel has: a spir_kernel
// function whose parameters are global pointers and values.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_FRONTEND_HOOKS_ESIMDKERNELS_H
#define KERNELCC_FRONTEND_HOOKS_ESIMDKERNELS_H

#include "clang/AST/Decl.h"
#include "clang/CodeGen/ModuleBuilder.h"

namespace kernelcc {

/// A parameter of the entry point, and the part of the C++ function's
/// parameters that it fills.
struct EntryParameter {
  std::string Name;
  clang::QualType Type;
  unsigned Index;
  uint64_t Offset;
};

/// One for each parameter, capture or member, but a class or array that holds
/// pointers is taken apart. Reports those that can't be sent to a device.
std::vector<EntryParameter> entryParameters(const clang::FunctionDecl &Kernel);

/// Requires that \p Generator has emitted \p Kernel.
void addEntryPoint(clang::CodeGenerator &Generator,
                   const clang::FunctionDecl &Kernel,
                   llvm::ArrayRef<EntryParameter> Parameters);

} // namespace kernelcc

#endif
