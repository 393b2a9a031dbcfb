// Turns a launch into what a shader reads: descriptors, push constants and
// specialization constants.

#ifndef KERNELCC_RUNNER_VULKAN_INPUTS_H
#define KERNELCC_RUNNER_VULKAN_INPUTS_H

#include "runner/vulkan/Pipelines.h"
#include "runner/vulkan/Regions.h"

namespace kernelcc::runner::vulkan {

class ShaderInputs {
public:
  ShaderInputs(const Reflection &Module, const Device &D, Resources &Memory)
      : Module(Module), D(D), Memory(Memory) {}

  /// The launch's buffers and images join Memory.
  llvm::Error setArguments(size_t Kernel, Launch &L);

  /// Sets all that describes the range, for one of its dispatches.
  llvm::Error setRegion(const Launch &L, const Range &Local, const Region &R);

  DescriptorMap Descriptors;
  Bytes PushConstants;
  SpecValues Specialization;

private:
  llvm::Error push(std::optional<uint32_t> OffsetBytes,
                   llvm::ArrayRef<uint64_t> Words);
  llvm::Error setValue(const ArgumentPlace &Place,
                       llvm::ArrayRef<uint8_t> Data);
  llvm::Error setBuffer(const ArgumentPlace &Place, Launch &L, unsigned Index);
  llvm::Error setImage(const ArgumentPlace &Place, Argument &A);
  llvm::Error setSampler(const ArgumentPlace &Place,
                         SamplerDescription Sampler);
  llvm::Error setArgument(const ArgumentPlace &Place, Launch &L,
                          unsigned Index);

  const Reflection &Module;
  const Device &D;
  Resources &Memory;
  /// By the argument that holds their data.
  std::map<unsigned, Descriptor> Buffers;
  std::map<Binding, ConstantData> ValueBuffers;
};

} // namespace kernelcc::runner::vulkan

#endif
