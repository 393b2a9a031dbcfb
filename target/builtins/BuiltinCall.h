#ifndef KERNELCC_TARGET_BUILTINS_BUILTINCALL_H
#define KERNELCC_TARGET_BUILTINS_BUILTINCALL_H

#include "target/Backend.h"
#include "target/builtins/Builder.h"
#include "target/builtins/Signature.h"

namespace kernelcc::builtins {

/// One call of a built-in function, and the builder of what replaces it.
class BuiltinCall : public Builder {
public:
  BuiltinCall(llvm::CallInst &Call, const Signature &Callee,
              const TargetDescription &Target, const CodeGenOptions &Options)
      : Builder(Call), Call(Call), Callee(Callee), Target(Target),
        Options(Options), Args(Call.args()) {}

  llvm::CallInst &Call;
  const Signature &Callee;
  const TargetDescription &Target;
  const CodeGenOptions &Options;
  llvm::SmallVector<llvm::Value *, 4> Args;
  /// What follows the common prefix in the name of a member of a family.
  llvm::StringRef Suffix;

  llvm::Type *resultType() const { return Call.getType(); }
  llvm::Type *typeOf(unsigned Arg) const { return Args[Arg]->getType(); }
  llvm::Type *pointee(unsigned Arg) const {
    return Callee.Parameters[Arg].Data;
  }
  bool isSigned(unsigned Arg = 0) const {
    return Callee.Parameters[Arg].IsSigned;
  }
  /// The argument's value if it is a constant, else \p Otherwise.
  unsigned constantOr(unsigned Arg, unsigned Otherwise) const {
    auto *Known = llvm::dyn_cast<llvm::ConstantInt>(Args[Arg]);
    return Known ? Known->getZExtValue() : Otherwise;
  }
  /// Lets what is built next take the liberties that the call may take.
  void inheritFastMath() {
    if (llvm::isa<llvm::FPMathOperator>(Call))
      setFastMathFlags(Call.getFastMathFlags());
  }
};

} // namespace kernelcc::builtins

#endif
