#include "runner/vulkan/Vulkan.h"
#include "runner/vulkan/Inputs.h"
#include "runner/vulkan/PrintfBuffer.h"

using namespace llvm;
using namespace kernelcc::runner::vulkan;

namespace kernelcc::runner {

/// Within every device's limit in each dimension.
constexpr uint64_t DefaultGroupItems = 64;

namespace {

struct Dispatch {
  VkPipeline Pipeline;
  Bytes PushConstants;
  Range GroupCount;
};

class VulkanExecutor : public Executor {
public:
  Error load(const SpirvModule &Binary, const VulkanOptions &Options);

  ArrayRef<KernelSignature> kernels() const override {
    return Module.Signatures;
  }
  Expected<Timing> run(Launch &L) override;

private:
  Error createModuleResources();
  Expected<std::vector<Region>> findRegions(const KernelPlaces &Kernel,
                                            const Launch &L,
                                            const Range &Local) const;
  Expected<std::vector<Dispatch>> plan(const KernelPlaces &Kernel,
                                       const Launch &L, ShaderInputs &Inputs);
  Expected<Timing> dispatch(const KernelPlaces &Kernel, const Launch &L,
                            ShaderInputs &Inputs);

  Reflection Module;
  Device D;
  Pipelines Shaders{D};
  /// These last from launch to launch: constant data also holds a program's
  /// writable variables.
  Resources ModuleMemory{D};
  DescriptorMap ModuleDescriptors;
};

} // namespace

Error VulkanExecutor::createModuleResources() {
  for (auto &[Where, Sampler] : Module.LiteralSamplers)
    if (Error E =
            ModuleMemory.addSampler(Sampler).moveInto(ModuleDescriptors[Where]))
      return E;
  for (ConstantData &C : Module.Constants)
    if (Error E = ModuleMemory.addBuffer(C.Data, C.Type)
                      .moveInto(ModuleDescriptors[C.Descriptor]))
      return E;
  return ModuleMemory.upload();
}

Error VulkanExecutor::load(const SpirvModule &Binary,
                           const VulkanOptions &Options) {
  if (Error E = reflect(Binary).moveInto(Module))
    return E;
  if (Module.Kernels.empty())
    return Error::success();
  if (Error E = D.open(Binary, Options))
    return E;
  if (Error E = Shaders.load(Binary))
    return E;
  return createModuleResources();
}

static Range toRange(const uint32_t (&Sizes)[3]) {
  return {Sizes[0], Sizes[1], Sizes[2]};
}

Expected<std::vector<Region>>
VulkanExecutor::findRegions(const KernelPlaces &Kernel, const Launch &L,
                            const Range &Local) const {
  Range MaxSize = toRange(D.limits().maxComputeWorkGroupSize);
  for (size_t I = 0; I < Local.size(); ++I) {
    if (Local[I] > MaxSize[I])
      return failure("a work-group of {0} doesn't fit the device's {1}",
                     formatRange(Local, L.Dimensions),
                     formatRange(MaxSize, L.Dimensions));
    if (Kernel.HasFixedSize && L.Global[I] % Local[I])
      return failure(
          "the kernel's work-groups of {0} must divide the global size",
          formatRange(Local, L.Dimensions));
  }
  if (!Module.AllowsOffset && L.Offset != Range{})
    return failure("the module has no place for a global offset");
  std::vector<Region> Regions = cutIntoRegions(
      L.Global, Local, toRange(D.limits().maxComputeWorkGroupCount));
  if (!Module.AllowsRegions && Regions.size() > 1)
    return failure("the range has too many work-groups for one dispatch, or "
                   "uneven ones, and the module can't run in several");
  return Regions;
}

Expected<std::vector<Dispatch>> VulkanExecutor::plan(const KernelPlaces &Kernel,
                                                     const Launch &L,
                                                     ShaderInputs &Inputs) {
  uint32_t SubgroupSize =
      Kernel.RequiredSubgroupSize.value_or(D.features().subgroupSize());
  std::optional<uint32_t> Required;
  if (Kernel.RequiredSubgroupSize || Module.SubgroupSizeId)
    if (D.features().canRequireSubgroupSize(SubgroupSize))
      Required = SubgroupSize;
  if (!Required && SubgroupSize != D.features().subgroupSize())
    return failure("the device has no sub-groups of {0}", SubgroupSize);
  if (Module.SubgroupSizeId)
    Inputs.Specialization[*Module.SubgroupSizeId] = SubgroupSize;

  Range Local = localSize(L, DefaultGroupItems);
  Expected<std::vector<Region>> Regions = findRegions(Kernel, L, Local);
  if (!Regions)
    return Regions.takeError();
  std::vector<Dispatch> Dispatches;
  for (const Region &R : *Regions) {
    if (Error E = Inputs.setRegion(L, Local, R))
      return E;
    Expected<VkPipeline> Pipeline =
        Shaders.pipeline(L.Kernel, Inputs.Specialization, Required);
    if (!Pipeline)
      return Pipeline.takeError();
    Dispatches.push_back({*Pipeline, Inputs.PushConstants, R.GroupCount});
    Dispatches.back().PushConstants.resize(D.limits().maxPushConstantsSize);
  }
  return Dispatches;
}

Expected<Timing> VulkanExecutor::dispatch(const KernelPlaces &Kernel,
                                          const Launch &L,
                                          ShaderInputs &Inputs) {
  KernelLayout Layout;
  std::vector<Dispatch> Dispatches;
  std::vector<VkDescriptorSet> Sets;
  ObjectOwner Objects(D);
  if (Error E = Shaders.layout(L.Kernel, Inputs.Descriptors).moveInto(Layout))
    return E;
  if (Error E = plan(Kernel, L, Inputs).moveInto(Dispatches))
    return E;
  if (Error E = createDescriptorSets(D, Objects, Layout, Inputs.Descriptors)
                    .moveInto(Sets))
    return E;
  return D.execute([&](VkCommandBuffer Commands) {
    constexpr VkPipelineBindPoint Compute = VK_PIPELINE_BIND_POINT_COMPUTE;
    if (!Sets.empty())
      vkCmdBindDescriptorSets(Commands, Compute, Layout.Handle, 0, Sets.size(),
                              Sets.data(), 0, nullptr);
    for (const auto &[Pipeline, Push, Groups] : Dispatches) {
      vkCmdBindPipeline(Commands, Compute, Pipeline);
      vkCmdPushConstants(Commands, Layout.Handle, VK_SHADER_STAGE_COMPUTE_BIT,
                         0, Push.size(), Push.data());
      vkCmdDispatch(Commands, Groups[0], Groups[1], Groups[2]);
    }
  });
}

Expected<Timing> VulkanExecutor::run(Launch &L) {
  if (Error E = checkGroupLimits(L, D.limits().maxComputeWorkGroupInvocations,
                                 D.limits().maxComputeSharedMemorySize))
    return E;
  size_t Kernel = findKernel(L.Kernel) - Module.Signatures.data();
  Resources Memory(D);
  ShaderInputs Inputs(Module, D, Memory);
  Inputs.Descriptors = ModuleDescriptors;
  Bytes Printed = emptyPrintfBuffer(Module);
  if (Module.PrintfBuffer)
    if (Error E = Memory.addBuffer(Printed, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                      .moveInto(Inputs.Descriptors[*Module.PrintfBuffer]))
      return E;
  if (Error E = Inputs.setArguments(Kernel, L))
    return E;
  if (Error E = Memory.upload())
    return E;
  Expected<Timing> Taken = dispatch(Module.Kernels[Kernel], L, Inputs);
  if (!Taken)
    return Taken;
  if (Error E = Memory.download())
    return E;
  printBuffer(Module, Printed);
  return Taken;
}

std::vector<DeviceSummary> listVulkanDevices() { return Device().list(); }

Expected<std::unique_ptr<Executor>> openVulkan(const SpirvModule &Module,
                                               const VulkanOptions &Options) {
  return loadExecutor<VulkanExecutor>(Module, Options);
}

} // namespace kernelcc::runner
