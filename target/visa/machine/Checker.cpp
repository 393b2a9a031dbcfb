#include "target/visa/machine/Checker.h"
#include "target/visa/machine/Printer.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::visa {
namespace {

/// Each method returns what is wrong, or nothing.
using Fault = StringRef;

class Checker {
public:
  Checker(const Kernel &K, const TargetDescription &T) : K(K), T(T) {}

  Fault checkKernel() const;
  Fault checkInst(const Inst &I);
  void noteWrites();

private:
  Fault checkInputs() const;
  Fault checkLanes(const Inst &I) const;
  Fault checkAvailable(const Inst &I) const;
  Fault checkTypes(const Inst &I) const;
  Fault checkOperand(const Inst &I, const Operand &O) const;
  Fault checkWritten(const Inst &I, const Operand &O) const;

  const Kernel &K;
  const TargetDescription &T;
  /// For each variable, whether anything writes each byte or element.
  std::vector<BitVector> Written;
};

} // namespace

Fault Checker::checkInputs() const {
  constexpr unsigned MaxInputs = 256;
  unsigned Count = 0, End = K.RegisterBytes;
  for (const Variable &V : K.Variables) {
    if (!V.InputOffset)
      continue;
    if (*V.InputOffset < End)
      return "inputs overlap or are out of order";
    End = *V.InputOffset + V.Size;
    ++Count;
  }
  if (Count > MaxInputs || End > K.Registers * K.RegisterBytes)
    return "it has more than 256 inputs, or they don't fit in registers";
  if (T.Visa.LoadsPayload && !K.PerThreadInputBytes)
    return "the size of its per-thread inputs is missing";
  return {};
}

Fault Checker::checkKernel() const {
  if (!is_contained(T.Hardware.RegisterModes, K.Registers))
    return "the target has no such register mode";
  if (K.SimdWidth != 1 && !is_contained(T.Hardware.SimdWidths, K.SimdWidth))
    return "the target has no such SIMD width";
  const Inst *Last = nullptr;
  auto Returns = [&] { return Last && Last->Op == Opcode::Ret; };
  for (const Block &B : K.Blocks) {
    if (B.IsEntry && &B != &K.Blocks.front() && !Returns())
      return "a routine doesn't end in ret";
    if (!B.Insts.empty())
      Last = &B.Insts.back();
  }
  return Returns() ? checkInputs() : "a routine doesn't end in ret";
}

static bool isImageMessage(Opcode Op) {
  return Op >= Opcode::SampleLz && Op <= Opcode::Scatter4Typed;
}

Fault Checker::checkLanes(const Inst &I) const {
  Channels Lanes = I.Lanes;
  if (!isPowerOf2_32(Lanes.Count) || Lanes.First + Lanes.Count > 32)
    return "there is no such execution size";
  if (Lanes.First % std::max(Lanes.Count, 4u))
    return "the mask offset is misaligned";
  if (!Lanes.NoMask && Lanes.First + Lanes.Count > K.SimdWidth)
    return "the execution size is above the kernel's SIMD width";
  bool IsMessage =
      I.Op >= Opcode::GatherScaled && I.Op <= Opcode::Scatter4Typed;
  bool IsNarrow = I.Op == Opcode::SvmAtomic || I.Op == Opcode::Gather4Typed ||
                  I.Op == Opcode::Scatter4Typed;
  if (IsMessage && Lanes.Count > (IsNarrow ? 8 : T.Visa.MessageLanes))
    return "the message has too many lanes";
  return {};
}

Fault Checker::checkAvailable(const Inst &I) const {
  const OpcodeInfo &Info = infoOf(I.Op);
  if (Info.Is == OpcodeInfo::Pseudo ||
      (!Info.Needs.empty() && Info.Needs != T.Visa.Messages &&
       !T.Visa.has(Info.Needs)) ||
      (I.Op == Opcode::Dpas && I.Lanes.Count != T.Visa.DpasLanes) ||
      (isImageMessage(I.Op) && !T.has("__opencl_c_images")))
    return "the target has no such instruction";
  return {};
}

