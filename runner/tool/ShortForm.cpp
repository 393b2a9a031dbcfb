#include "runner/tool/ShortForm.h"
#include "runner/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace kernelcc::runner {

static Expected<uint64_t> parseCount(StringRef Text) {
  uint64_t Count;
  if (Text.getAsInteger(10, Count))
    return failure("'{0}' is not a whole number from 0 to 2^64-1", Text);
  return Count;
}

Expected<std::vector<uint64_t>> parseSizes(StringRef Text) {
  std::vector<uint64_t> Sizes;
  if (Text.empty())
    return Sizes;
  for (StringRef Size : split(Text, Text.contains(',') ? ',' : 'x'))
    if (Error E = parseCount(Size).moveInto(Sizes.emplace_back()))
      return E;
  return Sizes;
}

/// Appends a number, or a range "A..B" of whole numbers. "A.." counts up until
/// there are Wanted lanes.
static Error appendItem(NumberType Type, StringRef Item, uint64_t Wanted,
                        std::vector<uint64_t> &Lanes) {
  if (!Item.contains(".."))
    return parseLane(Type, Item).moveInto(Lanes.emplace_back());
  auto [FirstText, LastText] = Item.split("..");
  int32_t First, Last = 0;
  if (FirstText.getAsInteger(10, First) ||
      (LastText.empty() ? !Wanted : LastText.getAsInteger(10, Last)))
    return failure("'{0}' is not a range such as 1..8, or 1.. in an argument "
                   "of known length",
                   Item);
  int64_t Step = LastText.empty() || First <= Last ? 1 : -1;
  uint64_t Count = LastText.empty()
                       ? Wanted - std::min<uint64_t>(Wanted, Lanes.size())
                       : (int64_t(Last) - First) * Step + 1;
  if (Error E = checkMemory((Lanes.size() + Count) * sizeof(uint64_t)))
    return E;
  for (int64_t Value = First; Count; --Count, Value += Step)
    if (Error E = parseLane(Type, itostr(Value)).moveInto(Lanes.emplace_back()))
      return E;
  return Error::success();
}

/// Makes Count elements from a list that repeats as needed, or with a Count of
/// 0, as many as the list has.
static Expected<Bytes> parseElements(NumberType Type, StringRef List,
                                     uint64_t Count) {
  if (Error E = checkMemory(SaturatingMultiply<uint64_t>(Count, Type.bytes())))
    return E;
  uint64_t Wanted = Count * Type.Lanes;
  std::vector<uint64_t> Lanes;
  for (StringRef Item : split(List, ','))
    if (Error E = appendItem(Type, Item.trim(), Wanted, Lanes))
      return E;
  if (Count && Lanes.size() > Wanted)
    return failure("{0} numbers are given, and {1} fit", Lanes.size(), Wanted);
  if (!Count && Lanes.size() % Type.Lanes)
    return failure("{0} numbers don't fill whole elements of type {1}",
                   Lanes.size(), Type.name());
  Bytes Data;
  for (uint64_t I = 0; I < std::max<uint64_t>(Wanted, Lanes.size()); ++I) {
    appendBits(Data, Lanes[I % Lanes.size()], Type.LaneBytes);
    if (Type.Lanes == 3 && I % 3 == 2)
      appendBits(Data, 0, Type.LaneBytes);
  }
  return Data;
}

/// Contents is a list, "@FILE" or nothing.
static Error parseContents(StringRef Contents, uint64_t Count,
                           ArgumentRequest &A) {
  if (Contents.consume_front("@"))
    A.InputFile = Contents;
  else if (!Contents.empty())
    return parseElements(*A.Type, Contents, Count).moveInto(A.Initial.Data);
  return Error::success();
}

/// TYPE[COUNT]:CONTENTS
static Error parseBuffer(StringRef Head, StringRef Contents,
                         ArgumentRequest &A) {
  A.Initial.Kind = ArgumentKind::Buffer;
  auto [TypeName, CountText] = Head.drop_back().split('[');
  if (Error E = parseNumberType(TypeName).moveInto(A.Type))
    return E;
  uint64_t Count = 0;
  if (!CountText.empty())
    if (Error E = parseCount(CountText).moveInto(Count))
      return E;
  if (Error E = parseContents(Contents, Count, A))
    return E;
  A.BufferBytes = Count ? SaturatingMultiply<uint64_t>(Count, A.Type->bytes())
                        : A.Initial.Data.size();
  if (!Count && !A.InputFile.empty())
    if (std::error_code Code = sys::fs::file_size(A.InputFile, A.BufferBytes))
      return createFileError(A.InputFile, Code);
  if (!A.BufferBytes || A.BufferBytes % A.Type->bytes())
    return failure("a buffer holds one or more whole elements; for a null "
                   "pointer, write 'null'");
  return Error::success();
}

/// A pixel as it is stored.
static NumberType pixelType(const ImageDescription &Image) {
  NumberKind Kind = NumberKind::Unsigned;
  if (Image.Channel >= ChannelType::HalfFloat)
    Kind = NumberKind::Float;
  else if (Image.Channel <= ChannelType::SnormInt16 ||
           (Image.Channel >= ChannelType::SignedInt8 &&
            Image.Channel <= ChannelType::SignedInt32))
    Kind = NumberKind::Signed;
  unsigned LaneBytes = channelBytes(Image.Channel);
  return {Kind, LaneBytes, pixelBytes(Image) / LaneBytes};
}

