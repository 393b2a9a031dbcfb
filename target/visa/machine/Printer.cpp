#include "target/visa/machine/Printer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::visa {

/// The number keeps it apart from other names and from the syntax's own words.
static std::string identifier(StringRef Hint, unsigned Number) {
  constexpr size_t MaxHintLength = 40;
  std::string Name = Hint.empty() || !isAlpha(Hint.front()) ? "t" : "";
  for (char C : Hint.take_front(MaxHintLength))
    Name += isAlnum(C) ? C : '_';
  return Name + '_' + utostr(Number);
}

static void printQuoted(raw_ostream &OS, StringRef Text) {
  OS << '"';
  for (char C : Text)
    OS << (C == '"' || C == '\\' ? "\\" : "") << (C == '\n' ? ' ' : C);
  OS << '"';
}

Printer::Printer(const Kernel &K)
    : K(K), Declarations(K.Variables.size()), IsTarget(K.Blocks.size()) {
  for (auto [Var, V] : enumerate(K.Variables))
    if (V.InputOffset)
      declare(Var);
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Insts) {
      declare(I.Predicate);
      for (const Operand &O : I.Operands)
        declare(O);
    }
  // A variable's own type has to divide its size, and bytes always do.
  for (VariableId Var : Declared) {
    auto &Types = Declarations[Var].Types;
    if (Types.empty() || K.Variables[Var].Size % bytesOf(Types.front()))
      Types.insert(Types.begin(), DataType::UB);
  }
}

void Printer::declare(VariableId Var) {
  std::string &Name = Declarations[Var].Name;
  if (!Name.empty())
    return;
  const Variable &V = K.Variables[Var];
  Name = V.isPredefined() ? V.Name : identifier(V.Name, Declared.size());
  if (V.isPredefined() && V.Class != Storage::General)
    return;
  if (V.isPredefined())
    Declarations[Var].Types = {DataType::UD};
  Declared.push_back(Var);
}

void Printer::declare(const Operand &O) {
  if (O.Is == Operand::Label)
    IsTarget[O.Index] = true;
  if (!O.hasVariable())
    return;
  declare(O.Var);
  auto &Types = Declarations[O.Var].Types;
  if (O.Is == Operand::Indirect)
    declare(O.Index);
  else if (O.Is != Operand::Named && !is_contained(Types, O.Ty))
    Types.push_back(O.Ty);
}

size_t Printer::countOfCommonestName() const {
  return std::max(count(IsTarget, true),
                  count_if(Declared, [&](VariableId Var) {
                    return K.Variables[Var].Class == Storage::Flag;
                  }));
}

std::string Printer::aliasName(VariableId Var, DataType Ty) const {
  const Declaration &D = Declarations[Var];
  if (Ty == D.Types.front())
    return D.Name;
  return (StringRef(D.Name).ltrim('%') + "_" + nameOf(Ty)).str();
}

std::string Printer::label(unsigned Block) const {
  return identifier(K.Blocks[Block].Name, Block) + "L";
}

void Printer::printDeclaration(raw_ostream &OS, VariableId Var) const {
  const Variable &V = K.Variables[Var];
  const Declaration &D = Declarations[Var];
  if (V.Class != Storage::General) {
    OS << ".decl " << D.Name << " v_type="
       << "GPATS"[static_cast<unsigned>(V.Class)] << " num_elts=" << V.Size
       << '\n';
    return;
  }
  StringRef Alignment = V.AlignBytes >= K.RegisterBytes ? "GRF"
                        : V.AlignBytes > 16             ? "hword"
                        : V.AlignBytes > 8              ? "oword"
                        : V.AlignBytes > 4              ? "qword"
                                                        : "dword";
  for (auto [Index, Ty] : drop_begin(enumerate(D.Types), V.isPredefined())) {
    OS << ".decl " << aliasName(Var, Ty) << " v_type=G type=" << nameOf(Ty)
       << " num_elts=" << V.Size / bytesOf(Ty) << " align=" << Alignment;
    if (Index)
      OS << " alias=<" << D.Name << ", 0>";
    OS << '\n';
  }
}

void Printer::printHeader(raw_ostream &OS) const {
  printQuoted(OS << ".version 4.1\n.kernel ", K.Name);
  OS << "\n\n";
  for (VariableId Var : Declared)
    printDeclaration(OS, Var);
  OS << '\n';
  for (VariableId Var : Declared)
    if (const Variable &V = K.Variables[Var]; V.InputOffset)
      OS << ".input " << Declarations[Var].Name << " offset=" << *V.InputOffset
         << " size=" << V.Size << '\n';
  if (K.SimdWidth == 1)
    OS << "\n.kernel_attr Target=\"cm\"\n";
  else
    OS << "\n.kernel_attr Target=\"3d\"\n.kernel_attr SimdSize=" << K.SimdWidth
       << '\n';
  if (K.PerThreadInputBytes)
    OS << ".kernel_attr PerThreadInputSize=" << K.PerThreadInputBytes << '\n';
  if (K.ScratchBytes)
    OS << ".kernel_attr SpillMemOffset=" << K.ScratchBytes << '\n';
}

void Printer::print(raw_ostream &OS, const Commenter &Comment) const {
  printHeader(OS);
  for (auto [Number, B] : enumerate(K.Blocks)) {
    if (B.IsEntry)
      OS << "\n.function \"" << label(Number) << "\"\n";
    if (hasLabel(Number))
      OS << label(Number) << ":\n";
    for (const Inst &I : B.Insts) {
      if (std::string Text = Comment ? Comment(I) : ""; !Text.empty()) {
        std::replace_if(
            Text.begin(), Text.end(), [](unsigned char C) { return C < ' '; },
            ' ');
        OS << "    // " << Text << '\n';
      }
      print(OS << "    ", I);
      OS << '\n';
    }
  }
}

