#include "runner/vulkan/Pipelines.h"

using namespace llvm;

namespace kernelcc::runner::vulkan {

Error Pipelines::load(const SpirvModule &Module) {
  // Non-semantic instructions would need Vulkan 1.3 or an extension.
  std::vector<uint32_t> Words = Module.withoutNonSemantic();
  VkShaderModuleCreateInfo Info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  Info.codeSize = sizeof(uint32_t) * Words.size();
  Info.pCode = Words.data();
  return Objects.create("the shader", vkCreateShaderModule,
                        vkDestroyShaderModule, Info, Shader);
}

static Error checkDescriptorLimits(const VkPhysicalDeviceLimits &Limits,
                                   const DescriptorMap &Descriptors) {
  uint32_t Buffers = 0;
  for (const auto &[Where, Bound] : Descriptors) {
    if (Where.first >= Limits.maxBoundDescriptorSets)
      return failure(
          "the kernel uses descriptor set {0}, and the device has {1}",
          Where.first, Limits.maxBoundDescriptorSets);
    Buffers += Bound.Type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }
  if (Buffers > Limits.maxPerStageDescriptorStorageBuffers)
    return failure("the kernel uses {0} buffers, and the device allows {1}",
                   Buffers, Limits.maxPerStageDescriptorStorageBuffers);
  return Error::success();
}

Expected<KernelLayout> Pipelines::layout(const std::string &Kernel,
                                         const DescriptorMap &Descriptors) {
  KernelLayout &Layout = Layouts[Kernel];
  if (Layout.Handle)
    return Layout;
  if (Error E = checkDescriptorLimits(D.limits(), Descriptors))
    return E;
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> Sets;
  for (const auto &[Where, Bound] : Descriptors) {
    Sets.resize(Where.first + 1);
    Sets.back().push_back(
        {Where.second, Bound.Type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
  }
  for (const auto &Bindings : Sets) {
    VkDescriptorSetLayoutCreateInfo Info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    Info.bindingCount = Bindings.size();
    Info.pBindings = Bindings.data();
    if (Error E = Objects.create(
            "a descriptor layout", vkCreateDescriptorSetLayout,
            vkDestroyDescriptorSetLayout, Info, Layout.Sets.emplace_back()))
      return E;
  }
  VkPushConstantRange Push = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                              D.limits().maxPushConstantsSize};
  VkPipelineLayoutCreateInfo Info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  Info.setLayoutCount = Layout.Sets.size();
  Info.pSetLayouts = Layout.Sets.data();
  Info.pushConstantRangeCount = 1;
  Info.pPushConstantRanges = &Push;
  if (Error E = Objects.create("a pipeline layout", vkCreatePipelineLayout,
                               vkDestroyPipelineLayout, Info, Layout.Handle))
    return E;
  return Layout;
}

static VkResult createPipeline(VkDevice Parent,
                               const VkComputePipelineCreateInfo *Info,
                               const VkAllocationCallbacks *Allocator,
                               VkPipeline *Pipeline) {
  return vkCreateComputePipelines(Parent, VK_NULL_HANDLE, 1, Info, Allocator,
                                  Pipeline);
}

Expected<VkPipeline> Pipelines::pipeline(const std::string &Kernel,
                                         const SpecValues &Values,
                                         std::optional<uint32_t> SubgroupSize) {
  VkPipeline &Pipeline = Specialized[{Kernel, Values}];
  if (Pipeline)
    return Pipeline;
  std::vector<VkSpecializationMapEntry> Entries;
  std::vector<uint32_t> Words;
  for (auto [Id, Value] : Values) {
    Entries.push_back(
        {Id, uint32_t(sizeof(Value) * Words.size()), sizeof(Value)});
    Words.push_back(Value);
  }
  VkSpecializationInfo Specialization = {
      uint32_t(Entries.size()), Entries.data(), sizeof(uint32_t) * Words.size(),
      Words.data()};
  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo Subgroups{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      nullptr, SubgroupSize.value_or(0)};
  VkComputePipelineCreateInfo Info{
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  Info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  Info.stage.pNext = SubgroupSize ? &Subgroups : nullptr;
  Info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  Info.stage.module = Shader;
  Info.stage.pName = Kernel.c_str();
  Info.stage.pSpecializationInfo = &Specialization;
  Info.layout = Layouts[Kernel].Handle;
  if (Error E = Objects.create("the pipeline", createPipeline,
                               vkDestroyPipeline, Info, Pipeline))
    return E;
  return Pipeline;
}

Expected<std::vector<VkDescriptorSet>>
createDescriptorSets(Device &D, ObjectOwner &Owner, const KernelLayout &Layout,
                     const DescriptorMap &Descriptors) {
  std::vector<VkDescriptorSet> Sets(Layout.Sets.size());
  if (Sets.empty())
    return Sets;
  std::vector<VkDescriptorPoolSize> Sizes;
  for (const Descriptor &Bound : make_second_range(Descriptors))
    Sizes.push_back({Bound.Type, 1});
  VkDescriptorPoolCreateInfo PoolInfo{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  PoolInfo.maxSets = Sets.size();
  PoolInfo.poolSizeCount = Sizes.size();
  PoolInfo.pPoolSizes = Sizes.data();
  VkDescriptorSetAllocateInfo Info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO};
  Info.descriptorSetCount = Sets.size();
  Info.pSetLayouts = Layout.Sets.data();
  if (Error E =
          Owner.create("a descriptor pool", vkCreateDescriptorPool,
                       vkDestroyDescriptorPool, PoolInfo, Info.descriptorPool))
    return E;
  if (Error E =
          D.check(vkAllocateDescriptorSets(D.handle(), &Info, Sets.data()),
                  "allocate descriptors"))
    return E;
  for (const auto &[Where, Bound] : Descriptors) {
    VkWriteDescriptorSet Write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET};
    Write.dstSet = Sets[Where.first];
    Write.dstBinding = Where.second;
    Write.descriptorCount = 1;
    Write.descriptorType = Bound.Type;
    Write.pImageInfo = &Bound.Image;
    Write.pBufferInfo = &Bound.Buffer;
    Write.pTexelBufferView = &Bound.Texels;
    vkUpdateDescriptorSets(D.handle(), 1, &Write, 0, nullptr);
  }
  return Sets;
}

} // namespace kernelcc::runner::vulkan
