// Buffers, images and samplers on the device, and copies to and from them.

#ifndef KERNELCC_RUNNER_VULKAN_RESOURCES_H
#define KERNELCC_RUNNER_VULKAN_RESOURCES_H

#include "runner/vulkan/Device.h"

namespace kernelcc::runner::vulkan {

/// The field that goes with Type is set.
struct Descriptor {
  VkDescriptorType Type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDescriptorBufferInfo Buffer{};
  VkDescriptorImageInfo Image{};
  VkBufferView Texels = VK_NULL_HANDLE;
};

/// The bytes given to an add function must outlive a call to download.
class Resources {
public:
  explicit Resources(Device &D) : D(D), Objects(D) {}

  /// The buffer holds whole words, and at least one.
  llvm::Expected<Descriptor> addBuffer(Bytes &Data, VkDescriptorType Type);
  llvm::Expected<Descriptor> addImage(const ImageDescription &Image,
                                      Bytes &Data, VkDescriptorType Type);
  llvm::Expected<Descriptor> addSampler(const SamplerDescription &Sampler);

  llvm::Error upload();
  llvm::Error download();

private:
  /// The device's memory may be out of the host's reach, so each buffer or
  /// image has a staging buffer.
  struct Transfer {
    Bytes *Host = nullptr;
    std::optional<ImageDescription> Pixels;
    VkDeviceSize Size = 0;
    VkBuffer Staging = VK_NULL_HANDLE;
    void *Mapped = nullptr;
    /// One of these is set.
    VkBuffer Buffer = VK_NULL_HANDLE;
    VkImage Image = VK_NULL_HANDLE;
  };

  llvm::Expected<VkDeviceMemory> allocate(const VkMemoryRequirements &Needs,
                                          VkMemoryPropertyFlags Properties);
  llvm::Error createBuffer(VkDeviceSize Size, VkBufferUsageFlags Usage,
                           VkBuffer &Buffer, void **Mapped = nullptr);
  llvm::Error stage(Bytes &Host, llvm::ArrayRef<uint8_t> Contents);
  llvm::Error createTexelBuffer(Transfer &T, Descriptor &Result);
  llvm::Error createImage(Transfer &T, VkImageUsageFlags Usage);
  llvm::Error createImageView(const Transfer &T, Descriptor &Result);

  Device &D;
  ObjectOwner Objects;
  std::vector<Transfer> Transfers;
};

} // namespace kernelcc::runner::vulkan

#endif