Fault Checker::checkTypes(const Inst &I) const {
  if (infoOf(I.Op).Is != OpcodeInfo::Alu || I.Op == Opcode::AddrAdd)
    return {};
  auto IsLong = [](const Operand &O) {
    return O.Ty == DataType::Q || O.Ty == DataType::UQ;
  };
  auto IsFloat = [](const Operand &O) { return isFloat(O.Ty); };
  if (!T.has("cl_khr_fp64") &&
      any_of(I.Operands, [](const Operand &O) { return O.Ty == DataType::DF; }))
    return "the target has no double arithmetic";
  if (I.Op == Opcode::Mad && none_of(I.Operands, IsFloat) &&
      !T.Visa.has("integer-mad"))
    return "the target has no such instruction";
  if (any_of(I.sources(), IsFloat) && !all_of(I.sources(), IsFloat))
    return "integer and float sources are mixed";
  // The finalizer can copy them in halves.
  if (none_of(I.Operands, IsLong) ||
      (I.Op == Opcode::Mov && all_of(I.Operands, IsLong) &&
       I.Operands[1].Mod == Modifier::None))
    return {};
  if (I.Op == Opcode::Mul && any_of(I.sources(), IsLong))
    return "no target multiplies 64-bit integers";
  bool IsPartial = is_contained(
      {Opcode::Mov, Opcode::Add, Opcode::Shl, Opcode::Shr, Opcode::Asr}, I.Op);
  if (IsPartial ? !T.Visa.hasInt64() : !T.Visa.hasFullInt64())
    return "the target has no such operation on 64-bit integers";
  return {};
}

Fault Checker::checkOperand(const Inst &I, const Operand &O) const {
  if (!O.hasVariable())
    return {};
  const Variable &V = K.Variables[O.Var];
  if (V.Class == Storage::Flag && I.Op != Opcode::Mov &&
      I.Lanes.First + I.Lanes.Count > V.Size)
    return "the predicate is too short";
  if (O.Is == Operand::Region) {
    if (O.Offset % bytesOf(O.Ty))
      return "the region is misaligned";
    bool IsResult = &O < I.results().end();
    if ((O.Stride && !isPowerOf2_32(O.Stride)) ||
        O.Stride > (IsResult || O.Width ? 4 : 32) ||
        (IsResult && !O.Stride && I.Lanes.Count > 1))
      return "there is no such stride";
    if (K.extent(I, O).End > V.Size)
      return "the region ends past its variable";
  }
  // This can crash the finalizer.
  if (O.Is == Operand::Indirect && O.Width && bytesOf(O.Ty) == 8)
    return "64-bit elements can't have an address each";
  if (O.Is == Operand::Raw) {
    if (O.Offset % K.RegisterBytes || V.AlignBytes < K.RegisterBytes)
      return "the message's operand doesn't start a register";
    if (K.extent(I, O).End > V.Size)
      return "the message overruns its variable";
  }
  return {};
}

void Checker::noteWrites() {
  for (const Variable &V : K.Variables)
    Written.emplace_back(V.Size, V.InputOffset || V.isPredefined());
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Insts)
      for (const Operand &O : I.results())
        if (O.hasVariable()) {
          ByteRange Bytes = K.extent(I, O);
          unsigned End = std::min(Bytes.End, K.Variables[O.Var].Size);
          Written[O.Var].set(std::min(Bytes.Begin, End), End);
        }
}

Fault Checker::checkWritten(const Inst &I, const Operand &O) const {
  if (!O.hasVariable() || O.Is == Operand::AddressOf)
    return {};
  ByteRange Bytes = K.extent(I, O);
  if (Written[O.Var].find_first_in(Bytes.Begin, Bytes.End) < 0 ||
      (O.Is == Operand::Indirect && Written[O.Index].none()))
    return "it reads what nothing writes";
  return {};
}

Fault Checker::checkInst(const Inst &I) {
  SmallVector<Fault, 16> Faults = {checkLanes(I), checkAvailable(I),
                                   checkTypes(I), checkOperand(I, I.Predicate)};
  for (const Operand &O : I.Operands)
    Faults.push_back(checkOperand(I, O));
  for (Fault F : Faults)
    if (!F.empty())
      return F;
  for (const Operand &O : I.sources())
    if (Fault F = checkWritten(I, O); !F.empty())
      return F;
  return checkWritten(I, I.Predicate);
}

Error check(const Kernel &K, const TargetDescription &T) {
  auto Fail = [&](const Twine &What) {
    return createStringError("the vISA of kernel '" + K.Name +
                             "' is not valid for " + T.Name + ": " + What);
  };
  Checker C(K, T);
  if (Fault F = C.checkKernel(); !F.empty())
    return Fail(F);
  if (Printer(K).countOfCommonestName() > UINT16_MAX)
    return Fail("it has more than 65535 branches or comparisons");
  C.noteWrites();
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Insts)
      if (Fault F = C.checkInst(I); !F.empty()) {
        std::string Text;
        raw_string_ostream OS(Text);
        Printer(K).print(OS, I);
        return Fail(F + ": " + Text);
      }
  return Error::success();
}

} // namespace kernelcc::visa
