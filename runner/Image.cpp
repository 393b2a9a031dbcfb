#include "runner/Image.h"

namespace kernelcc::runner {

unsigned coordinateCount(ImageShape Shape) {
  switch (Shape) {
  case ImageShape::Image1D:
  case ImageShape::Image1DBuffer:
    return 1;
  case ImageShape::Image1DArray:
  case ImageShape::Image2D:
    return 2;
  default:
    return 3;
  }
}

bool isArray(ImageShape Shape) {
  return Shape == ImageShape::Image1DArray || Shape == ImageShape::Image2DArray;
}

std::array<uint64_t, 3> pixelExtent(const ImageDescription &Image) {
  std::array<uint64_t, 3> Extent = Image.Extent;
  if (isArray(Image.Shape))
    Extent[coordinateCount(Image.Shape) - 1] = 1;
  return Extent;
}

uint64_t layerCount(const ImageDescription &Image) {
  return isArray(Image.Shape) ? Image.Extent[coordinateCount(Image.Shape) - 1]
                              : 1;
}

unsigned channelCount(ChannelOrder Order) {
  switch (Order) {
  case ChannelOrder::R:
  case ChannelOrder::A:
  case ChannelOrder::Intensity:
  case ChannelOrder::Luminance:
    return 1;
  case ChannelOrder::RG:
  case ChannelOrder::RA:
    return 2;
  case ChannelOrder::RGB:
    return 3;
  default:
    return 4;
  }
}

bool isPacked(ChannelType Channel) {
  return Channel == ChannelType::UnormShort565 ||
         Channel == ChannelType::UnormShort555 ||
         Channel == ChannelType::UnormInt101010;
}

unsigned channelBytes(ChannelType Channel) {
  switch (Channel) {
  case ChannelType::SnormInt8:
  case ChannelType::UnormInt8:
  case ChannelType::SignedInt8:
  case ChannelType::UnsignedInt8:
    return 1;
  case ChannelType::UnormInt101010:
  case ChannelType::SignedInt32:
  case ChannelType::UnsignedInt32:
  case ChannelType::Float:
    return 4;
  default:
    return 2;
  }
}

unsigned pixelBytes(const ImageDescription &Image) {
  unsigned Words = isPacked(Image.Channel) ? 1 : channelCount(Image.Order);
  return Words * channelBytes(Image.Channel);
}

constexpr uint32_t NormalizedFlag = 0x1, AddressingFlags = 0xE,
                   NearestFlag = 0x10, LinearFlag = 0x20;

uint32_t samplerMask(const SamplerDescription &Sampler) {
  uint32_t Mode = uint32_t(Sampler.Mode) - uint32_t(Addressing::None);
  return (Sampler.Normalized ? NormalizedFlag : 0) | Mode << 1 |
         (Sampler.Linear ? LinearFlag : NearestFlag);
}

SamplerDescription samplerFromMask(uint32_t Mask) {
  uint32_t Mode = (Mask & AddressingFlags) >> 1;
  return {bool(Mask & NormalizedFlag),
          Addressing(uint32_t(Addressing::None) + Mode),
          bool(Mask & LinearFlag)};
}

} // namespace kernelcc::runner
