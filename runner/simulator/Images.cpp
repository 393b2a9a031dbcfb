// Sampling, and typed loads and stores.

#include "runner/simulator/FloatFormats.h"
#include "runner/simulator/Pixels.h"
#include "runner/simulator/Thread.h"
#include "llvm/Support/FormatVariadic.h"
#include <algorithm>
#include <cmath>

using namespace llvm;

namespace kernelcc::runner::sim {
namespace {

using Access = ImageMessage::Access;
using Texel = std::array<int64_t, 3>;

/// What one dimension contributes to a sample: a texel, and perhaps a share of
/// a second.
struct Footprint {
  std::array<int64_t, 2> Index = {0, 0};
  double SecondWeight = 0;
};

/// The result is outside the image where the border is meant.
int64_t wrap(int64_t Index, int64_t Size, Addressing Mode) {
  auto Modulo = [&](int64_t Period) {
    return (Index % Period + Period) % Period;
  };
  switch (Mode) {
  case Addressing::ClampToEdge:
    return std::clamp<int64_t>(Index, 0, Size - 1);
  case Addressing::Repeat:
    return Modulo(Size);
  case Addressing::MirroredRepeat:
    return std::min(Modulo(2 * Size), 2 * Size - 1 - Modulo(2 * Size));
  default:
    return Index;
  }
}

Footprint footprint(float Coordinate, int64_t Size,
                    SamplerDescription Sampler) {
  constexpr double Far = 0x1p52;
  double Position = Sampler.Normalized ? Coordinate * float(Size) : Coordinate;
  Position = std::isnan(Position) ? 0 : std::clamp(Position, -Far, Far);
  if (Sampler.Linear)
    Position -= 0.5;
  int64_t First = std::floor(Position);
  return {
      {wrap(First, Size, Sampler.Mode), wrap(First + 1, Size, Sampler.Mode)},
      Sampler.Linear ? Position - First : 0};
}

class ImageUnit {
public:
  ImageUnit(Thread &T, const ImageMessage &M, const Surface &Bound)
      : T(T), M(M), Image(*Bound.Image), Memory(Bound.Memory) {
    for (unsigned Axis = 0; Axis < coordinateCount(Image.Shape); ++Axis)
      Coordinates[Axis] = T.read(M.Coordinates[Axis]);
  }

  void read(const SamplerDescription *Sampler);
  void write();

private:
  Texel texel(unsigned Lane) const;
  uint8_t *pixel(const Texel &At) const;
  Color fetch(const Texel &At) const;
  Color sample(const SamplerDescription &Sampler, unsigned Lane) const;
  Type registerType() const;
  template <typename Action> void forEachChannel(Action Act) const;

