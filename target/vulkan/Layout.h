#ifndef KERNELCC_TARGET_VULKAN_LAYOUT_H
#define KERNELCC_TARGET_VULKAN_LAYOUT_H

#include "passes/Primitives.h"
#include "target/vulkan/LowerPrintf.h"
#include "target/vulkan/Objects.h"
#include "target/vulkan/VulkanFigures.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace kernelcc {

/// What a program does with a buffer, variable or image.
struct ObjectUse {
  /// The types that it is accessed as.
  llvm::SmallSetVector<llvm::Type *, 2> Elements;
  /// For an image, the kind of texel that it is first accessed with.
  std::optional<TexelKind> Texels;
  bool IsWritten = false, IsVolatile = false;

  // For a buffer:
  /// Nothing changes it during a launch.
  bool IsUnchanging = false;
  /// It is reached through one variable only.
  bool IsRestricted = false;
  /// Work-items may read what others wrote.
  bool IsCoherent = false;
};

enum class ArgumentKind {
  Buffer,
  Local,
  Value,
  SampledImage,
  StorageImage,
  UniformTexelBuffer,
  StorageTexelBuffer,
  Sampler
};

/// A fact about an image or sampler that arrives as a push constant.
enum class ArgumentFact { ChannelOrder, ChannelType, SamplerMask };

struct ArgumentLayout {
  ArgumentKind Kind = ArgumentKind::Value;
  /// In the set of the arguments; none for a push constant or local memory.
  std::optional<unsigned> Binding;
  /// For a value, its place. For local memory, Bytes is the unit of its size.
  unsigned OffsetBytes = 0, Bytes = 0;
  /// The size of local memory, or whether a buffer is null.
  std::optional<unsigned> SpecId;
  /// Offsets among the push constants.
  llvm::SmallMapVector<ArgumentFact, unsigned, 2> Facts;
};

struct KernelLayout {
  std::vector<ArgumentLayout> Arguments;
  /// The size of the push constants that it may read.
  unsigned PushBytes = 0;
};

/// Where a host puts each input of a module; docs/vulkan.md has the rules.
struct ModuleLayout {
  static constexpr unsigned SamplerSet = 0;
  static constexpr unsigned TripleBytes = 12;
  /// How much data fits in one SPIR-V string, as hexadecimal text.
  static constexpr unsigned DataPartBytes = 131000;
  /// Specialization constants 0 to 2 are the size of a work-group.
  static constexpr unsigned WorkDimSpecId = 3, FirstArgumentSpecId = 4;

  llvm::MapVector<llvm::Function *, KernelLayout> Kernels;
  llvm::MapVector<llvm::Value *, ObjectUse> Objects;

  /// The offset of each triple of push constants that describes the launch.
  llvm::SmallMapVector<Primitive, unsigned, 8> LaunchOffsets;
  /// Whether the host chooses the size of work-groups.
  bool SpecializesGroupSize = false;
  bool UsesWorkDim = false;

  unsigned ArgumentSet = 0;
  std::optional<unsigned> DataSet, PrintfSet;
  /// The masks of the literal samplers, by binding.
  llvm::SetVector<unsigned> Samplers;

  /// The data buffer's initial contents, and each variable's offset in it.
  /// If there is no buffer, they are constants built into the code.
  std::string Data;
  llvm::MapVector<const llvm::GlobalVariable *, unsigned> DataOffsets;

  llvm::GlobalVariable *PrintfBuffer = nullptr;
  unsigned PrintfBytes = 0;
  std::vector<PrintfText> PrintfTexts;
};

/// Lays out a module that verify-vulkan accepts. Reports an error and returns
/// nothing if its inputs don't fit.
std::optional<ModuleLayout> layOutModule(llvm::Module &M,
                                         const VulkanFigures &Figures);

/// The fact that a call of a primitive asks for, if any.
std::optional<ArgumentFact> factAskedBy(const llvm::CallInst &Call);

} // namespace kernelcc

#endif
