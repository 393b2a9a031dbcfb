#include "runner/vulkan/Resources.h"
#include "runner/Names.h"
#include "runner/vulkan/Formats.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::vulkan {

constexpr VkImageSubresourceRange WholeImage = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1,
                                                0, VK_REMAINING_ARRAY_LAYERS};

Expected<VkDeviceMemory> Resources::allocate(const VkMemoryRequirements &Needs,
                                             VkMemoryPropertyFlags Properties) {
  VkPhysicalDeviceMemoryProperties Memories;
  vkGetPhysicalDeviceMemoryProperties(D.physical(), &Memories);
  for (uint32_t Type = 0; Type < Memories.memoryTypeCount; ++Type) {
    if (!(Needs.memoryTypeBits >> Type & 1) ||
        (Memories.memoryTypes[Type].propertyFlags & Properties) != Properties)
      continue;
    VkMemoryAllocateInfo Info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr,
                              Needs.size, Type};
    VkDeviceMemory Memory;
    if (Error E = Objects.create("memory", vkAllocateMemory, vkFreeMemory, Info,
                                 Memory))
      return E;
    return Memory;
  }
  return failure("the device has no memory of the kind needed");
}

/// The buffer is in the device's own memory unless it is to be Mapped.
Error Resources::createBuffer(VkDeviceSize Size, VkBufferUsageFlags Usage,
                              VkBuffer &Buffer, void **Mapped) {
  VkBufferCreateInfo Info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  Info.size = Size;
  Info.usage = Usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
               VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  if (Error E = Objects.create("a buffer", vkCreateBuffer, vkDestroyBuffer,
                               Info, Buffer))
    return E;
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(D.handle(), Buffer, &Needs);
  Expected<VkDeviceMemory> Memory =
      allocate(Needs, Mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
                             : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!Memory)
    return Memory.takeError();
  VkResult Result = vkBindBufferMemory(D.handle(), Buffer, *Memory, 0);
  if (Result == VK_SUCCESS && Mapped)
    Result = vkMapMemory(D.handle(), *Memory, 0, VK_WHOLE_SIZE, 0, Mapped);
  return D.check(Result, "give a buffer memory");
}

/// Starts a new transfer.
Error Resources::stage(Bytes &Host, ArrayRef<uint8_t> Contents) {
  Transfer &T = Transfers.emplace_back();
  T.Host = &Host;
  T.Size = alignTo(std::max<size_t>(Contents.size(), 1), 4);
  if (Error E = createBuffer(T.Size, 0, T.Staging, &T.Mapped))
    return E;
  auto *Start = static_cast<uint8_t *>(T.Mapped);
  std::fill(copy(Contents, Start), Start + T.Size, 0);
  return Error::success();
}

Expected<Descriptor> Resources::addBuffer(Bytes &Data, VkDescriptorType Type) {
  uint32_t Limit = Type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                       ? D.limits().maxUniformBufferRange
                       : D.limits().maxStorageBufferRange;
  if (Data.size() > Limit)
    return failure(
        "a buffer of {0} bytes is more than the {1} that the device allows",
        Data.size(), Limit);
  if (Error E = stage(Data, Data))
    return E;
  Transfer &T = Transfers.back();
  if (Error E = createBuffer(T.Size,
                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                             T.Buffer))
    return E;
  return Descriptor{Type, {T.Buffer, 0, T.Size}};
}

static Error lacksFormat(const ImageDescription &Image) {
  return failure("the device lacks {0} images of {1} for this use",
                 nameOf(Image.Order), nameOf(Image.Channel));
}

static Error tooLarge(const ImageDescription &Image) {
  return failure("an image of {0} is too large for the device",
                 formatRange(Image.Extent, coordinateCount(Image.Shape)));
}