  Thread &T;
  const ImageMessage &M;
  const ImageDescription &Image;
  const Region &Memory;
  std::array<Lanes, 3> Coordinates = {};
};

Texel ImageUnit::texel(unsigned Lane) const {
  return {int32_t(Coordinates[0][Lane]), int32_t(Coordinates[1][Lane]),
          int32_t(Coordinates[2][Lane])};
}

/// Null outside the image.
uint8_t *ImageUnit::pixel(const Texel &At) const {
  uint64_t Index = 0;
  for (unsigned Axis : {2, 1, 0}) {
    if (uint64_t(At[Axis]) >= Image.Extent[Axis])
      return nullptr;
    Index = Index * Image.Extent[Axis] + At[Axis];
  }
  return &Memory.Data[Index * pixelBytes(Image)];
}

Color ImageUnit::fetch(const Texel &At) const {
  const uint8_t *Pixel = pixel(At);
  if (!Pixel)
    return borderColor(Image);
  T.Shared.Counts.BytesRead += pixelBytes(Image);
  return decodePixel(Image, Pixel);
}

Color ImageUnit::sample(const SamplerDescription &Sampler,
                        unsigned Lane) const {
  std::array<Footprint, 3> Axes;
  unsigned Count = coordinateCount(Image.Shape);
  for (unsigned Axis = 0; Axis < Count; ++Axis) {
    Type Ty = sizeOf(M.Coordinates[Axis].Ty) == 2 ? Type::HF : Type::F;
    double Coordinate = decodeFloat(Ty, Coordinates[Axis][Lane]);
    if (isArray(Image.Shape) && Axis == Count - 1)
      Axes[Axis] = footprint(std::rint(Coordinate), Image.Extent[Axis],
                             {false, Addressing::ClampToEdge, false});
    else
      Axes[Axis] = footprint(Coordinate, Image.Extent[Axis], Sampler);
  }

  Color Sum = {-0.0, -0.0, -0.0, -0.0};
  for (unsigned Corner = 0; Corner < 1u << Count; ++Corner) {
    Texel At;
    double Weight = 1;
    for (auto [Axis, Part] : enumerate(Axes)) {
      bool IsSecond = Corner >> Axis & 1;
      At[Axis] = Part.Index[IsSecond];
      Weight *= IsSecond ? Part.SecondWeight : 1 - Part.SecondWeight;
    }
    if (Weight == 0)
      continue;
    Color Value = fetch(At);
    for (unsigned Channel = 0; Channel < 4; ++Channel)
      Sum[Channel] += Weight * Value[Channel];
  }
  return Sum;
}

/// The image's format decides what registers hold; their type gives the size.
Type ImageUnit::registerType() const {
  bool IsShort = sizeOf(M.Data.Ty) == 2;
  if (!hasIntegerChannels(Image))
    return IsShort ? Type::HF : Type::F;
  if (hasSignedChannels(Image))
    return IsShort ? Type::W : Type::D;
  return IsShort ? Type::UW : Type::UD;
}

/// Calls Act with each channel of the message, and the operand that holds it.
template <typename Action> void ImageUnit::forEachChannel(Action Act) const {
  Operand Data = M.Data;
  Data.Ty = registerType();
  forEachLane(M.Channels, [&](unsigned Channel) {
    Act(Channel, Data);
    Data.Offset += M.ChannelBytes;
  });
}

void ImageUnit::read(const SamplerDescription *Sampler) {
  std::array<Color, MaxLanes> Colors;
  forEachLane(T.enabled(), [&](unsigned Lane) {
    Colors[Lane] = Sampler ? sample(*Sampler, Lane) : fetch(texel(Lane));
  });
  forEachChannel([&](unsigned Channel, const Operand &Data) {
    Lanes Bits = {};
    forEachLane(T.enabled(), [&](unsigned Lane) {
      double Value = Colors[Lane][Channel];
      Bits[Lane] =
          isFloat(Data.Ty) ? encodeFloat(Data.Ty, Value) : int64_t(Value);
    });
    T.write(Data, Bits);
  });
}

void ImageUnit::write() {
  std::array<Color, MaxLanes> Colors = {};
  forEachChannel([&](unsigned Channel, const Operand &Data) {
    Lanes Bits = T.read(Data);
    forEachLane(T.enabled(), [&](unsigned Lane) {
      Colors[Lane][Channel] =
          isFloat(Data.Ty) ? decodeFloat(Data.Ty, Bits[Lane]) : Bits[Lane];
    });
  });
  forEachLane(T.enabled(), [&](unsigned Lane) {
    Texel At = texel(Lane);
    uint8_t *Pixel = pixel(At);
    if (!Pixel)
      return T.stop(
          formatv("out-of-bounds write to pixel ({0}, {1}, {2}) of {3}, which "
                  "is {4}",
                  At[0], At[1], At[2], Memory.Name,
                  formatRange(Image.Extent, coordinateCount(Image.Shape))),
          Lane);
    encodePixel(Image, Colors[Lane], Pixel);
    T.Shared.Counts.BytesWritten += pixelBytes(Image);
  });
}

} // namespace

void executeImage(Thread &T, const Instruction &I) {
  const auto &M = T.Code.detail<ImageMessage>(I);
  ++T.Shared.Counts.Messages;
  if (!T.enabled())
    return;
  uint32_t Index = T.readScalar(M.Surface);
  auto Bound = T.Shared.BindingTable.find(Index);
  if (Bound == T.Shared.BindingTable.end() || !Bound->second.Image)
    return T.stop("surface " + Twine(Index) + " is not an image");
  ImageUnit Unit(T, M, Bound->second);
  if (M.Action == Access::Store)
    return Unit.write();
  if (M.Action == Access::Load)
    return Unit.read(nullptr);
  uint32_t SamplerIndex = T.readScalar(M.Sampler);
  auto Sampler = T.Shared.Samplers.find(SamplerIndex);
  if (Sampler == T.Shared.Samplers.end())
    return T.stop("there is no sampler " + Twine(SamplerIndex));
  Unit.read(&Sampler->second);
}

} // namespace kernelcc::runner::sim
