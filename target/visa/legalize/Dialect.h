//===----------------------------------------------------------------------===//
// The IR that instruction selection takes, which `visa-verify` checks:
// - Control flow is reducible, with branches only, at most one `ret`, and loops
//   in LLVM's simplified form.
// - Arithmetic is on scalars. Vectors are only built, taken apart, cast, merged
//   and passed to calls.
// - There are no pointers but the operands of kcc.visa.variable and
//   kcc.visa.private. A kernel's arguments are read with kcc.visa.input, but
//   for images and samplers; memory with the other kcc.visa primitives. Block
//   reads and writes take the operands of kcc.visa.load and kcc.visa.store, and
//   2D ones a <2 x i32> for their pointer and each size less one.
// - kcc.local_id and kcc.sub_group_local_id give an i16.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_VISA_LEGALIZE_DIALECT_H
#define KERNELCC_TARGET_VISA_LEGALIZE_DIALECT_H

#include "passes/Primitives.h"

namespace kernelcc::visa {

/// What the driver or the hardware gives a thread as it starts.
enum class InputKind {
  // In the thread's header and its per-thread payload.
  GroupId,
  FirstLocalId,
  // About the launch.
  GlobalOffset,
  EnqueuedLocalSize,
  LocalSize,
  GlobalSize,
  NumGroups,
  WorkDim,
  PrintfBuffer,
  // About one argument.
  Argument,
  /// How far a pointer is from the start of its buffer's surface.
  BufferOffset,
  /// Whether a sampler is one whose negative coordinates need snapping.
  SamplerSnap,
  // In the order of ImageProperty.
  ImageWidth,
  ImageHeight,
  ImageDepth,
  ImageArraySize,
  ImageOrder,
  ImageDataType,
};

/// Where a message goes. A Buffer is a kernel argument's binding-table slot.
enum class Memory { Flat, Buffer, Local, Scratch };

enum class AtomicKind {
  Exchange,
  CompareExchange,
  Add,
  Sub,
  And,
  Or,
  Xor,
  SMin,
  SMax,
  UMin,
  UMax,
};

/// The operands that each message primitive starts with.
enum MessageOperand : unsigned {
  MemoryOperand,
  ArgumentOperand,
  AddressOperand,
  FirstDataOperand
};

/// The parts of a literal sampler's mask.
enum SamplerBits : unsigned {
  SamplerNormalized = 1,
  SamplerAddressing = 0xe,
  SamplerAddressNone = 0,
  SamplerAddressClamp = 4,
  SamplerLinear = 0x20,
};

/// The parameters of Clang's image types, as SPIR-V has them.
struct ImageType {
  enum Dimension { Line, Plane, Volume, Buffer = 5 };
  enum Access { ReadOnly, WriteOnly, ReadWrite };

  explicit ImageType(const llvm::Type *Ty) {
    llvm::ArrayRef<unsigned> P =
        llvm::cast<llvm::TargetExtType>(Ty)->int_params();
    Shape = static_cast<Dimension>(P[0]);
    IsDepth = P[1] == 1;
    IsArray = P[2];
    Allows = static_cast<Access>(P.back());
  }
  unsigned dimensions() const { return Shape == Buffer ? 1 : Shape + 1; }
  unsigned coordinates() const { return dimensions() + IsArray; }

  Dimension Shape;
  bool IsDepth, IsArray;
  Access Allows;
};

inline bool isOpaque(const llvm::Type *Ty, llvm::StringRef Name) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName() == Name;
}
inline bool isImage(const llvm::Type *Ty) {
  return isOpaque(Ty, "spirv.Image");
}
inline bool isSampler(const llvm::Type *Ty) {
  return isOpaque(Ty, "spirv.Sampler");
}

inline unsigned elementCount(const llvm::Type *Ty) {
  const auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

/// Two i32: how a 64-bit value passes a primitive, whatever widths are legal.
inline llvm::Type *wordPairType(llvm::IRBuilderBase &B) {
  return llvm::FixedVectorType::get(B.getInt32Ty(), 2);
}

template <typename Enum>
llvm::Value *enumerator(llvm::IRBuilderBase &B, Enum Value) {
  return B.getInt32(static_cast<unsigned>(Value));
}

/// Reads a scalar input.
inline llvm::Value *createInput(llvm::IRBuilderBase &B, llvm::Type *Ty,
                                InputKind Kind, unsigned Argument = 0,
                                unsigned OffsetBytes = 0) {
  llvm::Value *Input = createPrimitive(
      B, Primitive::VisaInput, Ty->isIntegerTy(64) ? wordPairType(B) : Ty,
      {enumerator(B, Kind), B.getInt32(Argument), B.getInt32(OffsetBytes)});
  return B.CreateBitCast(Input, Ty);
}

/// The attribute of a kernel that gives the size of its local variables.
inline constexpr llvm::StringLiteral LocalBytesAttribute = "visa-local-bytes";

/// The section of the strings that the host reads when it prints.
inline constexpr llvm::StringLiteral StringSection = ".data.const.string";

} // namespace kernelcc::visa

#endif
