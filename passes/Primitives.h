#ifndef KERNELCC_PASSES_PRIMITIVES_H
#define KERNELCC_PASSES_PRIMITIVES_H

#include "llvm/IR/IRBuilder.h"
#include <optional>

namespace kernelcc {

/// See Primitives.def for the signatures.
enum class Primitive {
#define KERNELCC_PRIMITIVE(Enumerator, Name, Effect, Uniformity) Enumerator,
#include "passes/Primitives.def"
};

enum class PrimitiveUniformity { Uniform, Divergent, Operands };

// The constant operands of primitives.
enum FenceFlags : unsigned { FenceLocal = 1, FenceGlobal = 2, FenceImage = 4 };
enum class FenceScope { WorkGroup, Device };
/// For float, the signed operations stand for the float ones.
enum class GroupOperation { Add, Mul, SMin, SMax, UMin, UMax, And, Or, Xor };
enum class TexelKind { Float, Signed, Unsigned };
/// Order and DataType are the values of the CLK_ constants.
enum class ImageProperty { Width, Height, Depth, ArraySize, Order, DataType };
enum class BlockLayout { Rows, Transposed, Packed };
enum class MatrixElement { S4, U4, S8, U8, Half, BFloat16, TensorFloat32 };

/// Calls a primitive, declaring it for these types if need be.
llvm::CallInst *createPrimitive(llvm::IRBuilderBase &B, Primitive P,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Operands = {});

/// The primitive that \p V calls or declares, if any.
std::optional<Primitive> asPrimitive(const llvm::Value &V);

PrimitiveUniformity uniformityOf(Primitive P);

template <typename T = unsigned>
T constantOperand(const llvm::CallBase &Call, unsigned Index) {
  return static_cast<T>(
      llvm::cast<llvm::ConstantInt>(Call.getArgOperand(Index))->getZExtValue());
}

inline bool isKernel(const llvm::Function &F) {
  return F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL &&
         !F.isDeclaration();
}

} // namespace kernelcc

#endif
