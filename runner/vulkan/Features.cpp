#include "runner/vulkan/Features.h"
#include "runner/vulkan/Enumerate.h"

using namespace llvm;

namespace kernelcc::runner::vulkan {

Features::Features(VkPhysicalDevice Physical) {
  vkGetPhysicalDeviceProperties(Physical, &Properties.properties);
  Version = std::min(properties().apiVersion, NewestVersion);
  if (Version < VK_API_VERSION_1_1)
    return;
  for (const auto &Extension : enumerateAll<VkExtensionProperties>(
           vkEnumerateDeviceExtensionProperties, Physical, nullptr))
    Available.insert(Extension.extensionName);
  query(Physical);
  Core.features.robustBufferAccess = VK_FALSE; // It would distort timings.
}

bool Features::use(const char *Extension, uint32_t CoreSince) {
  if (Version >= CoreSince)
    return true;
  if (!Available.contains(Extension))
    return false;
  Extensions.push_back(Extension);
  return true;
}

void Features::query(VkPhysicalDevice Physical) {
  constexpr uint32_t V11 = VK_API_VERSION_1_1, V12 = VK_API_VERSION_1_2,
                     V13 = VK_API_VERSION_1_3, Never = UINT32_MAX;
  auto Chain = [&](auto &Head, auto &Link, VkStructureType Type,
                   const char *Extension, uint32_t CoreSince) {
    Link.sType = Type;
    if (use(Extension, CoreSince))
      Link.pNext = std::exchange(Head.pNext, &Link);
  };
#define TYPE(Name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##Name
  Core.sType = TYPE(FEATURES_2);
  Chain(Core, Storage16, TYPE(16BIT_STORAGE_FEATURES), "", V11);
  Chain(Core, Pointers, TYPE(VARIABLE_POINTERS_FEATURES), "", V11);
  Chain(Core, Storage8, TYPE(8BIT_STORAGE_FEATURES), "VK_KHR_8bit_storage",
        V12);
  Chain(Core, Narrow, TYPE(SHADER_FLOAT16_INT8_FEATURES),
        "VK_KHR_shader_float16_int8", V12);
  Chain(Core, Atomics64, TYPE(SHADER_ATOMIC_INT64_FEATURES),
        "VK_KHR_shader_atomic_int64", V12);
  Chain(Core, FloatAtomics, TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT),
        "VK_EXT_shader_atomic_float", Never);
  Chain(Core, SubgroupTypes, TYPE(SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES),
        "VK_KHR_shader_subgroup_extended_types", V12);
  Chain(Core, SubgroupControl, TYPE(SUBGROUP_SIZE_CONTROL_FEATURES),
        "VK_EXT_subgroup_size_control", V13);
  Chain(Core, MemoryModel, TYPE(VULKAN_MEMORY_MODEL_FEATURES),
        "VK_KHR_vulkan_memory_model", V12);
  Chain(Core, UniformLayout, TYPE(UNIFORM_BUFFER_STANDARD_LAYOUT_FEATURES),
        "VK_KHR_uniform_buffer_standard_layout", V12);
  Chain(Core, DotProduct, TYPE(SHADER_INTEGER_DOT_PRODUCT_FEATURES),
        "VK_KHR_shader_integer_dot_product", V13);
  Chain(Core, Maintenance4, TYPE(MAINTENANCE_4_FEATURES), "VK_KHR_maintenance4",
        V13);
  Chain(Core, ZeroInitialize, TYPE(ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES),
        "VK_KHR_zero_initialize_workgroup_memory", V13);
  vkGetPhysicalDeviceFeatures2(Physical, &Core);

  Properties.sType = TYPE(PROPERTIES_2);
  Chain(Properties, Subgroups, TYPE(SUBGROUP_PROPERTIES), "", V11);
  Chain(Properties, FloatControls, TYPE(FLOAT_CONTROLS_PROPERTIES),
        "VK_KHR_shader_float_controls", V12);
  if (SubgroupControl.subgroupSizeControl)
    Chain(Properties, SubgroupSizes, TYPE(SUBGROUP_SIZE_CONTROL_PROPERTIES), "",
          V11);
  vkGetPhysicalDeviceProperties2(Physical, &Properties);
#undef TYPE
}

void Features::enable(VkDeviceCreateInfo &Info) const {
  Info.pNext = &Core;
  Info.enabledExtensionCount = Extensions.size();
  Info.ppEnabledExtensionNames = Extensions.data();
}

bool Features::canRequireSubgroupSize(uint32_t Size) const {
  return SubgroupSizes.requiredSubgroupSizeStages &
             VK_SHADER_STAGE_COMPUTE_BIT &&
         Size >= SubgroupSizes.minSubgroupSize &&
         Size <= SubgroupSizes.maxSubgroupSize;
}

