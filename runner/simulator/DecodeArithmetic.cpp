// Decodes the instructions that compute in registers.

#include "runner/simulator/Decode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::sim {
namespace {

struct Mnemonic {
  StringLiteral Name;
  Opcode Op;
  unsigned Sources;
};

constexpr Mnemonic Mnemonics[] = {
    {"mov", Opcode::Mov, 1},          {"add", Opcode::Add, 2},
    {"mul", Opcode::Mul, 2},          {"mad", Opcode::Mad, 3},
    {"cmp", Opcode::Cmp, 2},          {"sel", Opcode::Sel, 2},
    {"and", Opcode::And, 2},          {"or", Opcode::Or, 2},
    {"xor", Opcode::Xor, 2},          {"not", Opcode::Not, 1},
    {"shl", Opcode::Shl, 2},          {"shr", Opcode::Shr, 2},
    {"asr", Opcode::Asr, 2},          {"rol", Opcode::Rol, 2},
    {"ror", Opcode::Ror, 2},          {"addc", Opcode::Addc, 2},
    {"subb", Opcode::Subb, 2},        {"add3", Opcode::Add3, 3},
    {"mulh", Opcode::Mulh, 2},        {"madw", Opcode::Madw, 3},
    {"avg", Opcode::Avg, 2},          {"div", Opcode::Div, 2},
    {"mod", Opcode::Mod, 2},          {"dp4a", Opcode::Dp4a, 3},
    {"min", Opcode::Min, 2},          {"max", Opcode::Max, 2},
    {"bfn", Opcode::Bfn, 3},          {"bfe", Opcode::Bfe, 3},
    {"bfi", Opcode::Bfi, 4},          {"bfrev", Opcode::Bfrev, 1},
    {"cbit", Opcode::Cbit, 1},        {"lzd", Opcode::Lzd, 1},
    {"fbh", Opcode::Fbh, 1},          {"fbl", Opcode::Fbl, 1},
    {"setp", Opcode::Setp, 1},        {"movs", Opcode::Mov, 1},
    {"addr_add", Opcode::AddrAdd, 2}, {"divm", Opcode::Divm, 2},
    {"inv", Opcode::Inv, 1},          {"sqrt", Opcode::Sqrt, 1},
    {"sqrtm", Opcode::Sqrtm, 1},      {"rsqrt", Opcode::Rsqrt, 1},
    {"exp", Opcode::Exp, 1},          {"log", Opcode::Log, 1},
    {"pow", Opcode::Pow, 2},          {"sin", Opcode::Sin, 1},
    {"cos", Opcode::Cos, 1},          {"lrp", Opcode::Lrp, 3},
    {"frc", Opcode::Frc, 1},          {"rndd", Opcode::Rndd, 1},
    {"rndu", Opcode::Rndu, 1},        {"rnde", Opcode::Rnde, 1},
    {"rndz", Opcode::Rndz, 1}};

bool takesIntegers(Opcode Op) { return Op < Opcode::Divm; }
bool takesFloats(Opcode Op) { return Op < Opcode::Add3 || Op >= Opcode::Divm; }

template <typename Test> bool anyOperand(const Instruction &I, Test Holds) {
  return Holds(I.Dst) || any_of(I.Src, Holds);
}

uint8_t relation(StringRef Name) {
  return StringSwitch<uint8_t>(Name)
      .CaseLower("eq", Equal)
      .CaseLower("ne", Less | Greater | Unordered)
      .CaseLower("lt", Less)
      .CaseLower("le", Less | Equal)
      .CaseLower("gt", Greater)
      .CaseLower("ge", Greater | Equal)
      .Default(0);
}

void decodeSuffixes(Statement &S) {
  Instruction &I = S.I;
  size_t Used = I.Op == Opcode::Cmp || I.Op == Opcode::Bfn;
  if (I.Op == Opcode::Cmp && !(I.Function = relation(S.suffix(0))))
    S.Text.fail("unknown relation '" + S.suffix(0) + "'");
  if (StringRef Table = S.suffix(0);
      I.Op == Opcode::Bfn &&
      !(Table.consume_front("x") && to_integer(Table, I.Function, 16)))
    S.Text.fail("bfn needs a truth table");
  I.Saturate = S.suffix(Used) == "sat";
  if (S.Suffixes.size() > Used + I.Saturate)
    S.Text.fail("unknown suffix '." + S.Suffixes.back() + "'");
}

/// The high halves start at the register after the low halves.
Operand highHalves(Statement &S) {
  Operand High = S.I.Dst;
  unsigned Bytes = S.I.ExecSize * High.Stride * sizeOf(High.Ty);
  unsigned Distance = alignTo(Bytes, S.Text.device().GrfBytes);
  if (High.Kind != Operand::Form::Direct)
    S.Text.fail("madw needs a direct destination");
  S.Text.requireBytes(High, Distance + Bytes);
  High.Offset += Distance;
  return High;
}

void decodeOperands(Statement &S, unsigned Sources) {
  Instruction &I = S.I;
  I.Dst = S.Text.destination(I.ExecSize);
  if (I.Op == Opcode::Addc || I.Op == Opcode::Subb)
    I.SecondDst = S.Text.destination(I.ExecSize);
  if (I.Op == Opcode::Madw)
    I.SecondDst = highHalves(S);
  if (I.Op == Opcode::AddrAdd)
    I.Src.push_back(S.Text.address(I.ExecSize));
  while (I.Src.size() < Sources)
    I.Src.push_back(S.Text.source(I.ExecSize));
}

/// Rewrites the instructions that only copy bits, so that floats keep their
/// denormals and signalling NaNs, and predicates move as one word.
void simplifyCopies(Instruction &I) {
  Operand &First = I.Src.front();
  if (I.Op == Opcode::Mov && First.Kind == Operand::Form::Predicate) {
    First.Kind = Operand::Form::Direct;
    First.Stride = 0;
  }
  if (I.Op == Opcode::Setp && (First.Stride || First.Width != MaxLanes))
    I.Op = Opcode::Mov;
  auto Converts = [&](const Operand &Op) {
    return Op.Ty != I.Dst.Ty || Op.Mod != Modifier::None;
  };
  if ((I.Op != Opcode::Mov && I.Op != Opcode::Sel) || I.Saturate ||
      any_of(I.Src, Converts))
    return;
  I.Dst.Ty = unsignedType(sizeOf(I.Dst.Ty));
  for (Operand &Op : I.Src)
    Op.Ty = I.Dst.Ty;
}

bool isQuadword(const Operand &Op) {
  return Op.Ty == Type::Q || Op.Ty == Type::UQ;
}

/// The finalizer encodes these as written, whether or not the GPU has them.
void checkTypesExist(Statement &S) {
  const Instruction &I = S.I;
  const Device &Gpu = S.Text.device();
  bool IsLowered = (I.Op == Opcode::Mov && I.Executor != Unit::Float) ||
                   I.Op == Opcode::Setp ||
                   (I.Op == Opcode::Mul && none_of(I.Src, isQuadword));
  if (!Gpu.HasInt64 && !IsLowered && anyOperand(I, isQuadword))
    S.Text.fail(Twine(Gpu.Name) + " has no 64-bit integer arithmetic");
  if (!Gpu.HasDouble &&
      anyOperand(I, [](const Operand &Op) { return Op.Ty == Type::DF; }))
    S.Text.fail(Twine(Gpu.Name) + " has no double arithmetic");
}

void chooseUnit(Statement &S) {
  Instruction &I = S.I;
  size_t Floats =
      count_if(I.Src, [](const Operand &Op) { return isFloat(Op.Ty); });
  bool IsFloat = Floats || (isFloat(I.Dst.Ty) && I.Op != Opcode::Cmp);
  if (IsFloat && Floats != I.Src.size() && I.Op != Opcode::Mov)
    S.Text.fail("integer and float operands are mixed");
  if (!(IsFloat ? takesFloats(I.Op) : takesIntegers(I.Op)))
    S.Text.fail(S.Name + " doesn't take operands of this type");

  bool NeedsTrueValue =
      is_contained({Opcode::Cmp, Opcode::Min, Opcode::Max, Opcode::Div,
                    Opcode::Mod, Opcode::Asr, Opcode::Avg},
                   I.Op);
  bool IsWide = I.Saturate || (NeedsTrueValue && any_of(I.Src, isQuadword));
  I.Executor = IsFloat  ? Unit::Float
               : IsWide ? Unit::WideInteger
                        : Unit::Integer;
}

Precision precision(Statement &S, unsigned Index) {
  Precision Result = StringSwitch<Precision>(S.suffix(Index))
                         .CaseLower("u2", {Type::UD, 2})
                         .CaseLower("s2", {Type::D, 2})
                         .CaseLower("u4", {Type::UD, 4})
                         .CaseLower("s4", {Type::D, 4})
                         .CaseLower("u8", {Type::UD, 8})
                         .CaseLower("s8", {Type::D, 8})
                         .CaseLower("bf", {Type::BF, 16})
                         .CaseLower("hf", {Type::HF, 16})
                         .CaseLower("tf32", {Type::F, 32})
                         .Default({});
  if (Result.Bits)
    return Result;
  S.Text.fail("unsupported precision '." + S.suffix(Index) + "'");
  return {Type::D, 8};
}

void decodeMatrix(Statement &S) {
  Instruction &I = S.I;
  MatrixShape Shape;
  Shape.B = precision(S, 0);
  Shape.A = precision(S, 1);
  Shape.Depth = S.numericSuffix(2, {8});
  Shape.Rows = S.numericSuffix(3, {1, 2, 3, 4, 5, 6, 7, 8});
  if (!S.Text.device().HasLsc || I.ExecSize != S.Text.device().nativeLanes())
    S.Text.fail(Twine(S.Text.device().Name) + " has no dpas of this width");
  if ((isFloat(Shape.A.Ty) || isFloat(Shape.B.Ty)) && Shape.A.Ty != Shape.B.Ty)
    S.Text.fail("the factors of dpas differ in type");

  I.Dst = S.Text.raw();
  for (unsigned Index = 0; Index < 3; ++Index)
    I.Src.push_back(S.Text.raw());
  for (const Operand *Sum : {&I.Dst, &I.Src[0]}) {
    S.Text.requireBytes(*Sum, Shape.Rows * I.ExecSize * sizeOf(Sum->Ty));
    if (!Sum->isNull() && isFloat(Sum->Ty) != isFloat(Shape.A.Ty))
      S.Text.fail("integer and float operands are mixed");
  }
  if (I.Src[1].isNull() || I.Src[2].isNull())
    S.Text.fail("dpas needs both factors");
  unsigned Products = Shape.Depth * Shape.productsPerStep();
  S.Text.requireBytes(I.Src[1], I.ExecSize * Products * Shape.B.Bits / 8);
  S.Text.requireBytes(I.Src[2], Shape.Rows * Products * Shape.A.Bits / 8);
  I.Executor = Unit::Matrix;
  S.Details = Shape;
}

} // namespace

bool decodeArithmetic(Statement &S) {
  if (S.Name == "dpas") {
    decodeMatrix(S);
    return true;
  }
  const Mnemonic *Known =
      find_if(Mnemonics, [&](const Mnemonic &M) { return M.Name == S.Name; });
  if (Known == std::end(Mnemonics))
    return false;
  S.I.Op = Known->Op;
  decodeSuffixes(S);
  decodeOperands(S, Known->Sources);
  simplifyCopies(S.I);
  chooseUnit(S);
  checkTypesExist(S);
  return true;
}

} // namespace kernelcc::runner::sim
