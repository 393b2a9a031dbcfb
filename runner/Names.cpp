#include "runner/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace kernelcc::runner {

std::string unknownWord(StringRef What, StringRef Word,
                        ArrayRef<StringRef> Known) {
  constexpr size_t MaxShown = 60, MaxListed = 20;
  Word = Word.take_front(MaxShown);
  std::string Message = ("unknown " + What + " '" + Word + "'").str();
  if (Known.empty())
    return Message;
  StringRef Nearest = *min_element(Known, [&](StringRef A, StringRef B) {
    return Word.edit_distance_insensitive(A) <
           Word.edit_distance_insensitive(B);
  });
  if (Word.edit_distance_insensitive(Nearest) <= (Word.size() + 2) / 3)
    return Message + "; did you mean '" + Nearest.str() + "'?";
  return Message +
         "; expected one of: " + join(Known.take_front(MaxListed), ", ") +
         (Known.size() > MaxListed ? ", ..." : "");
}

namespace {
template <typename T> struct Named {
  StringLiteral Name;
  T Value;
};
} // namespace

constexpr Named<ImageShape> Shapes[] = {
    {"image1d", ImageShape::Image1D},
    {"image1d_buffer", ImageShape::Image1DBuffer},
    {"image1d_array", ImageShape::Image1DArray},
    {"image2d", ImageShape::Image2D},
    {"image2d_array", ImageShape::Image2DArray},
    {"image3d", ImageShape::Image3D}};

constexpr Named<ChannelOrder> Orders[] = {
    {"R", ChannelOrder::R},
    {"A", ChannelOrder::A},
    {"RG", ChannelOrder::RG},
    {"RA", ChannelOrder::RA},
    {"RGB", ChannelOrder::RGB},
    {"RGBA", ChannelOrder::RGBA},
    {"BGRA", ChannelOrder::BGRA},
    {"ARGB", ChannelOrder::ARGB},
    {"ABGR", ChannelOrder::ABGR},
    {"INTENSITY", ChannelOrder::Intensity},
    {"LUMINANCE", ChannelOrder::Luminance},
    {"sRGBA", ChannelOrder::SRGBA},
    {"sBGRA", ChannelOrder::SBGRA}};

constexpr Named<ChannelType> Channels[] = {
    {"SNORM_INT8", ChannelType::SnormInt8},
    {"SNORM_INT16", ChannelType::SnormInt16},
    {"UNORM_INT8", ChannelType::UnormInt8},
    {"UNORM_INT16", ChannelType::UnormInt16},
    {"UNORM_SHORT_565", ChannelType::UnormShort565},
    {"UNORM_SHORT_555", ChannelType::UnormShort555},
    {"UNORM_INT_101010", ChannelType::UnormInt101010},
    {"SIGNED_INT8", ChannelType::SignedInt8},
    {"SIGNED_INT16", ChannelType::SignedInt16},
    {"SIGNED_INT32", ChannelType::SignedInt32},
    {"UNSIGNED_INT8", ChannelType::UnsignedInt8},
    {"UNSIGNED_INT16", ChannelType::UnsignedInt16},
    {"UNSIGNED_INT32", ChannelType::UnsignedInt32},
    {"HALF_FLOAT", ChannelType::HalfFloat},
    {"FLOAT", ChannelType::Float}};

constexpr Named<Addressing> Modes[] = {
    {"NONE", Addressing::None},
    {"CLAMP_TO_EDGE", Addressing::ClampToEdge},
    {"CLAMP", Addressing::Clamp},
    {"REPEAT", Addressing::Repeat},
    {"MIRRORED_REPEAT", Addressing::MirroredRepeat}};

constexpr Named<bool> Filters[] = {{"NEAREST", false}, {"LINEAR", true}};

template <typename T>
static Error lookUp(ArrayRef<Named<T>> Table, StringRef What, StringRef Word,
                    T &Value) {
  for (StringRef Prefix : {"CL_", "CLK_", "ADDRESS_", "FILTER_"})
    Word.consume_front_insensitive(Prefix);
  SmallVector<StringRef> Known;
  for (const Named<T> &Entry : Table) {
    if (Word.equals_insensitive(Entry.Name)) {
      Value = Entry.Value;
      return Error::success();
    }
    Known.push_back(Entry.Name);
  }
  return createStringError(unknownWord(What, Word, Known));
}

template <typename T>
static StringRef nameIn(ArrayRef<Named<T>> Table, T Value) {
  return find_if(Table, [&](auto &Entry) { return Entry.Value == Value; })
      ->Name;
}

Error parseName(StringRef Word, ImageShape &Shape) {
  Word.consume_back("_t");
  return lookUp(ArrayRef(Shapes), "image type", Word, Shape);
}

Error parseName(StringRef Word, ChannelOrder &Order) {
  return lookUp(ArrayRef(Orders), "channel order", Word, Order);
}

Error parseName(StringRef Word, ChannelType &Channel) {
  return lookUp(ArrayRef(Channels), "channel type", Word, Channel);
}

Error parseName(StringRef Word, Addressing &Mode) {
  return lookUp(ArrayRef(Modes), "addressing mode", Word, Mode);
}

Error parseFilterName(StringRef Word, bool &Linear) {
  return lookUp(ArrayRef(Filters), "filter", Word, Linear);
}

StringRef nameOf(ImageShape Shape) { return nameIn(ArrayRef(Shapes), Shape); }
StringRef nameOf(ChannelOrder Order) { return nameIn(ArrayRef(Orders), Order); }
StringRef nameOf(ChannelType Channel) {
  return nameIn(ArrayRef(Channels), Channel);
}

} // namespace kernelcc::runner
