// Images and samplers. Orders, channel types and addressing modes have the
// values of OpenCL's CL_* constants.

#ifndef KERNELCC_RUNNER_IMAGE_H
#define KERNELCC_RUNNER_IMAGE_H

#include <array>
#include <cstdint>

namespace kernelcc::runner {

enum class ImageShape {
  Image1D,
  Image1DBuffer,
  Image1DArray,
  Image2D,
  Image2DArray,
  Image3D
};

enum class ChannelOrder : uint32_t {
  R = 0x10B0,
  A = 0x10B1,
  RG = 0x10B2,
  RA = 0x10B3,
  RGB = 0x10B4,
  RGBA = 0x10B5,
  BGRA = 0x10B6,
  ARGB = 0x10B7,
  Intensity = 0x10B8,
  Luminance = 0x10B9,
  SRGBA = 0x10C1,
  SBGRA = 0x10C2,
  ABGR = 0x10C3
};

enum class ChannelType : uint32_t {
  SnormInt8 = 0x10D0,
  SnormInt16,
  UnormInt8,
  UnormInt16,
  UnormShort565,
  UnormShort555,
  UnormInt101010,
  SignedInt8,
  SignedInt16,
  SignedInt32,
  UnsignedInt8,
  UnsignedInt16,
  UnsignedInt32,
  HalfFloat,
  Float
};

struct ImageDescription {
  ImageShape Shape = ImageShape::Image2D;
  /// In pixels; 1 where unused. An array's length follows its last dimension,
  /// as the index does in a coordinate.
  std::array<uint64_t, 3> Extent = {1, 1, 1};
  ChannelOrder Order = ChannelOrder::RGBA;
  ChannelType Channel = ChannelType::Float;
};

/// How many entries of the extent a shape uses.
unsigned coordinateCount(ImageShape Shape);
bool isArray(ImageShape Shape);
/// The extent without an array's length, and that length.
std::array<uint64_t, 3> pixelExtent(const ImageDescription &Image);
uint64_t layerCount(const ImageDescription &Image);
/// Channels stored for each pixel.
unsigned channelCount(ChannelOrder Order);
/// Whether all channels share one word. Such types go with the order RGB.
bool isPacked(ChannelType Channel);
/// The size of one channel, or of the word of a packed type.
unsigned channelBytes(ChannelType Channel);
unsigned pixelBytes(const ImageDescription &Image);

enum class Addressing : uint32_t {
  None = 0x1130,
  ClampToEdge,
  Clamp,
  Repeat,
  MirroredRepeat
};

struct SamplerDescription {
  bool Normalized = false;
  Addressing Mode = Addressing::None;
  bool Linear = false;
};

/// To and from the union of CLK_* flags that spells a sampler in OpenCL C.
uint32_t samplerMask(const SamplerDescription &Sampler);
SamplerDescription samplerFromMask(uint32_t Mask);

} // namespace kernelcc::runner

#endif
