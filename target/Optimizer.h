#ifndef KERNELCC_TARGET_OPTIMIZER_H
#define KERNELCC_TARGET_OPTIMIZER_H

#include "target/Target.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace kernelcc {

class PassTable;

/// Hangs the target file's passes on \p Builder's extension points, but for
/// the \p Disabled ones. Fails, with the line, on an unknown point or pass.
llvm::Error registerExtensions(llvm::PassBuilder &Builder, PassTable &Table,
                               const TargetDescription &T,
                               const llvm::StringSet<> &Disabled);

/// The optimiser: the part of LLVM's default pipeline that pays on a GPU, with
/// every extension point in its usual place. It is in two steps, because the
/// first, which ends by inlining with \p Inlining, may refuse the program.
std::vector<llvm::ModulePassManager>
buildOptimizer(llvm::PassBuilder &Builder, unsigned OptLevel,
               llvm::StringRef Inlining, const llvm::StringSet<> &Disabled);

} // namespace kernelcc

#endif
