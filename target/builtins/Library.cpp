#include "target/builtins/Library.h"
#include "target/EmbeddedFile.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;
using namespace kernelcc;

namespace kernelcc {
/// The library without and with fused multiply-add, in that order.
ArrayRef<EmbeddedFile> mathLibraries();
} // namespace kernelcc

static constexpr StringLiteral RoutinePrefix = "__kcc_";

FunctionCallee builtins::declareRoutine(Module &M, const Twine &Name,
                                        FunctionType *Ty) {
  unsigned Bits = Ty->getParamType(0)->getScalarSizeInBits();
  return M.getOrInsertFunction(
      (RoutinePrefix + Name + "_f" + Twine(Bits)).str(), Ty);
}

bool builtins::isRoutine(const Function &F) {
  return F.getName().starts_with(RoutinePrefix);
}

static bool isMissingRoutine(const Function &F) {
  return F.isDeclaration() && builtins::isRoutine(F);
}

bool builtins::linkRoutines(Module &M, const MathFigures &Figures) {
  if (none_of(M, isMissingRoutine))
    return false;
  const EmbeddedFile &File = mathLibraries()[Figures.FusedMultiplyAdd];
  std::unique_ptr<Module> Library = cantFail(getLazyBitcodeModule(
      MemoryBufferRef(File.Contents, File.Name), M.getContext()));
  // The routines hold no pointer-sized value, so they suit both SPIR targets.
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  for (NamedMDNode &Node : make_early_inc_range(Library->named_metadata()))
    Node.eraseFromParent();
  bool DefinesAny = any_of(M, [&](const Function &F) {
    return isMissingRoutine(F) && Library->getFunction(F.getName());
  });
  return DefinesAny &&
         !Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded);
}