static void printImmediate(raw_ostream &OS, const Operand &O) {
  // The hardware has no byte immediates.
  if (bytesOf(O.Ty) == 1) {
    bool Signed = isSigned(O.Ty);
    return printImmediate(
        OS, Operand::immediate(Signed ? SignExtend64<8>(O.Bits) : O.Bits,
                               integerType(2, Signed)));
  }
  OS << format_hex(O.Bits, 0) << ':' << nameOf(O.Ty);
}

static void printRegion(raw_ostream &OS, const Operand &O, bool IsResult) {
  unsigned Stride = O.Stride, Width = O.Width, RowStride = O.RowStride;
  if (IsResult)
    OS << '<' << std::max(Stride, 1u) << '>';
  else if (!Width)
    OS << '<' << Stride << ";1,0>";
  else if (O.Is == Operand::Indirect)
    OS << '<' << Width << ',' << Stride << '>';
  else
    OS << '<' << RowStride << ';' << Width << ',' << Stride << '>';
}

void Printer::printOperand(raw_ostream &OS, const Inst &I,
                           unsigned Index) const {
  static constexpr StringLiteral Modifiers[] = {"", "(-)", "(abs)", "(-abs)",
                                                "(~)"};
  const Operand &O = I.Operands[Index];
  bool IsResult = Index < I.results().size();
  // LSC messages take bare names and numbers.
  bool IsLsc = infoOf(I.Op).Mnemonic.starts_with("lsc_");
  unsigned Row = O.Offset / K.RegisterBytes;
  unsigned Column = O.Offset % K.RegisterBytes / bytesOf(O.Ty);
  OS << Modifiers[static_cast<unsigned>(O.Mod)];
  switch (O.Is) {
  case Operand::Null:
    OS << (IsLsc ? "%null" : "%null.0");
    return;
  case Operand::Immediate:
    if (IsLsc)
      OS << format_hex(O.Bits, 0);
    else
      printImmediate(OS, O);
    return;
  case Operand::Region:
    OS << aliasName(O.Var, O.Ty);
    if (!IsLsc || O.Offset)
      OS << '(' << Row << ',' << Column << ')';
    if (!IsLsc)
      printRegion(OS, O, IsResult);
    return;
  case Operand::Raw:
    OS << aliasName(O.Var, O.Ty);
    if (I.Op == Opcode::Dpas && Index == 3)
      OS << '(' << Row << ',' << Column << ')';
    else if (!IsLsc || O.Offset)
      OS << '.' << O.Offset;
    return;
  case Operand::Indirect:
    OS << "r[" << Declarations[O.Index].Name << '(' << O.Offset << "),"
       << O.Bits << ']';
    printRegion(OS, O, IsResult);
    OS << ':' << nameOf(O.Ty);
    return;
  case Operand::AddressOf:
    OS << '&' << Declarations[O.Var].Name;
    if (O.Offset)
      OS << '[' << O.Offset << ']';
    return;
  case Operand::Named:
    OS << Declarations[O.Var].Name;
    if (IsResult && K.Variables[O.Var].Class != Storage::Flag)
      OS << (I.Op == Opcode::AddrAdd ? "(0)<1>" : "(0)");
    return;
  case Operand::Label:
    OS << label(O.Index);
    return;
  case Operand::Symbol:
    return printQuoted(OS, K.Symbols[O.Index]);
  }
}

/// The surface is null, a binding-table index or the scratch surface's offset.
void Printer::printLscAddress(raw_ostream &OS, const Inst &I) const {
  Operand::Form Surface = I.Operands[2].Is;
  if (Surface == Operand::Null) {
    OS << "flat";
  } else {
    printOperand(OS << (Surface == Operand::Immediate ? "bti(" : "ss("), I, 2);
    OS << ')';
  }
  printOperand(OS << '[', I, 1);
  OS << "]:a" << 8 * bytesOf(I.Operands[1].Ty);
}

void Printer::print(raw_ostream &OS, const Inst &I) const {
  if (I.Predicate.Is != Operand::Null)
    OS << (I.Predicate.Mod == Modifier::Not ? "(!" : "(")
       << Declarations[I.Predicate.Var].Name << ") ";
  const OpcodeInfo &Info = infoOf(I.Op);
  OS << Info.Mnemonic << I.Suffix << (I.Saturate ? ".sat" : "")
     << (Info.Syntax.empty() ? "" : " ");
  unsigned Unprinted = 0;
  for (StringRef Rest = Info.Syntax; !Rest.empty(); Rest = Rest.drop_front()) {
    if (!Rest.consume_front("%")) {
      OS << Rest.front();
    } else if (Rest.front() == 'E') {
      OS << "(M" << I.Lanes.First / 4 + 1 << (I.Lanes.NoMask ? "_NM, " : ", ")
         << I.Lanes.Count << ')';
    } else if (Rest.front() == 'S') {
      OS << I.Shape;
    } else if (Rest.front() == 'M') {
      printLscAddress(OS, I);
    } else if (Rest.front() == '*') {
      for (ListSeparator Space(" "); Unprinted < I.Operands.size();)
        printOperand(OS << Space, I, Unprinted++);
    } else {
      unsigned Index = Rest.front() - '0';
      printOperand(OS, I, Index);
      Unprinted = std::max(Unprinted, Index + 1);
    }
  }
}

} // namespace kernelcc::visa
