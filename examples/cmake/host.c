// Runs the embedded kernel on the first Vulkan device, and checks the result.
// It leaves its Vulkan objects for the end of the process to release.

#include "kernels_vulkan_mobile.h"
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define MODULE(Name) kernels_vulkan_mobile_##Name
#define KERNEL(Name) kernels_vulkan_mobile_scale_##Name
#define CHECK(Call) require((Call) >= VK_SUCCESS, #Call)

enum { Count = 256 };

static VkPhysicalDevice Gpu;
static VkDevice Device;
static uint32_t QueueFamily;

static void require(int Holds, const char *What) {
  if (!Holds) {
    fprintf(stderr, "failed: %s\n", What);
    exit(1);
  }
}

static void openDevice(void) {
  VkApplicationInfo Application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_1};
  VkInstanceCreateInfo InstanceInfo = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pApplicationInfo = &Application};
  VkInstance Instance;
  CHECK(vkCreateInstance(&InstanceInfo, NULL, &Instance));
  uint32_t Found = 1;
  CHECK(vkEnumeratePhysicalDevices(Instance, &Found, &Gpu));
  require(Found == 1, "finding a device");

  VkQueueFamilyProperties Families[16];
  Found = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(Gpu, &Found, Families);
  while (QueueFamily < Found &&
         !(Families[QueueFamily].queueFlags & VK_QUEUE_COMPUTE_BIT))
    ++QueueFamily;
  require(QueueFamily < Found, "finding a compute queue");

  // A module's reflection is in non-semantic instructions.
  const char *Extension = VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME;
  float Priority = 1;
  VkDeviceQueueCreateInfo Queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = QueueFamily,
      .queueCount = 1,
      .pQueuePriorities = &Priority};
  VkDeviceCreateInfo Info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &Queue,
                             .enabledExtensionCount = 1,
                             .ppEnabledExtensionNames = &Extension};
  CHECK(vkCreateDevice(Gpu, &Info, NULL, &Device));
}

static void *createMappedBuffer(VkDeviceSize Bytes, VkBuffer *Buffer) {
  VkBufferCreateInfo Info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                             .size = Bytes,
                             .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  CHECK(vkCreateBuffer(Device, &Info, NULL, Buffer));
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Device, *Buffer, &Needs);
  VkPhysicalDeviceMemoryProperties Offered;
  vkGetPhysicalDeviceMemoryProperties(Gpu, &Offered);
  // Vulkan promises that there is such a type.
  VkFlags Wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  uint32_t Type = 0;
  while (!(Needs.memoryTypeBits >> Type & 1) ||
         (Offered.memoryTypes[Type].propertyFlags & Wanted) != Wanted)
    ++Type;

  VkMemoryAllocateInfo Allocation = {.sType =
                                         VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = Needs.size,
                                     .memoryTypeIndex = Type};
  VkDeviceMemory Memory;
  void *Mapped;
  CHECK(vkAllocateMemory(Device, &Allocation, NULL, &Memory));
  CHECK(vkBindBufferMemory(Device, *Buffer, Memory, 0));
  CHECK(vkMapMemory(Device, Memory, 0, Bytes, 0, &Mapped));
  return Mapped;
}

static VkDescriptorSet bindBuffer(VkBuffer Buffer,
                                  VkDescriptorSetLayout *Layout) {
  VkDescriptorType Type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorSetLayoutBinding Binding = {KERNEL(arg_data_binding), Type, 1,
                                          VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  VkDescriptorSetLayoutCreateInfo LayoutInfo = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = 1,
      .pBindings = &Binding};
  CHECK(vkCreateDescriptorSetLayout(Device, &LayoutInfo, NULL, Layout));

  VkDescriptorPoolSize Size = {Type, 1};
  VkDescriptorPoolCreateInfo PoolInfo = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
      .maxSets = 1,
      .poolSizeCount = 1,
      .pPoolSizes = &Size};
  VkDescriptorSetAllocateInfo SetInfo = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorSetCount = 1,
      .pSetLayouts = Layout};
  VkDescriptorSet Set;
  CHECK(
      vkCreateDescriptorPool(Device, &PoolInfo, NULL, &SetInfo.descriptorPool));
  CHECK(vkAllocateDescriptorSets(Device, &SetInfo, &Set));

  VkDescriptorBufferInfo Whole = {Buffer, 0, VK_WHOLE_SIZE};
  VkWriteDescriptorSet Write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = Set,
                                .dstBinding = Binding.binding,
                                .descriptorCount = 1,
                                .descriptorType = Type,
                                .pBufferInfo = &Whole};
  vkUpdateDescriptorSets(Device, 1, &Write, 0, NULL);
  return Set;
}