Error Resources::createTexelBuffer(Transfer &T, Descriptor &Result) {
  bool IsStorage = Result.Type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
  VkBufferViewCreateInfo Info{VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO};
  Info.format = deviceFormat(*T.Pixels);
  VkFormatProperties Support;
  vkGetPhysicalDeviceFormatProperties(D.physical(), Info.format, &Support);
  if (!(Support.bufferFeatures &
        (IsStorage ? VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT
                   : VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT)))
    return lacksFormat(*T.Pixels);
  if (T.Pixels->Extent[0] > D.limits().maxTexelBufferElements)
    return tooLarge(*T.Pixels);
  if (Error E =
          createBuffer(T.Size,
                       IsStorage ? VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT
                                 : VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT,
                       T.Buffer))
    return E;
  Info.buffer = T.Buffer;
  Info.range = T.Pixels->Extent[0] * devicePixelBytes(*T.Pixels);
  return Objects.create("a texel buffer", vkCreateBufferView,
                        vkDestroyBufferView, Info, Result.Texels);
}

static VkExtent3D deviceExtent(const ImageDescription &Image) {
  Range Extent = pixelExtent(Image);
  return {uint32_t(Extent[0]), uint32_t(Extent[1]), uint32_t(Extent[2])};
}

Error Resources::createImage(Transfer &T, VkImageUsageFlags Usage) {
  const ImageDescription &Image = *T.Pixels;
  VkImageCreateInfo Info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO};
  Info.imageType = VkImageType(VK_IMAGE_TYPE_1D + coordinateCount(Image.Shape) -
                               1 - isArray(Image.Shape));
  Info.format = deviceFormat(Image);
  Info.extent = deviceExtent(Image);
  Info.mipLevels = 1;
  Info.arrayLayers = layerCount(Image);
  Info.samples = VK_SAMPLE_COUNT_1_BIT;
  Info.usage =
      Usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  VkImageFormatProperties Max;
  if (vkGetPhysicalDeviceImageFormatProperties(
          D.physical(), Info.format, Info.imageType, Info.tiling, Info.usage, 0,
          &Max) != VK_SUCCESS)
    return lacksFormat(Image);
  Range Extent = pixelExtent(Image);
  if (Extent[0] > Max.maxExtent.width || Extent[1] > Max.maxExtent.height ||
      Extent[2] > Max.maxExtent.depth || layerCount(Image) > Max.maxArrayLayers)
    return tooLarge(Image);
  if (Error E = Objects.create("an image", vkCreateImage, vkDestroyImage, Info,
                               T.Image))
    return E;
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(D.handle(), T.Image, &Needs);
  Expected<VkDeviceMemory> Memory =
      allocate(Needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!Memory)
    return Memory.takeError();
  return D.check(vkBindImageMemory(D.handle(), T.Image, *Memory, 0),
                 "give an image memory");
}

