#ifndef KERNELCC_TARGET_VECTOR_COMPUTE_GENX_H
#define KERNELCC_TARGET_VECTOR_COMPUTE_GENX_H

#include "passes/esimd/Builtins.h"
#include "llvm/IR/IRBuilder.h"

namespace kernelcc {

/// Builds calls of the intrinsics of Intel's vector compiler.
namespace genx {

inline constexpr llvm::StringLiteral Prefix = "llvm.genx.";

/// Calls an intrinsic whose full name ends in the types \p Overloads.
llvm::Value *call(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                  llvm::Type *Result,
                  llvm::ArrayRef<llvm::Value *> Operands = {},
                  llvm::ArrayRef<llvm::Type *> Overloads = {});

/// Calls an intrinsic that gives a size or id for each of three dimensions.
llvm::Value *extents(llvm::IRBuilderBase &B, llvm::StringRef Name);

/// Lane i is Offset + i / Width * RowStride + i % Width * Stride, in elements.
/// Offset is an integer, or has a lane for each row.
struct Region {
  llvm::Value *Offset;
  unsigned RowStride, Width, Stride;
};

llvm::Value *readRegion(llvm::IRBuilderBase &B, llvm::Value *Whole,
                        unsigned Lanes, const Region &R);
llvm::Value *writeRegion(llvm::IRBuilderBase &B, llvm::Value *Whole,
                         llvm::Value *Part, const Region &R);

/// Consecutive lanes of \p Whole. Those past its end are zero.
llvm::Value *slice(llvm::IRBuilderBase &B, llvm::Value *Whole, unsigned First,
                   unsigned Lanes);
/// Overwrites consecutive lanes of \p Whole, as far as it has them.
llvm::Value *splice(llvm::IRBuilderBase &B, llvm::Value *Whole, unsigned First,
                    llvm::Value *Part);

/// The same bits as lanes of \p Bits bits.
llvm::Value *asIntegers(llvm::IRBuilderBase &B, llvm::Value *Vector,
                        unsigned Bits);

/// An operation of __kcc_math, on a scalar or vector. Null if it is one that
/// the hardware lacks for that type.
llvm::Value *math(llvm::IRBuilderBase &B, EsimdMath Operation, llvm::Value *X);

} // namespace genx

} // namespace kernelcc

#endif
