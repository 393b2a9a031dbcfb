#include "passes/esimd/StandardMath.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// Empty if \p I needs no library.
static StringRef libraryName(const Instruction &I) {
  static constexpr Intrinsic::ID InLibrary[] = {
      Intrinsic::exp,  Intrinsic::exp2,  Intrinsic::exp10, Intrinsic::log,
      Intrinsic::log2, Intrinsic::log10, Intrinsic::pow,   Intrinsic::sin,
      Intrinsic::cos,  Intrinsic::tan,   Intrinsic::asin,  Intrinsic::acos,
      Intrinsic::atan, Intrinsic::sinh,  Intrinsic::cosh,  Intrinsic::tanh,
      Intrinsic::round};
  if (I.getOpcode() == Instruction::FRem)
    return "fmod";
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !is_contained(InLibrary, Call->getIntrinsicID()))
    return "";
  return Intrinsic::getBaseName(Call->getIntrinsicID()).rsplit('.').second;
}

void esimd::callMathLibrary(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    StringRef Name = libraryName(I);
    Type *Ty = I.getType();
    if (Name.empty() || !(Ty->isFloatTy() || Ty->isDoubleTy()))
      continue;
    auto *Call = dyn_cast<CallInst>(&I);
    SmallVector<Value *, 2> Operands(Call ? Call->args() : I.operands());
    std::string Mangled =
        ("_Z" + Twine(Name.size()) + Name).str() +
        std::string(Operands.size(), Ty->isFloatTy() ? 'f' : 'd');
    FunctionCallee Callee = F.getParent()->getOrInsertFunction(
        Mangled,
        FunctionType::get(Ty, SmallVector<Type *>(Operands.size(), Ty), false));
    I.replaceAllUsesWith(IRBuilder<>(&I).CreateCall(Callee, Operands));
    I.eraseFromParent();
  }
}
