// The pipelines of one module, made on demand and kept for later launches.

#ifndef KERNELCC_RUNNER_VULKAN_PIPELINES_H
#define KERNELCC_RUNNER_VULKAN_PIPELINES_H

#include "runner/vulkan/Reflection.h"
#include "runner/vulkan/Resources.h"

namespace kernelcc::runner::vulkan {

using DescriptorMap = std::map<Binding, Descriptor>;
using SpecValues = std::map<uint32_t, uint32_t>;

struct KernelLayout {
  VkPipelineLayout Handle = VK_NULL_HANDLE;
  std::vector<VkDescriptorSetLayout> Sets;
};

class Pipelines {
public:
  explicit Pipelines(Device &D) : D(D), Objects(D) {}
  llvm::Error load(const SpirvModule &Module);

  /// Requires: every launch of a kernel has descriptors of the same types.
  /// The layout has all the push constants that the device allows.
  llvm::Expected<KernelLayout> layout(const std::string &Kernel,
                                      const DescriptorMap &Descriptors);

  /// Requires: the kernel has a layout.
  llvm::Expected<VkPipeline> pipeline(const std::string &Kernel,
                                      const SpecValues &Values,
                                      std::optional<uint32_t> SubgroupSize);

private:
  Device &D;
  ObjectOwner Objects;
  VkShaderModule Shader = VK_NULL_HANDLE;
  std::map<std::string, KernelLayout> Layouts;
  std::map<std::pair<std::string, SpecValues>, VkPipeline> Specialized;
};

/// Allocates and fills one set for each of the layout's.
llvm::Expected<std::vector<VkDescriptorSet>>
createDescriptorSets(Device &D, ObjectOwner &Owner, const KernelLayout &Layout,
                     const DescriptorMap &Descriptors);

} // namespace kernelcc::runner::vulkan

#endif
