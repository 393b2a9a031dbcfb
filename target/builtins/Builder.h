#ifndef KERNELCC_TARGET_BUILTINS_BUILDER_H
#define KERNELCC_TARGET_BUILTINS_BUILDER_H

#include "passes/Primitives.h"

namespace kernelcc::builtins {

using Values = llvm::ArrayRef<llvm::Value *>;

/// An IRBuilder that also knows primitives, lanes and simple control flow.
class Builder : public llvm::IRBuilder<> {
public:
  explicit Builder(llvm::Instruction &Before) : IRBuilder(&Before) {}

  llvm::Module &module() const { return *GetInsertBlock()->getModule(); }

  template <typename Enum> llvm::Value *enumerator(Enum Value) {
    return getInt32(static_cast<unsigned>(Value));
  }
  llvm::Value *primitive(Primitive P, llvm::Type *Result,
                         Values Operands = {}) {
    return createPrimitive(*this, P, Result, Operands);
  }
  /// Calls an intrinsic that is overloaded on its first operand's type.
  llvm::Value *intrinsic(llvm::Intrinsic::ID ID, Values Operands) {
    return CreateIntrinsic(ID, Operands[0]->getType(), Operands);
  }
  /// Calls the library's scalar routine for the first operand's type.
  llvm::Value *library(const llvm::Twine &Name, llvm::Type *Result,
                       Values Operands);

  /// Reinterprets floats as integers of the same width.
  llvm::Value *bitsOf(llvm::Value *V);
  /// Extends halves to floats, and leaves other values as they are.
  llvm::Value *promoteHalf(llvm::Value *V);
  /// A lane of a vector; a scalar stands for all its lanes.
  llvm::Value *lane(llvm::Value *V, unsigned Index);
  /// A vector of \p Lanes, or the only one.
  llvm::Value *join(Values Lanes);
  /// Applies \p Scalar to each lane of \p Operands; the first sets the length.
  llvm::Value *mapLanes(Values Operands,
                        llvm::function_ref<llvm::Value *(Values)> Scalar);

  /// Builds what \p Body builds under a branch on \p Condition.
  void when(llvm::Value *Condition, llvm::function_ref<void()> Body);
  /// Builds `while (State[0] < End) State = Body(State)`, with an unsigned
  /// comparison, and returns the last state.
  using LoopState = llvm::SmallVector<llvm::Value *, 2>;
  LoopState loop(Values Initial, llvm::Value *End,
                 llvm::function_ref<LoopState(Values)> Body);
};

inline unsigned laneCount(llvm::Type *Ty) {
  auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

inline llvm::Type *floatsLike(llvm::Value *Like) {
  return Like->getType()->getWithNewType(
      llvm::Type::getFloatTy(Like->getContext()));
}

/// Constants of the type of \p Like, in every lane.
inline llvm::Constant *intLike(llvm::Value *Like, int64_t Value) {
  return llvm::ConstantInt::getSigned(Like->getType(), Value);
}
inline llvm::Constant *floatLike(llvm::Value *Like, double Value) {
  return llvm::ConstantFP::get(Like->getType(), Value);
}

} // namespace kernelcc::builtins

#endif
