// Where a Vulkan module expects each thing that the host supplies.

#ifndef KERNELCC_RUNNER_VULKAN_REFLECTION_H
#define KERNELCC_RUNNER_VULKAN_REFLECTION_H

#include "runner/SpirvModule.h"
#include <vulkan/vulkan_core.h>

namespace kernelcc::runner::vulkan {

/// A descriptor set, and a binding in it.
using Binding = std::pair<uint32_t, uint32_t>;
using SpecIds = std::array<uint32_t, 3>;

struct ArgumentPlace {
  /// Absent for local memory, and for a value in push constants.
  std::optional<Binding> Descriptor;
  VkDescriptorType Type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  /// Of a value, in push constants or in the buffer that values share.
  uint32_t OffsetBytes = 0;
  /// Local memory is an array whose length is a specialization constant.
  uint32_t LengthSpecId = 0, ElementBytes = 1;
  /// A specialization constant that says whether a buffer is null.
  std::optional<uint32_t> NullSpecId;
  /// Push constants that describe an image or a sampler.
  std::optional<uint32_t> OrderOffset, ChannelOffset, SamplerMaskOffset;
};

struct KernelPlaces {
  std::vector<ArgumentPlace> Arguments;
  /// The work-group size can't be specialized.
  bool HasFixedSize = false;
  std::optional<uint32_t> RequiredSubgroupSize;
};

/// Offsets in push constants of three words each.
struct RangePlaces {
  std::optional<uint32_t> GlobalOffset, EnqueuedLocalSize, GlobalSize,
      RegionOffset, GroupCount, RegionGroupOffset;
};

struct ConstantData {
  Binding Descriptor;
  VkDescriptorType Type;
  Bytes Data;
};

struct PrintfFormat {
  std::string Text;
  std::vector<uint32_t> ArgumentBytes;
};

struct Reflection {
  std::vector<KernelSignature> Signatures;
  /// One for each signature.
  std::vector<KernelPlaces> Kernels;

  RangePlaces Ranges;
  std::optional<SpecIds> LocalSizeIds, GlobalOffsetIds;
  std::optional<uint32_t> DimensionsId, SubgroupSizeId;
  /// Whether ids stay right if a range takes several dispatches, and if it has
  /// an offset.
  bool AllowsRegions = true, AllowsOffset = true;

  std::vector<ConstantData> Constants;
  std::map<Binding, SamplerDescription> LiteralSamplers;
  std::optional<Binding> PrintfBuffer;
  uint32_t PrintfBufferBytes = 0;
  std::map<uint32_t, PrintfFormat> PrintfFormats;
};

/// Reads clspv's reflection and kernelcc's extension of it. A module with
/// neither is read by reflectPlainShader.
llvm::Expected<Reflection> reflect(const SpirvModule &Module);

/// For a compute shader from GLSL or the like. Its parameters are its buffers
/// in the order of their bindings, then the members of its push constants.
llvm::Expected<Reflection> reflectPlainShader(const SpirvModule &Module);

/// The variables at each binding.
std::multimap<Binding, SpirvInstruction>
boundVariables(const SpirvModule &Module);

} // namespace kernelcc::runner::vulkan

#endif
