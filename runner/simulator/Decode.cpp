#include "runner/simulator/Decode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::sim {

unsigned Statement::numericSuffix(unsigned Index, ArrayRef<unsigned> Allowed) {
  unsigned Value;
  if (to_integer(suffix(Index), Value, 10) && is_contained(Allowed, Value))
    return Value;
  Text.fail("unsupported size '." + suffix(Index) + "'");
  return Allowed.front();
}

uint8_t Statement::channelMask(StringRef Letters, StringRef Alphabet) {
  uint8_t Mask = 0;
  StringRef Left = Letters;
  for (unsigned Channel = 0; Channel < 4; ++Channel)
    Mask |= Left.consume_front_insensitive(Alphabet.substr(Channel, 1))
            << Channel;
  if (!Mask || !Left.empty())
    Text.fail("unsupported channels '" + Letters + "'");
  return Mask;
}

unsigned Statement::componentBytes(unsigned LaneBytes) const {
  const Device &Gpu = Text.device();
  unsigned Lanes = std::max<unsigned>(I.ExecSize, Gpu.nativeLanes());
  return alignTo(Lanes * LaneBytes, Gpu.GrfBytes);
}

namespace {

class KernelDecoder {
public:
  KernelDecoder(const ZebinKernel &Kernel, const Device &Gpu, Program &P)
      : Kernel(Kernel), P(P), Text(P, Gpu) {}

  Error decode();

private:
  void line();
  void directive(StringRef Name);
  void attribute();
  void instruction();
  void predicate(Instruction &I);
  void executionSize(Instruction &I);
  void checkPredicateSizes(const Instruction &I);
  bool decodeControl(Statement &S);
  bool decodeSymbolAddress(Statement &S);
  void append(Instruction I, std::optional<Detail> Details);
  void appendStop(const std::string &Why);
  Error resolveLabels();

  struct LabelUse {
    StringRef Label;
    uint32_t User;
  };

