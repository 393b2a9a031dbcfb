#include "runner/Printf.h"
#include "runner/Numbers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace kernelcc::runner {

namespace {
struct Conversion {
  /// The percent sign, flags, width and precision.
  std::string Prefix;
  unsigned Lanes = 1;
  /// From the length modifier; 0 if there is none.
  unsigned LaneBytes = 0;
  char Letter = 0;

  bool isFloat() const { return StringRef("aAeEfFgG").contains(Letter); }
};
} // namespace

/// Takes a conversion off the front of Format, which starts with '%'.
static std::optional<Conversion> consumeConversion(StringRef &Format) {
  StringRef Rest = Format.drop_front().ltrim("-+ #0").drop_while(isDigit);
  if (Rest.consume_front("."))
    Rest = Rest.drop_while(isDigit);
  Conversion C;
  C.Prefix = Format.drop_back(Rest.size()).str();
  if (Rest.consume_front("v") && (Rest.consumeInteger(10, C.Lanes) || !C.Lanes))
    return std::nullopt;
  constexpr std::pair<StringLiteral, unsigned> Lengths[] = {
      {"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}};
  for (auto [Modifier, LaneBytes] : Lengths)
    if (!C.LaneBytes && Rest.consume_front(Modifier))
      C.LaneBytes = LaneBytes;
  if (Rest.empty() || !StringRef("diouxXaAeEfFgGcsp").contains(Rest.front()))
    return std::nullopt;
  C.Letter = Rest.front();
  Format = Rest.drop_front();
  return C;
}

static void printLane(raw_ostream &Out, const Conversion &C,
                      ArrayRef<uint8_t> Lane) {
  auto Print = [&](StringRef Suffix, auto Value) {
    Out << format((C.Prefix + Suffix).str().c_str(), Value);
  };
  std::string Letter(1, C.Letter);
  if (C.isFloat())
    return Print(Letter, floatValue(loadBits(Lane), Lane.size()));
  if (C.LaneBytes)
    Lane = Lane.take_front(C.LaneBytes); // Undoes the promotion to int.
  unsigned long long Bits = loadBits(Lane);
  if (C.Letter == 'c')
    Print(Letter, int(Bits));
  else if (C.Letter == 'p')
    Print("s", ("0x" + utohexstr(Bits, /*LowerCase=*/true)).c_str());
  else if (C.Letter == 'd' || C.Letter == 'i')
    Print("lld", (long long)SignExtend64(Bits, 8 * Lane.size()));
  else
    Print("ll" + Letter, Bits);
}

static bool print(raw_ostream &Out, const Conversion &C,
                  const PrintfValue &Value) {
  if (C.Letter == 's') {
    Out << format((C.Prefix + "s").c_str(), Value.Text.str().c_str());
    return true;
  }
  size_t Stride = Value.Data.size() / (C.Lanes == 3 ? 4 : C.Lanes);
  if (C.Lanes == 2 && C.LaneBytes == 1 && Value.Data.size() == 4)
    Stride = 1; // The one vector that gets padded to a word.
  if (!isPowerOf2_64(Stride) || Stride > 8 || (C.isFloat() && Stride == 1))
    return false;
  ListSeparator Comma(",");
  for (unsigned Lane = 0; Lane < C.Lanes; ++Lane)
    printLane(Out << Comma, C, Value.Data.slice(Lane * Stride, Stride));
  return true;
}

std::string formatPrintf(StringRef Format, ArrayRef<PrintfValue> Values) {
  std::string Text;
  raw_string_ostream Out(Text);
  while (!Format.empty()) {
    StringRef Start = Format;
    std::optional<Conversion> C;
    if (Format.consume_front("%%")) {
      Out << '%';
    } else if (Format.front() == '%' && !Values.empty() &&
               (C = consumeConversion(Format))) {
      if (!print(Out, *C, Values.front()))
        Out << Start.drop_back(Format.size());
      Values = Values.drop_front();
    } else {
      Out << Format.front();
      Format = Format.drop_front();
    }
  }
  return Text;
}

} // namespace kernelcc::runner
