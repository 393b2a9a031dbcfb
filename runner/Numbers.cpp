#include "runner/Numbers.h"
#include "runner/Executor.h"
#include "runner/Names.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include <cmath>

using namespace llvm;

namespace kernelcc::runner {

constexpr struct {
  StringLiteral Name;
  NumberKind Kind;
  unsigned Bytes;
} Scalars[] = {
    {"char", NumberKind::Signed, 1},  {"uchar", NumberKind::Unsigned, 1},
    {"short", NumberKind::Signed, 2}, {"ushort", NumberKind::Unsigned, 2},
    {"int", NumberKind::Signed, 4},   {"uint", NumberKind::Unsigned, 4},
    {"long", NumberKind::Signed, 8},  {"ulong", NumberKind::Unsigned, 8},
    {"half", NumberKind::Float, 2},   {"float", NumberKind::Float, 4},
    {"double", NumberKind::Float, 8}};

std::string NumberType::name() const {
  for (const auto &Scalar : Scalars)
    if (Scalar.Kind == Kind && Scalar.Bytes == LaneBytes)
      return Scalar.Name.str() + (Lanes > 1 ? utostr(Lanes) : "");
  return "";
}

Expected<NumberType> parseNumberType(StringRef Name) {
  StringRef Base = Name.take_until(isDigit);
  StringRef Count = Name.drop_front(Base.size());
  SmallVector<StringRef> Known;
  for (const auto &Scalar : Scalars) {
    Known.push_back(Scalar.Name);
    if (Base != Scalar.Name)
      continue;
    unsigned Lanes = 1;
    if (!Count.empty() && (Count.getAsInteger(10, Lanes) ||
                           !is_contained({2u, 3u, 4u, 8u, 16u}, Lanes)))
      return failure("unknown type '{0}'; a vector has 2, 3, 4, 8 or 16 lanes",
                     Name);
    return NumberType{Scalar.Kind, Scalar.Bytes, Lanes};
  }
  return createStringError(unknownWord("type", Name, Known));
}

static const fltSemantics &floatSemantics(unsigned LaneBytes) {
  return LaneBytes == 2   ? APFloat::IEEEhalf()
         : LaneBytes == 4 ? APFloat::IEEEsingle()
                          : APFloat::IEEEdouble();
}

static std::optional<uint64_t> parseFloat(unsigned LaneBytes, StringRef Text) {
  APFloat Value(floatSemantics(LaneBytes));
  std::optional<APFloat::opStatus> Status = expectedToStdOptional(
      Value.convertFromString(Text, APFloat::rmNearestTiesToEven));
  if (!Status || *Status & APFloat::opOverflow)
    return std::nullopt;
  return Value.bitcastToAPInt().getZExtValue();
}

static std::optional<uint64_t> parseInteger(unsigned LaneBytes,
                                            StringRef Text) {
  bool Negative = Text.consume_front("-");
  unsigned Radix = Text.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t Magnitude, Mask = maxUIntN(8 * LaneBytes);
  if (Text.getAsInteger(Radix, Magnitude) ||
      Magnitude > (Negative ? Mask / 2 + 1 : Mask))
    return std::nullopt;
  return (Negative ? -Magnitude : Magnitude) & Mask;
}

Expected<uint64_t> parseLane(NumberType Type, StringRef Text) {
  auto Parse = Type.Kind == NumberKind::Float ? parseFloat : parseInteger;
  if (std::optional<uint64_t> Bits = Parse(Type.LaneBytes, Text))
    return *Bits;
  Type.Lanes = 1;
  return failure("'{0}' is not a value of type {1}", Text, Type.name());
}

double floatValue(uint64_t Bits, unsigned LaneBytes) {
  return APFloat(floatSemantics(LaneBytes), APInt(8 * LaneBytes, Bits))
      .convertToDouble();
}

static std::string formatFloat(uint64_t Bits, unsigned LaneBytes) {
  constexpr double LargestPlainInteger = 1e15;
  double Value = floatValue(Bits, LaneBytes);
  if (std::isnan(Value))
    return "nan";
  if (Value == std::trunc(Value) && std::abs(Value) < LargestPlainInteger)
    return formatv("{0}", format("%.0f", Value));
  for (int Digits = 1;; ++Digits) {
    std::string Text = formatv("{0}", format("%.*g", Digits, Value));
    if (parseFloat(LaneBytes, Text) == Bits)
      return Text;
  }
}

std::string formatLane(NumberType Type, uint64_t Bits) {
  if (Type.Kind == NumberKind::Float)
    return formatFloat(Bits, Type.LaneBytes);
  if (Type.Kind == NumberKind::Signed)
    return itostr(SignExtend64(Bits, 8 * Type.LaneBytes));
  return utostr(Bits);
}

uint64_t loadBits(ArrayRef<uint8_t> Data) {
  uint64_t Bits = 0;
  for (uint8_t Byte : reverse(Data))
    Bits = Bits << 8 | Byte;
  return Bits;
}

void appendBits(Bytes &Data, uint64_t Bits, unsigned Count) {
  for (; Count; --Count, Bits >>= 8)
    Data.push_back(uint8_t(Bits));
}

Expected<Bytes> parseHex(StringRef Text) {
  std::string Data;
  if (Text.size() % 2 || !tryGetFromHex(Text, Data))
    return failure("expected two hexadecimal digits for each byte, in memory "
                   "order, such as 0000803f");
  return Bytes(Data.begin(), Data.end());
}

} // namespace kernelcc::runner
