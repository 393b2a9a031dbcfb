#include "runner/SpirvModule.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using spv::Op;

namespace kernelcc::runner {

constexpr size_t HeaderWords = 5;

StringRef SpirvInstruction::text(size_t Index) const {
  ArrayRef<uint32_t> Rest = Words.drop_front(std::min(Index + 1, Words.size()));
  StringRef Text(reinterpret_cast<const char *>(Rest.data()), 4 * Rest.size());
  return Text.substr(0, Text.find('\0'));
}

bool SpirvModule::hasMagic(StringRef Contents) {
  return Contents.size() >= 4 &&
         support::endian::read32le(Contents.data()) == spv::MagicNumber;
}

Expected<SpirvModule> SpirvModule::parse(StringRef Contents) {
  auto CutShort = [] { return failure("the SPIR-V is damaged or cut short"); };
  if (Contents.size() % 4 || Contents.size() <= 4 * HeaderWords)
    return CutShort();
  SpirvModule M;
  M.Words.resize(Contents.size() / 4);
  std::memcpy(M.Words.data(), Contents.data(), Contents.size());
  bool InFunction = false;
  for (ArrayRef Rest = M.words().drop_front(HeaderWords); !Rest.empty();) {
    size_t Count = Rest.front() >> spv::WordCountShift;
    if (!Count || Count > Rest.size())
      return CutShort();
    SpirvInstruction I = M.Instructions.emplace_back(Rest.take_front(Count));
    Rest = Rest.drop_front(Count);
    if (I.opcode() == Op::OpFunction || I.opcode() == Op::OpFunctionEnd)
      InFunction = I.opcode() == Op::OpFunction;
    else if (!InFunction)
      M.index(I);
  }
  if (InFunction || (!M.instructions(Op::OpEntryPoint).empty() &&
                     M.instructions(Op::OpFunction).empty()))
    return CutShort();
  return M;
}

void SpirvModule::index(SpirvInstruction I) {
  switch (I.opcode()) {
  case Op::OpName:
    Names.emplace(I[0], I.text(1));
    break;
  case Op::OpDecorate:
    Decorations.emplace(I[0], I);
    break;
  case Op::OpExecutionMode:
  case Op::OpExecutionModeId:
    if (spv::ExecutionMode(I[1]) == spv::ExecutionMode::LocalSize ||
        spv::ExecutionMode(I[1]) == spv::ExecutionMode::LocalSizeId)
      LocalSizes.emplace(I[0], I);
    break;
  case Op::OpConstant:
  case Op::OpVariable:
    Definitions.emplace(I[1], I);
    break;
  default:
    if (I.opcode() == Op::OpString || I.opcode() == Op::OpExtInstImport ||
        (I.opcode() >= Op::OpTypeVoid && I.opcode() <= Op::OpTypePipe))
      Definitions.emplace(I[0], I);
  }
}

bool SpirvModule::declares(spv::Capability Capability) const {
  return any_of(instructions(Op::OpCapability), [&](SpirvInstruction I) {
    return spv::Capability(I[0]) == Capability;
  });
}

SpirvInstruction SpirvModule::definition(uint32_t Id) const {
  static constexpr uint32_t Nop[] = {1 << spv::WordCountShift};
  auto Found = Definitions.find(Id);
  return Found == Definitions.end() ? SpirvInstruction(Nop) : Found->second;
}

StringRef SpirvModule::name(uint32_t Id) const {
  auto Found = Names.find(Id);
  return Found == Names.end() ? "" : Found->second;
}

SmallVector<uint32_t, 2> SpirvModule::decorations(uint32_t Id,
                                                  spv::Decoration Kind) const {
  SmallVector<uint32_t, 2> Operands;
  for (SpirvInstruction I :
       make_second_range(make_range(Decorations.equal_range(Id))))
    if (spv::Decoration(I[1]) == Kind)
      Operands.push_back(I[2]);
  return Operands;
}

bool SpirvModule::hasDecoration(spv::Decoration Kind, uint32_t Operand) const {
  return any_of(make_second_range(Decorations), [&](SpirvInstruction I) {
    return spv::Decoration(I[1]) == Kind && I[2] == Operand;
  });
}

std::optional<NumberType> SpirvModule::numberType(uint32_t Type) const {
  SpirvInstruction I = definition(Type);
  unsigned Lanes = 1;
  if (I.opcode() == Op::OpTypeVector) {
    Lanes = I[2];
    I = definition(I[1]);
  }
  if (I.opcode() == Op::OpTypeFloat)
    return NumberType{NumberKind::Float, I[1] / 8, Lanes};
  if (I.opcode() == Op::OpTypeInt)
    return NumberType{NumberKind::Signed, I[1] / 8, Lanes};
  return std::nullopt;
}

std::optional<ImageShape> SpirvModule::imageShape(uint32_t Type) const {
  SpirvInstruction I = definition(Type);
  if (I.opcode() != Op::OpTypeImage)
    return std::nullopt;
  bool Arrayed = I[4];
  switch (spv::Dim(I[2])) {
  case spv::Dim::Dim1D:
    return Arrayed ? ImageShape::Image1DArray : ImageShape::Image1D;
  case spv::Dim::Dim2D:
    return Arrayed ? ImageShape::Image2DArray : ImageShape::Image2D;
  case spv::Dim::Dim3D:
    return ImageShape::Image3D;
  case spv::Dim::Buffer:
    return ImageShape::Image1DBuffer;
  default:
    return std::nullopt;
  }
}

std::optional<Range> SpirvModule::localSize(uint32_t Function) const {
  auto Found = LocalSizes.find(Function);
  if (Found == LocalSizes.end())
    return std::nullopt;
  SpirvInstruction Mode = Found->second;
  Range Size = {Mode[2], Mode[3], Mode[4]};
  if (Mode.opcode() == Op::OpExecutionModeId)
    for (uint64_t &Id : Size)
      Id = constant(Id); // 0 for a specialization constant.
  return volume(Size) ? std::optional(Size) : std::nullopt;
}

std::vector<uint32_t> SpirvModule::withoutNonSemantic() const {
  auto IsNonSemantic = [&](SpirvInstruction I) {
    if (I.opcode() == Op::OpExtension)
      return I.text(0) == "SPV_KHR_non_semantic_info";
    if (I.opcode() == Op::OpExtInst)
      I = definition(I[2]);
    return I.opcode() == Op::OpExtInstImport &&
           I.text(1).starts_with("NonSemantic.");
  };
  std::vector<uint32_t> Kept(Words.begin(), Words.begin() + HeaderWords);
  for (SpirvInstruction I : Instructions)
    if (!IsNonSemantic(I))
      append_range(Kept, I.words());
  return Kept;
}

} // namespace kernelcc::runner