  const ZebinKernel &Kernel;
  Program &P;
  OperandParser Text;
  Origin Here = {"", 0, "", 0};
  StringMap<uint32_t> Labels;
  std::vector<LabelUse> LabelUses;
};

void KernelDecoder::append(Instruction I, std::optional<Detail> Details) {
  if (Details) {
    I.Detail = P.Details.size();
    P.Details.push_back(std::move(*Details));
  }
  P.Instructions.push_back(std::move(I));
  P.Origins.push_back(Here);
}

void KernelDecoder::appendStop(const std::string &Why) {
  Instruction I;
  I.Executor = Unit::Invalid;
  append(I, Why);
}

void KernelDecoder::attribute() {
  uint32_t *Value = StringSwitch<uint32_t *>(Text.word())
                        .Case("SimdSize", &P.SimdSize)
                        .Case("PerThreadInputSize", &P.PerThreadInputSize)
                        .Case("SpillMemOffset", &P.SpillMemOffset)
                        .Default(nullptr);
  if (Value && Text.accept("="))
    *Value = Text.number(UINT32_MAX);
}

void KernelDecoder::directive(StringRef Name) {
  if (Name == "decl")
    Text.declaration();
  else if (Name == "input" || Name.starts_with("implicit"))
    Text.input();
  else if (Name == "kernel_attr")
    attribute();
  else if (Name == "file" || Name == "FILE")
    Here.SourceFile = Text.name();
  else if (Name == "loc" || Name == "LOC")
    Here.SourceLine = Text.number(UINT32_MAX);
  else if (Name == "function" && !P.Instructions.empty())
    appendStop("ran into the next function without a ret");
  else if (!is_contained({"function", "version", "kernel", "funcdecl"}, Name))
    Text.fail("unknown directive '." + Name + "'");
}

void KernelDecoder::predicate(Instruction &I) {
  if (!Text.accept("("))
    return;
  I.InvertPredicate = Text.accept("!");
  I.Predicate = Text.predicate();
  if (Text.accept(".any"))
    I.PredicateCombine = Instruction::Combine::Any;
  else if (Text.accept(".all"))
    I.PredicateCombine = Instruction::Combine::All;
  Text.expect(")");
}

void KernelDecoder::executionSize(Instruction &I) {
  if (!Text.accept("("))
    return;
  unsigned Offset = 0;
  if (Text.accept("M")) {
    Offset = 4 * (Text.number(8) - 1);
    I.NoMask = Text.accept("_NM");
    Text.expect(",");
  }
  unsigned Size = Text.number(MaxLanes);
  Text.expect(")");
  if (!isPowerOf2_32(Size) || Offset >= MaxLanes || Offset + Size > MaxLanes ||
      (Offset % Size && !I.NoMask))
    return Text.fail("illegal execution size or mask offset");
  I.ExecSize = Size;
  I.MaskOffset = Offset;
  I.IssueSlots = divideCeil(Size, Text.device().nativeLanes());
}

void KernelDecoder::checkPredicateSizes(const Instruction &I) {
  auto Check = [&](const Operand &Op) {
    if (Op.Kind == Operand::Form::Predicate &&
        I.MaskOffset + I.ExecSize > Op.Size)
      Text.fail("a predicate has too few bits");
  };
  Check(I.Predicate);
  Check(I.Dst);
  for_each(I.Src, Check);
}

bool KernelDecoder::decodeControl(Statement &S) {
  Opcode Op =
      StringSwitch<Opcode>(S.Name)
          .Case("goto", Opcode::Goto)
          .Case("jmp", Opcode::Jmp)
          .Case("switchjmp", Opcode::SwitchJmp)
          .Case("call", Opcode::Call)
          .Case("ret", Opcode::Ret)
          .Case("barrier", Opcode::Barrier)
          .Cases("fence_global", "fence_local", "lsc_fence", Opcode::Fence)
          .Default(Opcode::None);
  S.I.Op = Op;
  auto UseLabel = [&](StringRef Label) {
    LabelUses.push_back({Label, uint32_t(P.Instructions.size())});
    S.Details = Targets();
  };
  if (Op == Opcode::Goto || Op == Opcode::Jmp || Op == Opcode::Call)
    UseLabel(Text.name());
  if (Op == Opcode::SwitchJmp) {
    S.I.Src = {Text.source(1)};
    Text.expect("(");
    do
      UseLabel(Text.word());
    while (Text.accept(","));
    Text.expect(")");
  }
  return Op != Opcode::None;
}

bool KernelDecoder::decodeSymbolAddress(Statement &S) {
  if (S.Name != "faddr")
    return false;
  StringRef Name = Text.name();
  if (!Kernel.Symbols.contains(Name))
    Text.fail("the machine code has no relocations for the address of '" +
              Name + "'");
  S.I.Executor = Unit::Integer;
  S.I.Op = Opcode::Mov;
  S.I.NoMask = true;
  S.I.Src = {Text.constant(Type::UQ, Kernel.Symbols.lookup(Name))};
  S.I.Dst = Text.destination(1);
  return true;
}

void KernelDecoder::instruction() {
  Instruction I;
  predicate(I);
  StringRef Name = Text.word();
  if (Name == "FILE" || Name == "LOC")
    return directive(Name);
  if (Name == "lifetime" || Name == "fence_sw")
    return;
  SmallVector<StringRef, 4> Suffixes;
  while (Text.accept("."))
    Suffixes.push_back(Text.word());
  executionSize(I);

  Statement S{Text, I, Name, Suffixes, std::nullopt};
  if (!decodeArithmetic(S) && !decodeControl(S) && !decodeLscMessage(S) &&
      !decodeLegacyMessage(S) && !decodeImageMessage(S) &&
      !decodeSymbolAddress(S))
    Text.fail("unknown instruction '" + Name + "'");
  Text.expectEnd();
  checkPredicateSizes(I);
  if (!Text.failed())
    return append(std::move(I), std::move(S.Details));
  appendStop(Text.problem());
  Text.startLine("");
}

void KernelDecoder::line() {
  if (Text.accept("."))
    return directive(Text.word());
  StringRef Label = Scanner(Text.rest()).token();
  if (Label.consume_back(":")) {
    Text.token();
    if (!Labels.try_emplace(Label, P.Instructions.size()).second)
      Text.fail("label '" + Label + "' is defined twice");
  }
  if (Text.peek())
    instruction();
}

Error KernelDecoder::resolveLabels() {
  for (auto [Label, User] : LabelUses) {
    auto Found = Labels.find(Label);
    if (Found == Labels.end())
      return failure("vISA line {0}: unknown label '{1}'", P.Origins[User].Line,
                     Label);
    if (auto *List =
            std::get_if<Targets>(&P.Details[P.Instructions[User].Detail]))
      List->push_back(Found->second);
  }
  return Error::success();
}

Error KernelDecoder::decode() {
  for (StringRef Line : split(Kernel.Visa, '\n')) {
    Here.Text = Line.split("//").first.trim();
    ++Here.Line;
    Text.startLine(Line);
    line();
    if (Text.failed())
      return failure("vISA line {0}: {1}", Here.Line, Text.problem());
  }
  appendStop("ran past the end of the kernel without a ret");
  return resolveLabels();
}

} // namespace

Expected<Program> decodeKernel(const ZebinKernel &Kernel, const Device &Gpu) {
  if (Kernel.Visa.empty())
    return failure("the zebin carries no vISA for it; with ocloc, add "
                   "-internal_options -cl-intel-emit-zebin-visa-sections");
  Program P;
  if (Error E = KernelDecoder(Kernel, Gpu, P).decode())
    return E;
  return P;
}

} // namespace kernelcc::runner::sim
