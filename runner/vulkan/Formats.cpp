#include "runner/vulkan/Formats.h"
#include "llvm/ADT/STLExtras.h"
#include <cstring>

using namespace llvm;

namespace kernelcc::runner::vulkan {

constexpr int Zero = -1;
/// For red, green, blue and alpha, the host's channel that it shows.
using Swizzle = std::array<int, 4>;

/// Nothing if the device stores pixels as the host does.
static std::optional<Swizzle> swizzle(ChannelOrder Order) {
  switch (Order) {
  case ChannelOrder::A:
    return Swizzle{Zero, Zero, Zero, 0};
  case ChannelOrder::RA:
    return Swizzle{0, Zero, Zero, 1};
  case ChannelOrder::BGRA:
  case ChannelOrder::SBGRA:
    return Swizzle{2, 1, 0, 3};
  case ChannelOrder::ARGB:
    return Swizzle{1, 2, 3, 0};
  case ChannelOrder::ABGR:
    return Swizzle{3, 2, 1, 0};
  case ChannelOrder::Intensity:
    return Swizzle{0, 0, 0, 0};
  case ChannelOrder::Luminance:
    return Swizzle{0, 0, 0, Zero};
  default:
    return std::nullopt;
  }
}

VkFormat deviceFormat(const ImageDescription &Image) {
  if (Image.Order == ChannelOrder::SRGBA || Image.Order == ChannelOrder::SBGRA)
    return Image.Channel == ChannelType::UnormInt8 ? VK_FORMAT_R8G8B8A8_SRGB
                                                   : VK_FORMAT_UNDEFINED;
  unsigned Channels = swizzle(Image.Order) ? 4 : channelCount(Image.Order);
#define BY_COUNT(N, Type)                                                      \
  (Channels == 1   ? VK_FORMAT_R##N##_##Type                                   \
   : Channels == 2 ? VK_FORMAT_R##N##G##N##_##Type                             \
                   : VK_FORMAT_R##N##G##N##B##N##A##N##_##Type)
  const std::pair<ChannelType, VkFormat> Formats[] = {
      {ChannelType::SnormInt8, BY_COUNT(8, SNORM)},
      {ChannelType::SnormInt16, BY_COUNT(16, SNORM)},
      {ChannelType::UnormInt8, BY_COUNT(8, UNORM)},
      {ChannelType::UnormInt16, BY_COUNT(16, UNORM)},
      {ChannelType::UnormShort565, VK_FORMAT_R5G6B5_UNORM_PACK16},
      {ChannelType::UnormShort555, VK_FORMAT_A1R5G5B5_UNORM_PACK16},
      {ChannelType::UnormInt101010, VK_FORMAT_A2R10G10B10_UNORM_PACK32},
      {ChannelType::SignedInt8, BY_COUNT(8, SINT)},
      {ChannelType::SignedInt16, BY_COUNT(16, SINT)},
      {ChannelType::SignedInt32, BY_COUNT(32, SINT)},
      {ChannelType::UnsignedInt8, BY_COUNT(8, UINT)},
      {ChannelType::UnsignedInt16, BY_COUNT(16, UINT)},
      {ChannelType::UnsignedInt32, BY_COUNT(32, UINT)},
      {ChannelType::HalfFloat, BY_COUNT(16, SFLOAT)},
      {ChannelType::Float, BY_COUNT(32, SFLOAT)}};
#undef BY_COUNT
  for (auto [Channel, Format] : Formats)
    if (Channel == Image.Channel)
      return Format;
  return VK_FORMAT_UNDEFINED;
}

unsigned devicePixelBytes(const ImageDescription &Image) {
  return swizzle(Image.Order) ? 4 * channelBytes(Image.Channel)
                              : pixelBytes(Image);
}

bool hasSpareAlpha(const ImageDescription &Image) {
  return Image.Order == ChannelOrder::Luminance ||
         (isPacked(Image.Channel) &&
          Image.Channel != ChannelType::UnormShort565);
}

/// Calls Copy(device offset, host offset, size) for each channel. Red
/// comes last, so it wins where several show one channel of the host.
template <typename Function>
static void forEachChannel(const ImageDescription &Image, const Swizzle &Order,
                           Function Copy) {
  size_t Size = channelBytes(Image.Channel), Count = channelCount(Image.Order);
  for (size_t Pixel = 0, End = volume(Image.Extent); Pixel < End; ++Pixel)
    for (size_t C : {3, 2, 1, 0})
      if (Order[C] != Zero)
        Copy((4 * Pixel + C) * Size, (Count * Pixel + Order[C]) * Size, Size);
}

Bytes toDevicePixels(const ImageDescription &Image, ArrayRef<uint8_t> Host) {
  std::optional<Swizzle> Order = swizzle(Image.Order);
  if (!Order)
    return Host;
  Bytes Device(volume(Image.Extent) * devicePixelBytes(Image));
  forEachChannel(Image, *Order, [&](size_t There, size_t Here, size_t Size) {
    std::memcpy(&Device[There], &Host[Here], Size);
  });
  return Device;
}

void fromDevicePixels(const ImageDescription &Image, const uint8_t *Device,
                      Bytes &Host) {
  if (std::optional<Swizzle> Order = swizzle(Image.Order))
    forEachChannel(Image, *Order, [&](size_t There, size_t Here, size_t Size) {
      std::memcpy(&Host[Here], &Device[There], Size);
    });
  else
    std::memcpy(Host.data(), Device, Host.size());
}

} // namespace kernelcc::runner::vulkan