static VkPipeline createPipeline(VkDescriptorSetLayout SetLayout,
                                 VkPipelineLayout *Layout) {
  VkPushConstantRange Range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               KERNEL(push_constant_size)};
  VkPipelineLayoutCreateInfo LayoutInfo = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = 1,
      .pSetLayouts = &SetLayout,
      .pushConstantRangeCount = 1,
      .pPushConstantRanges = &Range};
  CHECK(vkCreatePipelineLayout(Device, &LayoutInfo, NULL, Layout));

  VkShaderModuleCreateInfo Code = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
      .codeSize = MODULE(module_size),
      .pCode = MODULE(module)};
  VkComputePipelineCreateInfo Info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .pName = KERNEL(name)},
      .layout = *Layout};
  VkPipeline Pipeline;
  CHECK(vkCreateShaderModule(Device, &Code, NULL, &Info.stage.module));
  CHECK(vkCreateComputePipelines(Device, VK_NULL_HANDLE, 1, &Info, NULL,
                                 &Pipeline));
  return Pipeline;
}

static VkCommandBuffer beginCommands(void) {
  VkCommandPoolCreateInfo PoolInfo = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
      .queueFamilyIndex = QueueFamily};
  VkCommandBufferAllocateInfo Info = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandBufferCount = 1};
  VkCommandBufferBeginInfo Begin = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VkCommandBuffer Commands;
  CHECK(vkCreateCommandPool(Device, &PoolInfo, NULL, &Info.commandPool));
  CHECK(vkAllocateCommandBuffers(Device, &Info, &Commands));
  CHECK(vkBeginCommandBuffer(Commands, &Begin));
  return Commands;
}

static void runCommands(VkCommandBuffer Commands) {
  VkMemoryBarrier ToHost = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                            VK_ACCESS_SHADER_WRITE_BIT,
                            VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &ToHost, 0, NULL, 0,
                       NULL);
  CHECK(vkEndCommandBuffer(Commands));
  VkSubmitInfo Submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &Commands};
  VkQueue Queue;
  vkGetDeviceQueue(Device, QueueFamily, 0, &Queue);
  CHECK(vkQueueSubmit(Queue, 1, &Submit, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(Queue));
}

static void launch(VkBuffer Buffer, KERNEL(values) Values) {
  VkDescriptorSetLayout SetLayout;
  VkPipelineLayout Layout;
  VkDescriptorSet Set = bindBuffer(Buffer, &SetLayout);
  VkPipeline Pipeline = createPipeline(SetLayout, &Layout);
  VkCommandBuffer Commands = beginCommands();
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  vkCmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layout,
                          KERNEL(arg_data_set), 1, &Set, 0, NULL);
  const uint32_t FirstId[3] = {0, 0, 0};
  vkCmdPushConstants(Commands, Layout, VK_SHADER_STAGE_COMPUTE_BIT,
                     MODULE(push_constant_offsets_region_offset),
                     sizeof FirstId, FirstId);
  vkCmdPushConstants(Commands, Layout, VK_SHADER_STAGE_COMPUTE_BIT,
                     KERNEL(values_push_offset), sizeof Values, &Values);
  vkCmdDispatch(Commands, Count / KERNEL(required_work_group_size_0), 1, 1);
  runCommands(Commands);
}

int main(void) {
  openDevice();
  VkBuffer Buffer;
  float *Data = createMappedBuffer(Count * sizeof(float), &Buffer);
  for (int I = 0; I < Count; ++I)
    Data[I] = (float)I;
  launch(Buffer, (KERNEL(values)){.factor = 3, .offset = 7});
  for (int I = 0; I < Count; ++I)
    require(Data[I] == (float)(I * 3 + 7), "checking the result");
  printf("%d values are right\n", Count);
  return 0;
}
