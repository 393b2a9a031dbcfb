//===----------------------------------------------------------------------===//
// The scalar routines of library/*.cl, which are built into the program as
// optimised bitcode and read only as far as a module needs them.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_BUILTINS_LIBRARY_H
#define KERNELCC_TARGET_BUILTINS_LIBRARY_H

#include "target/builtins/MathFigures.h"
#include "llvm/IR/Module.h"

namespace kernelcc::builtins {

/// Declares the variant of a routine that suits its first parameter's width.
llvm::FunctionCallee declareRoutine(llvm::Module &M, const llvm::Twine &Name,
                                    llvm::FunctionType *Ty);

bool isRoutine(const llvm::Function &F);

/// Defines the routines that \p M declares, and returns whether there were any.
/// They may call built-in functions in turn.
bool linkRoutines(llvm::Module &M, const MathFigures &Figures);

} // namespace kernelcc::builtins

#endif
