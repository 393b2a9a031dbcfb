#include "runner/simulator/Operands.h"
#include "runner/simulator/Memory.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>
#include <cstring>

using namespace llvm;

namespace kernelcc::runner::sim {

using Form = Operand::Form;

/// Far beyond any kernel that can be finalized.
constexpr size_t MaxStorageBytes = 1 << 28;

OperandParser::OperandParser(Program &P, const Device &Gpu) : P(P), Gpu(Gpu) {
  allocate(predefined::End);
  predefine();
}

uint32_t OperandParser::allocate(uint32_t Bytes) {
  size_t Offset = P.Storage.size();
  if (Offset + Bytes > MaxStorageBytes) {
    fail("the kernel's variables are too large");
    return 0;
  }
  P.Storage.resize(Offset + alignTo(Bytes, 8));
  for (size_t At = Offset; At < P.Storage.size(); At += 8) {
    uint64_t Junk = scramble(At);
    std::memcpy(&P.Storage[At], &Junk, 8);
  }
  return Offset;
}

void OperandParser::predefine() {
  using namespace predefined;
  auto Define = [&](StringRef Name, Class Kind, uint32_t At, uint32_t Words) {
    Variables[Name] = {Kind, Type::UD, At, Words, {At, 4 * Words}};
  };
  Define("%null", Class::Null, 0, 0);
  Define("%r0", Class::General, R0, Gpu.nativeLanes());
  Define("%group_id_x", Class::General, R0 + 4 * 1, 1);
  Define("%group_id_y", Class::General, R0 + 4 * 6, 1);
  Define("%group_id_z", Class::General, R0 + 4 * 7, 1);
  Define("%sr0", Class::General, Sr0, 4);
  Define("%cr0", Class::General, Cr0, 3);
  Define("%ce0", Class::General, Ce0, 1);
  Define("%hw_id", Class::General, HwId, 1);
  Define("%tsc", Class::General, Tsc, 5);
  // Stack calls aren't modelled, so these are ordinary variables.
  auto DefineOrdinary = [&](StringRef Name, uint32_t Bytes) {
    Define(Name, Class::General, allocate(Bytes), Bytes / 4);
  };
  DefineOrdinary("%sp", 8);
  DefineOrdinary("%fp", 8);
  DefineOrdinary("%arg", 32 * Gpu.GrfBytes);
  DefineOrdinary("%retval", 12 * Gpu.GrfBytes);
  Define("%slm", Class::State, constant(Type::UD, SlmSurface).Offset, 1);
  Define("%scratch", Class::State, constant(Type::UD, StatelessSurface).Offset,
         1);
}

Type OperandParser::typeNamed(StringRef Name) {
  static constexpr StringLiteral Names[] = {"ub", "b", "uw", "w",  "ud", "d",
                                            "uq", "q", "hf", "bf", "f",  "df"};
  for (auto [Index, Known] : enumerate(Names))
    if (Name.equals_insensitive(Known))
      return Type(Index);
  fail("unknown type '" + Name + "'");
  return Type::UD;
}

void OperandParser::generalDeclaration(Variable &V) {
  if (accept("align="))
    word();
  if (!accept("alias="))
    return;
  expect("<");
  Variable Base = variable();
  expect(",");
  if (Base.Kind != Class::General && Base.Kind != Class::Null)
    return fail("only a general variable can have an alias");
  V.Kind = Base.Kind;
  V.Root = Base.Root;
  V.Offset = at(Base, number()).Offset;
  expect(">");
}

void OperandParser::declaration() {
  StringRef Name = word();
  expect("v_type=");
  StringRef Letter = word();
  Variable V;
  V.Kind = Letter == "G"   ? Class::General
           : Letter == "P" ? Class::Predicate
           : Letter == "A" ? Class::Address
                           : Class::State;
  if (V.Kind == Class::General) {
    expect("type=");
    V.Ty = typeNamed(word());
  }
  expect("num_elts=");
  V.Elements = number(V.Kind == Class::Predicate ? MaxLanes : 0xffff);
  if (V.Kind == Class::General)
    generalDeclaration(V);
  if (V.Kind != Class::Null && !V.Root.Size) {
    uint32_t Bytes = V.Kind == Class::Predicate ? 4 : V.Elements * sizeOf(V.Ty);
    V.Offset = allocate(Bytes);
    V.Root = {V.Offset, Bytes};
  }
  if (!Variables.try_emplace(Name, V).second)
    fail("'" + Name + "' is declared twice");
}

void OperandParser::input() {
  Variable V = variable();
  expect("offset=");
  uint32_t PayloadOffset = number();
  uint32_t Bytes = accept("size=") ? number() : V.Elements * sizeOf(V.Ty);
  if (V.Kind != Class::General && V.Kind != Class::State)
    fail("this kind of variable cannot be an input");
  requireBytes(at(V, 0), Bytes);
  P.Inputs.push_back({{V.Offset, Bytes}, PayloadOffset});
}

OperandParser::Variable OperandParser::variable() {
  StringRef Name = word();
  auto Found = Variables.find(Name);
  if (Found != Variables.end())
    return Found->second;
  fail("unknown variable '" + Name + "'");
  return {};
}

Operand OperandParser::at(const Variable &V, uint64_t OffsetBytes) {
  Operand Op;
  Op.Ty = V.Ty;
  if (V.Kind == Class::Null)
    return Op;
  uint32_t Left = V.Root.Offset + V.Root.Size - V.Offset;
  if (OffsetBytes > Left) {
    fail("an operand starts past the end of its variable");
    return Op;
  }
  bool IsPredicate = V.Kind == Class::Predicate;
  Op.Kind = IsPredicate ? Form::Predicate : Form::Direct;
  Op.Offset = V.Offset + OffsetBytes;
  Op.Size = IsPredicate ? V.Elements : Left - OffsetBytes;
  Op.Stride = 1;
  return Op;
}

void OperandParser::requireBytes(const Operand &Op, uint64_t Bytes) {
  if (Op.Kind == Form::Direct && Bytes > Op.Size)
    fail("an operand runs past the end of its variable");
}

void OperandParser::requireLanes(const Operand &Op, unsigned Lanes) {
  requireBytes(Op, (Op.elementOf(Lanes - 1) + 1) * sizeOf(Op.Ty));
}

uint64_t OperandParser::rowAndColumn(const Variable &V) {
  if (!accept("("))
    return 0;
  uint64_t Row = number();
  expect(",");
  uint64_t Column = number();
  expect(")");
  return Row * Gpu.GrfBytes + Column * sizeOf(V.Ty);
}

/// `<stride>`, `<row stride;width,stride>` or, with an address for each row,
/// `<width,stride>`.
void OperandParser::region(Operand &Op, unsigned Lanes) {
  expect("<");
  unsigned First = number(MaxLanes), Width = MaxLanes;
  Op.Stride = First;
  if (accept(";")) {
    Op.RowStride = First;
    Width = number(MaxLanes);
    expect(",");
    Op.Stride = number(MaxLanes);
  } else if (Op.Kind == Form::Indirect && accept(",")) {
    Op.Kind = Form::IndirectRows;
    Width = First;
    Op.Stride = number(MaxLanes);
  }
  expect(">");
  if (!isPowerOf2_32(Width))
    return fail("a region's width must be a power of two");
  if (Op.Kind != Form::IndirectRows) {
    if (Width == 1)
      Op.Stride = Op.RowStride;
    if (Width >= Lanes || Op.RowStride == Width * Op.Stride)
      Width = MaxLanes;
  }
  Op.Width = Width;
}

Operand OperandParser::indirect(unsigned Lanes) {
  Variable Address = variable();
  if (Address.Kind != Class::Address)
    fail("expected an address variable");
  expect("(");
  Operand Op = at(Address, 4 * number()), Addresses = Op;
  expect(")");
  Op.Kind = Form::Indirect;
  Op.Displacement = accept(",") ? integer() : 0;
  expect("]");
  region(Op, Lanes);
  expect(":");
  Op.Ty = typeNamed(word());
  requireLanes(Addresses,
               Op.Kind == Form::IndirectRows ? divideCeil(Lanes, Op.Width) : 1);
  return Op;
}

Operand OperandParser::vectorOperand(unsigned Lanes, bool IsDestination) {
  if (accept("r["))
    return indirect(Lanes);
  Variable V = variable();
  if (V.Kind == Class::Predicate)
    return at(V, 0);
  Operand Op;
  if (V.Kind == Class::Address || V.Kind == Class::State) {
    expect("(");
    Op = at(V, 4 * number());
    expect(")");
    if (accept("<")) {
      unsigned Width = std::max(1u, number(MaxLanes));
      Op.Width = IsDestination ? MaxLanes : Width;
      expect(">");
    }
  } else {
    Op = at(V, rowAndColumn(V));
    region(Op, Lanes);
  }
  requireLanes(Op, Lanes);
  return Op;
}

Operand OperandParser::destination(unsigned Lanes) {
  Operand Op = vectorOperand(Lanes, /*IsDestination=*/true);
  if (Op.Width != MaxLanes || Op.Kind == Form::IndirectRows ||
      (!Op.Stride && Lanes > 1))
    fail("a destination needs one stride, which isn't 0");
  return Op;
}

Modifier OperandParser::modifier() {
  if (peek() != '(')
    return Modifier::None;
  if (accept("(-)"))
    return Modifier::Negate;
  if (accept("(abs)"))
    return Modifier::Abs;
  if (accept("(-abs)"))
    return Modifier::NegateAbs;
  expect("(~)");
  return Modifier::Not;
}

Operand OperandParser::source(unsigned Lanes) {
  if (isDigit(peek()) || peek() == '-')
    return immediate(Lanes);
  if (peek() == '&')
    return address(Lanes);
  Modifier Mod = modifier();
  Operand Op = vectorOperand(Lanes, /*IsDestination=*/false);
  Op.Mod = Mod;
  return Op;
}

Operand OperandParser::predicate() {
  Variable V = variable();
  if (V.Kind != Class::Predicate)
    fail("expected a predicate");
  return at(V, 0);
}

Operand OperandParser::addressOf(const Variable &V, int64_t OffsetBytes) {
  if (V.Kind != Class::General)
    fail("only a general variable has an address");
  auto Known =
      find_if(P.Addressed, [&](Span S) { return S.Offset == V.Root.Offset; });
  uint32_t Index = Known - P.Addressed.begin();
  if (Known == P.Addressed.end())
    P.Addressed.push_back(V.Root);
  return constant(
      Type::UD, Index << 16 | uint16_t(V.Offset - V.Root.Offset + OffsetBytes));
}

Operand OperandParser::address(unsigned Lanes) {
  if (accept("&")) {
    Variable V = variable();
    bool IsBracketed = accept("[");
    int64_t OffsetBytes = IsBracketed || accept("+") ? integer() : 0;
    if (IsBracketed)
      expect("]");
    return addressOf(V, OffsetBytes);
  }
  if (Variables.lookup(Scanner(rest()).word()).Kind == Class::Address)
    return vectorOperand(Lanes, /*IsDestination=*/false);
  Variable V = variable();
  Operand Address = addressOf(V, rowAndColumn(V)), Unused;
  region(Unused, Lanes);
  return Address;
}

Operand OperandParser::constant(Type Ty, uint64_t Bits) {
  auto [Entry, IsNew] = ConstantOffsets.try_emplace(Bits);
  if (IsNew) {
    Entry->second = allocate(sizeof(Bits));
    std::memcpy(&P.Storage[Entry->second], &Bits, sizeof(Bits));
  }
  Operand Op;
  Op.Kind = Form::Direct;
  Op.Ty = Ty;
  Op.Offset = Entry->second;
  Op.Size = sizeof(Bits);
  return Op;
}

/// A sign, three bits of exponent and four of fraction.
static float decodeRestrictedFloat(uint8_t Bits) {
  float Magnitude =
      Bits & 0x7f ? std::ldexp(16 + (Bits & 15), (Bits >> 4 & 7) - 7) : 0;
  return Bits & 0x80 ? -Magnitude : Magnitude;
}

Operand OperandParser::packedImmediate(StringRef Suffix, uint32_t Bits,
                                       unsigned Lanes) {
  bool IsFloat = Suffix == "vf";
  Operand Op;
  Op.Kind = Form::Direct;
  Op.Ty = IsFloat ? Type::F : Suffix == "v" ? Type::W : Type::UW;
  Op.Width = IsFloat ? 4 : 8;
  Op.Stride = 1;
  Op.Size = 16;
  Op.Offset = allocate(Op.Size);
  for (unsigned I = 0; I < Op.Width; ++I) {
    uint32_t Nibble = Bits >> 4 * I & 15;
    uint32_t Element =
        IsFloat ? bit_cast<uint32_t>(decodeRestrictedFloat(Bits >> 8 * I))
        : Op.Ty == Type::W ? SignExtend32<4>(Nibble)
                           : Nibble;
    std::memcpy(&P.Storage[Op.Offset + I * sizeOf(Op.Ty)], &Element,
                sizeOf(Op.Ty));
  }
  if (Lanes > Op.Width)
    fail("a packed immediate has too few elements");
  return Op;
}

Operand OperandParser::immediate(unsigned Lanes) {
  auto [Digits, Suffix] = token().split(':');
  Scanner Number(Digits);
  uint64_t Bits = Number.integer();
  Number.expectEnd();
  if (is_contained({"v", "uv", "vf"}, Suffix) && !Number.failed())
    return packedImmediate(Suffix, Bits, Lanes);

  Type Ty = typeNamed(Suffix);
  bool IsHex = Digits.contains_insensitive('x');
  if (double Real;
      !IsHex && (Ty == Type::F || Ty == Type::DF) && to_float(Digits, Real))
    return constant(Ty, Ty == Type::F ? bit_cast<uint32_t>(float(Real))
                                      : bit_cast<uint64_t>(Real));
  if (Number.failed() || (isFloat(Ty) && Digits.starts_with("-")))
    fail("malformed immediate '" + Digits + "'");
  return constant(Ty, Bits);
}

Operand OperandParser::raw() {
  Variable V = variable();
  if (V.Kind == Class::Predicate || V.Kind == Class::Address)
    fail("expected a general variable");
  return at(V, accept(".") ? number() : rowAndColumn(V));
}

Operand OperandParser::scalarOrNumber() {
  if (isDigit(peek()) || peek() == '-')
    return constant(Type::D, integer());
  Operand Op = raw();
  requireLanes(Op, 1);
  return Op;
}

Operand OperandParser::perLane(Operand Raw, Type Ty, unsigned Lanes) {
  Raw.Ty = Ty;
  requireLanes(Raw, Lanes);
  return Raw;
}

} // namespace kernelcc::runner::sim
