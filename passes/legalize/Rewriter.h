#ifndef KERNELCC_PASSES_LEGALIZE_REWRITER_H
#define KERNELCC_PASSES_LEGALIZE_REWRITER_H

#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

/// Returns what replaces an instruction, built just before it, or null to keep
/// it. For one that has no result, any other value erases it.
using Rewrite = llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &,
                                                 llvm::Instruction &)>;

/// Offers \p Replace each instruction of \p F, and each that it creates.
/// Outside loops, definitions come before their uses. Says whether anything
/// changed.
bool rewriteInstructions(llvm::Function &F, Rewrite Replace);

/// Turns the operands of a type that \p Wanted takes into instructions, if they
/// are or hold constant expressions. Says whether there were any.
bool unfoldConstants(
    llvm::Function &F, llvm::function_ref<bool(llvm::Type *)> Wanted =
                           [](llvm::Type *) { return true; });

/// Erases the instructions that have no effect and no use but each other.
void eraseDeadCode(llvm::Function &F);

} // namespace kernelcc

#endif