/// SHAPE:EXTENT:ORDER:CHANNEL:CONTENTS
static Error parseImage(StringRef Text, ArgumentRequest &A) {
  A.Initial.Kind = ArgumentKind::Image;
  A.HasImageShape = true;
  SmallVector<StringRef> Parts;
  Text.split(Parts, ':', /*MaxSplit=*/4);
  if (Parts.size() < 4)
    return failure("expected an image such as image2d:4x4:RGBA:FLOAT");
  Parts.resize(5);
  ImageDescription &Image = A.Initial.Image;
  std::vector<uint64_t> Extent;
  if (Error E = parseName(Parts[0], Image.Shape))
    return E;
  if (Error E = parseSizes(Parts[1]).moveInto(Extent))
    return E;
  if (Error E = setExtent(A, Extent))
    return E;
  if (Error E = parseName(Parts[2], Image.Order))
    return E;
  if (Error E = parseName(Parts[3], Image.Channel))
    return E;
  A.Type = pixelType(Image);
  return parseContents(Parts[4], volume(Image.Extent), A);
}

static Error parseSampler(StringRef Words, SamplerDescription &Sampler) {
  for (StringRef Word : split(Words, ',')) {
    if (Word.equals_insensitive("normalized"))
      Sampler.Normalized = true;
    else if (!Word.empty() &&
             errorToBool(parseFilterName(Word, Sampler.Linear)) &&
             errorToBool(parseName(Word, Sampler.Mode)))
      return createStringError(
          unknownWord("sampler property", Word,
                      {"normalized", "nearest", "linear", "none", "clamp",
                       "clamp_to_edge", "repeat", "mirrored_repeat"}));
  }
  return Error::success();
}

/// TYPE:LIST, or several joined by '/' that are laid out as a struct.
static Error parseValue(StringRef Text, ArgumentRequest &A) {
  Bytes &Data = A.Initial.Data;
  unsigned Alignment = 1;
  for (StringRef Member : split(Text, '/')) {
    auto [TypeName, List] = Member.split(':');
    if (List.empty())
      return failure("expected a type and a value, such as int:3 or "
                     "float[]:1,2,3; see --help");
    if (Error E = parseNumberType(TypeName).moveInto(A.Type))
      return E;
    Expected<Bytes> Element = parseElements(*A.Type, List, 1);
    if (!Element)
      return Element.takeError();
    Alignment = std::max(Alignment, A.Type->bytes());
    Data.resize(alignTo(Data.size(), A.Type->bytes()));
    append_range(Data, *Element);
  }
  Data.resize(alignTo(Data.size(), Alignment));
  if (Text.contains('/'))
    A.Type.reset();
  return Error::success();
}

static Error parseInto(StringRef Text, ArgumentRequest &A) {
  Argument &Initial = A.Initial;
  auto [Head, Tail] = Text.split(':');
  if (Head.ends_with("]"))
    return parseBuffer(Head, Tail, A);
  if (Head.starts_with("image"))
    return parseImage(Text, A);
  if (Head == "hex")
    return parseHex(Tail).moveInto(Initial.Data);
  if (Head == "sampler") {
    Initial.Kind = ArgumentKind::Sampler;
    return parseSampler(Tail, Initial.Sampler);
  }
  if (Head == "local") {
    Initial.Kind = ArgumentKind::Local;
    return parseCount(Tail).moveInto(Initial.LocalBytes);
  }
  if (Head != "same" && Text != "null")
    return parseValue(Text, A);
  Initial.Kind = ArgumentKind::Buffer;
  if (Head == "same" && Tail.getAsInteger(10, Initial.SameAs.emplace()))
    return failure("expected the position of an earlier buffer, as in same:0");
  return Error::success();
}

Expected<ArgumentRequest> parseArgument(StringRef Text) {
  constexpr size_t MaxShown = 40;
  ArgumentRequest A;
  A.Where = formatv("argument '{0}{1}'", Text.take_front(MaxShown),
                    Text.size() > MaxShown ? "..." : "");
  if (Error E = parseInto(Text, A))
    return inContext(A.Where, std::move(E));
  return A;
}

void printElements(raw_ostream &Out, NumberType Type, ArrayRef<uint8_t> Data,
                   bool AsHex) {
  for (ListSeparator Space(" "); !Data.empty();
       Data = Data.drop_front(Type.bytes())) {
    Out << Space;
    ListSeparator Comma(",");
    for (unsigned Lane = 0; Lane < Type.Lanes; ++Lane) {
      uint64_t Bits =
          loadBits(Data.slice(Lane * Type.LaneBytes, Type.LaneBytes));
      Out << Comma;
      if (AsHex)
        Out << format_hex(Bits, 2 + 2 * Type.LaneBytes);
      else
        Out << formatLane(Type, Bits);
    }
  }
}

} // namespace kernelcc::runner