Error Resources::createImageView(const Transfer &T, Descriptor &Result) {
  // In the order of ImageShape.
  constexpr VkImageViewType Types[] = {
      VK_IMAGE_VIEW_TYPE_1D,       VK_IMAGE_VIEW_TYPE_1D,
      VK_IMAGE_VIEW_TYPE_1D_ARRAY, VK_IMAGE_VIEW_TYPE_2D,
      VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D};
  VkImageViewCreateInfo Info{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO};
  Info.image = T.Image;
  Info.viewType = Types[size_t(T.Pixels->Shape)];
  Info.format = deviceFormat(*T.Pixels);
  Info.subresourceRange = WholeImage;
  if (hasSpareAlpha(*T.Pixels) &&
      Result.Type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
    Info.components.a = VK_COMPONENT_SWIZZLE_ONE;
  Result.Image.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  return Objects.create("an image view", vkCreateImageView, vkDestroyImageView,
                        Info, Result.Image.imageView);
}

Expected<Descriptor> Resources::addImage(const ImageDescription &Image,
                                         Bytes &Data, VkDescriptorType Type) {
  if (deviceFormat(Image) == VK_FORMAT_UNDEFINED)
    return lacksFormat(Image);
  if (Error E = stage(Data, toDevicePixels(Image, Data)))
    return E;
  Transfer &T = Transfers.back();
  T.Pixels = Image;
  Descriptor Result{Type};
  if (Type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER ||
      Type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER) {
    if (Error E = createTexelBuffer(T, Result))
      return E;
    return Result;
  }
  if (Error E = createImage(T, Type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                   ? VK_IMAGE_USAGE_STORAGE_BIT
                                   : VK_IMAGE_USAGE_SAMPLED_BIT))
    return E;
  if (Error E = createImageView(T, Result))
    return E;
  return Result;
}

static VkSamplerAddressMode addressMode(Addressing Mode) {
  switch (Mode) {
  case Addressing::Clamp:
    return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
  case Addressing::Repeat:
    return VK_SAMPLER_ADDRESS_MODE_REPEAT;
  case Addressing::MirroredRepeat:
    return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
  default:
    return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  }
}

Expected<Descriptor> Resources::addSampler(const SamplerDescription &Sampler) {
  VkSamplerCreateInfo Info{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  Info.magFilter = Info.minFilter =
      Sampler.Linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  Info.addressModeU = Info.addressModeV = Info.addressModeW =
      addressMode(Sampler.Mode);
  Info.borderColor = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
  Info.unnormalizedCoordinates = !Sampler.Normalized;
  Descriptor Result{VK_DESCRIPTOR_TYPE_SAMPLER};
  if (Error E = Objects.create("a sampler", vkCreateSampler, vkDestroySampler,
                               Info, Result.Image.sampler))
    return E;
  return Result;
}

static VkBufferImageCopy wholeCopy(const ImageDescription &Image) {
  VkBufferImageCopy Copy{};
  Copy.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0,
                           uint32_t(layerCount(Image))};
  Copy.imageExtent = deviceExtent(Image);
  return Copy;
}

static void changeLayout(VkCommandBuffer Commands, VkImage Image,
                         VkImageLayout From, VkImageLayout To) {
  VkImageMemoryBarrier Barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER};
  Barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
  Barrier.dstAccessMask =
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  Barrier.oldLayout = From;
  Barrier.newLayout = To;
  Barrier.srcQueueFamilyIndex = Barrier.dstQueueFamilyIndex =
      VK_QUEUE_FAMILY_IGNORED;
  Barrier.image = Image;
  Barrier.subresourceRange = WholeImage;
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &Barrier);
}

Error Resources::upload() {
  auto Record = [&](VkCommandBuffer Commands) {
    for (const Transfer &T : Transfers) {
      if (T.Buffer) {
        VkBufferCopy Copy = {0, 0, T.Size};
        vkCmdCopyBuffer(Commands, T.Staging, T.Buffer, 1, &Copy);
        continue;
      }
      constexpr VkImageLayout Layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
      VkBufferImageCopy Copy = wholeCopy(*T.Pixels);
      changeLayout(Commands, T.Image, VK_IMAGE_LAYOUT_UNDEFINED, Layout);
      vkCmdCopyBufferToImage(Commands, T.Staging, T.Image, Layout, 1, &Copy);
      changeLayout(Commands, T.Image, Layout, VK_IMAGE_LAYOUT_GENERAL);
    }
  };
  return D.execute(Record).takeError();
}

Error Resources::download() {
  auto Record = [&](VkCommandBuffer Commands) {
    for (const Transfer &T : Transfers) {
      if (T.Buffer) {
        VkBufferCopy Copy = {0, 0, T.Size};
        vkCmdCopyBuffer(Commands, T.Buffer, T.Staging, 1, &Copy);
        continue;
      }
      constexpr VkImageLayout Layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
      VkBufferImageCopy Copy = wholeCopy(*T.Pixels);
      changeLayout(Commands, T.Image, VK_IMAGE_LAYOUT_GENERAL, Layout);
      vkCmdCopyImageToBuffer(Commands, T.Image, Layout, T.Staging, 1, &Copy);
    }
  };
  if (Error E = D.execute(Record).takeError())
    return E;
  for (const Transfer &T : Transfers) {
    const auto *Start = static_cast<const uint8_t *>(T.Mapped);
    if (T.Pixels)
      fromDevicePixels(*T.Pixels, Start, *T.Host);
    else
      std::copy_n(Start, T.Host->size(), T.Host->begin());
  }
  return Error::success();
}

} // namespace kernelcc::runner::vulkan
