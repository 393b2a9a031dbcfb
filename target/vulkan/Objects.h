#ifndef KERNELCC_TARGET_VULKAN_OBJECTS_H
#define KERNELCC_TARGET_VULKAN_OBJECTS_H

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Instructions.h"
#include <array>
#include <optional>

namespace kernelcc {

/// A load, store or atomic of one element of an object seen as an array.
struct ElementAccess {
  /// An argument, a variable or an alloca.
  llvm::Value *Object;
  llvm::Type *Element;
  /// An i32.
  llvm::Value *Index;
};

/// Reads the form that legalize-pointer-casts ensures, also after constants
/// have been folded into it. Nothing if \p I is no access in that form.
std::optional<ElementAccess> asElementAccess(llvm::Instruction &I);

/// The size of a scalar, or of a vector of two or four lanes.
inline unsigned elementBytes(const llvm::Type *Element) {
  return Element->getPrimitiveSizeInBits() / 8;
}
uint64_t variableBytes(const llvm::GlobalVariable &Variable);

/// What one of Clang's image types says.
struct ImageShape {
  /// 1 for a buffer; without the layer.
  unsigned Dimensions;
  bool IsBuffer, IsArray, IsReadable, IsWritable;

  /// Nothing if \p Ty is not an image type.
  static std::optional<ImageShape> of(const llvm::Type *Ty);
};

bool isSampler(const llvm::Type *Ty);

/// The FenceFlags of a barrier or fence; all of them if they aren't constant.
unsigned fenceFlags(const llvm::CallInst &Call);

using GroupSize = std::array<unsigned, 3>;
/// The value of a kernel's reqd_work_group_size or work_group_size_hint.
std::optional<GroupSize> sizeAttribute(const llvm::Function &Kernel,
                                       llvm::StringRef Name);
std::optional<GroupSize> requiredGroupSize(const llvm::Function &Kernel);
/// The required size, if even the last group of a launch has it.
std::optional<GroupSize> fixedGroupSize(const llvm::Function &Kernel);

} // namespace kernelcc

#endif
