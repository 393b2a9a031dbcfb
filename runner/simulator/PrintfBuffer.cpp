// The first dword counts the bytes in use. Each record is the address of its
// format and then, for each conversion, a type tag and a value.

#include "runner/simulator/PrintfBuffer.h"
#include "runner/Printf.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::sim {

constexpr size_t BufferBytes = 4 << 20;
/// Stands in for a format where a record didn't fit.
constexpr uint32_t EndMarker = 0xffffffff;
constexpr uint32_t StringTag = 5, FirstVectorTag = 9;
constexpr uint8_t ElementBytesOfTag[] = {0, 1, 2, 4, 4, 8, 8, 8,
                                         8, 1, 2, 4, 8, 4, 8};

Bytes makePrintfBuffer() {
  Bytes Buffer(BufferBytes);
  support::endian::write32le(Buffer.data(), sizeof(uint32_t));
  return Buffer;
}

static unsigned countConversions(StringRef Format) {
  return Format.count('%') - 2 * Format.count("%%");
}

/// Reads one tagged value. Whatever is missing from the buffer reads as zero.
static Bytes readValue(const DataExtractor &Records, uint64_t &At,
                       uint32_t Tag) {
  constexpr uint32_t MaxElements = 16;
  if (Tag >= std::size(ElementBytesOfTag))
    return {};
  uint32_t Elements =
      Tag < FirstVectorTag ? 1 : std::min(Records.getU32(&At), MaxElements);
  uint32_t ElementBytes = ElementBytesOfTag[Tag];
  StringRef Data = Records.getData().substr(At, Elements * ElementBytes);
  // Short elements are packed, but padded as if each took a dword.
  At += Elements * std::max(4u, ElementBytes);
  Bytes Value(Data.begin(), Data.end());
  Value.resize(PowerOf2Ceil(Elements) * ElementBytes);
  return Value;
}

std::string formatPrintfBuffer(ArrayRef<uint8_t> Buffer,
                               const AddressSpace &Memory) {
  DataExtractor Records(
      Buffer.take_front(support::endian::read32le(Buffer.data())),
      /*IsLittleEndian=*/true, /*AddressSize=*/8);
  std::string Text;
  for (uint64_t At = sizeof(uint32_t); Records.isValidOffsetForAddress(At);) {
    uint64_t FormatAddress = Records.getAddress(&At);
    if (FormatAddress == EndMarker)
      break;
    StringRef Format = Memory.stringAt(FormatAddress);
    std::vector<Bytes> Storage(countConversions(Format));
    std::vector<PrintfValue> Values;
    for (Bytes &Data : Storage) {
      uint32_t Tag = Records.getU32(&At);
      Data = readValue(Records, At, Tag);
      StringRef String;
      if (Tag >= StringTag && Data.size() == 8)
        String = Memory.stringAt(support::endian::read64le(Data.data()));
      Values.push_back({Data, String});
    }
    Text += formatPrintf(Format, Values);
  }
  return Text;
}

} // namespace kernelcc::runner::sim
