#include "runner/simulator/Pixels.h"
#include "runner/simulator/FloatFormats.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>
#include <cstring>

using namespace llvm;

namespace kernelcc::runner::sim {
namespace {

constexpr unsigned Alpha = 3;

/// A channel's place in a pixel.
struct Field {
  unsigned Shift, Bits;
};

/// The channels in the order of memory.
StringRef storedChannels(ChannelOrder Order) {
  switch (Order) {
  case ChannelOrder::A:
    return "a";
  case ChannelOrder::RA:
    return "ra";
  case ChannelOrder::BGRA:
  case ChannelOrder::SBGRA:
    return "bgra";
  case ChannelOrder::ARGB:
    return "argb";
  case ChannelOrder::ABGR:
    return "abgr";
  default:
    return StringRef("rgba", channelCount(Order));
  }
}

/// Packed types have red in their highest bits.
Field fieldOf(ChannelType Channel, unsigned Position) {
  static constexpr Field Fields565[] = {{11, 5}, {5, 6}, {0, 5}};
  if (Channel == ChannelType::UnormShort565)
    return Fields565[Position];
  if (isPacked(Channel)) {
    unsigned Bits = Channel == ChannelType::UnormShort555 ? 5 : 10;
    return {(2 - Position) * Bits, Bits};
  }
  unsigned Bits = 8 * channelBytes(Channel);
  return {Position * Bits, Bits};
}

bool hasFloatChannels(const ImageDescription &Image) {
  return Image.Channel == ChannelType::Float ||
         Image.Channel == ChannelType::HalfFloat;
}

bool isGammaEncoded(const ImageDescription &Image, unsigned Channel) {
  return Channel != Alpha && (Image.Order == ChannelOrder::SRGBA ||
                              Image.Order == ChannelOrder::SBGRA);
}

double decodeChannel(const ImageDescription &Image, uint64_t Raw,
                     unsigned Bits) {
  if (hasFloatChannels(Image))
    return decodeFloat(Bits == 16 ? Type::HF : Type::F, Raw);
  bool IsSigned = hasSignedChannels(Image);
  double Value = IsSigned ? double(SignExtend64(Raw, Bits)) : Raw;
  if (hasIntegerChannels(Image))
    return Value;
  return std::max(Value / maxUIntN(Bits - IsSigned), -1.0);
}

uint64_t encodeChannel(const ImageDescription &Image, double Value,
                       unsigned Bits) {
  if (hasFloatChannels(Image))
    return encodeFloat(Bits == 16 ? Type::HF : Type::F, Value);
  bool IsSigned = hasSignedChannels(Image);
  double Max = maxUIntN(Bits - IsSigned), Min = IsSigned ? -Max - 1 : 0;
  if (!hasIntegerChannels(Image))
    Value =
        std::isnan(Value) ? 0 : std::rint(float(std::max(Value, -1.0) * Max));
  return int64_t(std::clamp(Value, Min, Max)) & maxUIntN(Bits);
}

/// Calls Act with each stored channel's index in a Color, and its field.
template <typename Action>
void forEachField(const ImageDescription &Image, Action Act) {
  StringRef Stored = storedChannels(Image.Order);
  for (unsigned Position = 0; Position < Stored.size(); ++Position)
    Act(StringRef("rgba").find(Stored[Position]),
        fieldOf(Image.Channel, Position));
}

} // namespace

bool hasIntegerChannels(const ImageDescription &Image) {
  return Image.Channel >= ChannelType::SignedInt8 &&
         Image.Channel <= ChannelType::UnsignedInt32;
}

bool hasSignedChannels(const ImageDescription &Image) {
  return Image.Channel <= ChannelType::SnormInt16 ||
         (Image.Channel >= ChannelType::SignedInt8 &&
          Image.Channel <= ChannelType::SignedInt32);
}

Color decodePixel(const ImageDescription &Image, const uint8_t *Pixel) {
  __uint128_t Raw = 0;
  std::memcpy(&Raw, Pixel, pixelBytes(Image));
  Color Value = {0, 0, 0, 1};
  forEachField(Image, [&](unsigned Channel, Field F) {
    double X = decodeChannel(Image, Raw >> F.Shift & maxUIntN(F.Bits), F.Bits);
    if (isGammaEncoded(Image, Channel))
      X = X <= 0.04045 ? X / 12.92 : std::pow((X + 0.055) / 1.055, 2.4);
    Value[Channel] = X;
  });
  if (Image.Order == ChannelOrder::Intensity)
    return {Value[0], Value[0], Value[0], Value[0]};
  if (Image.Order == ChannelOrder::Luminance)
    return {Value[0], Value[0], Value[0], 1};
  return Value;
}

void encodePixel(const ImageDescription &Image, const Color &Value,
                 uint8_t *Pixel) {
  __uint128_t Raw = 0;
  forEachField(Image, [&](unsigned Channel, Field F) {
    double X = Value[Channel];
    if (isGammaEncoded(Image, Channel))
      X = X <= 0.0031308 ? X * 12.92 : 1.055 * std::pow(X, 1 / 2.4) - 0.055;
    Raw |= __uint128_t(encodeChannel(Image, X, F.Bits)) << F.Shift;
  });
  std::memcpy(Pixel, &Raw, pixelBytes(Image));
}

Color borderColor(const ImageDescription &Image) {
  const uint8_t Zeros[sizeof(__uint128_t)] = {};
  return decodePixel(Image, Zeros);
}

} // namespace kernelcc::runner::sim