/// Vulkan 1.1, 1.2 and 1.3 take SPIR-V up to 1.3, 1.5 and 1.6.
static uint32_t versionNeeded(const SpirvModule &Module) {
  return Module.minorVersion() <= 3   ? VK_API_VERSION_1_1
         : Module.minorVersion() <= 5 ? VK_API_VERSION_1_2
                                      : VK_API_VERSION_1_3;
}

/// Whether the device has a float control, such as RoundingModeRTE, at each
/// width that the module asks for it.
static bool hasFloatControl(const SpirvModule &Module, spv::ExecutionMode Mode,
                            bool Half, bool Float, bool Double) {
  return none_of(Module.instructions(spv::Op::OpExecutionMode), [&](auto I) {
    return spv::ExecutionMode(I[1]) == Mode && !(I[2] == 16   ? Half
                                                 : I[2] == 32 ? Float
                                                              : Double);
  });
}

std::string Features::obstacle(const SpirvModule &Module) const {
  if (uint32_t Needed = versionNeeded(Module); Version < Needed)
    return formatv("lacks Vulkan 1.{0}, which the module needs",
                   VK_API_VERSION_MINOR(Needed));
  uint32_t Operations = Subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT
                            ? Subgroups.supportedOperations
                            : 0;
#define NEEDS(Name, Has) {spv::Capability::Name, #Name, bool(Has)}
#define FLOAT_CONTROL(Mode)                                                    \
  NEEDS(Mode, hasFloatControl(Module, spv::ExecutionMode::Mode,                \
                              FloatControls.shader##Mode##Float16,             \
                              FloatControls.shader##Mode##Float32,             \
                              FloatControls.shader##Mode##Float64))
  const std::tuple<spv::Capability, StringRef, bool> Needs[] = {
      NEEDS(Int8, Narrow.shaderInt8), NEEDS(Int16, Core.features.shaderInt16),
      NEEDS(Int64, Core.features.shaderInt64),
      NEEDS(Float16, Narrow.shaderFloat16),
      NEEDS(Float64, Core.features.shaderFloat64),
      NEEDS(Int64Atomics, Atomics64.shaderBufferInt64Atomics),
      NEEDS(AtomicFloat32AddEXT, FloatAtomics.shaderBufferFloat32AtomicAdd),
      NEEDS(StorageBuffer8BitAccess, Storage8.storageBuffer8BitAccess),
      NEEDS(UniformAndStorageBuffer8BitAccess,
            Storage8.uniformAndStorageBuffer8BitAccess),
      NEEDS(StoragePushConstant8, Storage8.storagePushConstant8),
      NEEDS(StorageBuffer16BitAccess, Storage16.storageBuffer16BitAccess),
      NEEDS(UniformAndStorageBuffer16BitAccess,
            Storage16.uniformAndStorageBuffer16BitAccess),
      NEEDS(StoragePushConstant16, Storage16.storagePushConstant16),
      NEEDS(VariablePointers, Pointers.variablePointers),
      NEEDS(VariablePointersStorageBuffer,
            Pointers.variablePointersStorageBuffer),
      NEEDS(VulkanMemoryModel, MemoryModel.vulkanMemoryModel),
      NEEDS(DotProduct, DotProduct.shaderIntegerDotProduct),
      // Before 1.3 these are features of the device; since, of each format.
      NEEDS(StorageImageReadWithoutFormat,
            Core.features.shaderStorageImageReadWithoutFormat ||
                Version >= VK_API_VERSION_1_3),
      NEEDS(StorageImageWriteWithoutFormat,
            Core.features.shaderStorageImageWriteWithoutFormat ||
                Version >= VK_API_VERSION_1_3),
      NEEDS(GroupNonUniform, Operations & VK_SUBGROUP_FEATURE_BASIC_BIT),
      NEEDS(GroupNonUniformVote, Operations & VK_SUBGROUP_FEATURE_VOTE_BIT),
      NEEDS(GroupNonUniformArithmetic,
            Operations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT),
      NEEDS(GroupNonUniformBallot, Operations & VK_SUBGROUP_FEATURE_BALLOT_BIT),
      NEEDS(GroupNonUniformShuffle,
            Operations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT),
      NEEDS(GroupNonUniformShuffleRelative,
            Operations & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT),
      NEEDS(GroupNonUniformClustered,
            Operations & VK_SUBGROUP_FEATURE_CLUSTERED_BIT),
      FLOAT_CONTROL(DenormPreserve), FLOAT_CONTROL(DenormFlushToZero),
      FLOAT_CONTROL(SignedZeroInfNanPreserve), FLOAT_CONTROL(RoundingModeRTE),
      FLOAT_CONTROL(RoundingModeRTZ)};
#undef FLOAT_CONTROL
#undef NEEDS
  for (auto [Capability, Name, Has] : Needs)
    if (!Has && Module.declares(Capability))
      return formatv("lacks the capability {0}, which the module needs", Name);
  return "";
}

} // namespace kernelcc::runner::vulkan
