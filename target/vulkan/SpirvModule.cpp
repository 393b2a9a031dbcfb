#include "target/vulkan/SpirvModule.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace kernelcc;
using spv::Capability;
using spv::Op;

/// Universal limits, from the specification.
static constexpr uint32_t MaxInstructionWords = 0xffff, MaxBound = 0x3fffff;

void kernelcc::appendText(Words &Operands, StringRef Text) {
  size_t First = Operands.size();
  Operands.append(Text.size() / 4 + 1, 0);
  for (auto [Index, Byte] : enumerate(Text.bytes()))
    Operands[First + Index / 4].Bits |= uint32_t(Byte) << (Index % 4 * 8);
}

void kernelcc::appendLiteral(Words &Operands, const APInt &Bits) {
  Operands.push_back(Lo_32(Bits.getZExtValue()));
  if (Bits.getBitWidth() > 32)
    Operands.push_back(Hi_32(Bits.getZExtValue()));
}

static Words withText(Words Operands, StringRef Text) {
  appendText(Operands, Text);
  return Operands;
}

SpirvModule::SpirvModule(uint32_t Version) : Version(Version) {
  require(Capability::Shader);
  add(Section::MemoryModel, Op::OpMemoryModel,
      {spv::AddressingModel::Logical, spv::MemoryModel::GLSL450});
}

void SpirvModule::add(Section Where, Op Op, ArrayRef<Word> Operands) {
  std::vector<uint32_t> &Out = Sections[size_t(Where)];
  size_t Length = Operands.size() + 1;
  HasLongInstruction |= Length > MaxInstructionWords;
  Out.push_back(Length << spv::WordCountShift | Word(Op).Bits);
  for (Word Operand : Operands)
    Out.push_back(Operand.Bits);
}

SpirvId SpirvModule::addValue(Section Where, Op Op, SpirvId Type,
                              ArrayRef<Word> Operands) {
  SpirvId Result = newId();
  Words All = {Type, Result};
  append_range(All, Operands);
  add(Where, Op, ArrayRef(All).drop_front(Type == 0));
  return Result;
}

void SpirvModule::decorate(SpirvId Target, spv::Decoration Decoration,
                           ArrayRef<Word> Operands) {
  Words All = {Target, Decoration};
  append_range(All, Operands);
  add(Section::Decorations, Op::OpDecorate, All);
}

void SpirvModule::name(SpirvId Target, StringRef Name) {
  add(Section::Names, Op::OpName, withText({Target}, Name));
}

void SpirvModule::require(Capability Capability) {
  if (Capabilities.insert(Capability).second)
    add(Section::Capabilities, Op::OpCapability, {Capability});
}

void SpirvModule::requireExtension(StringRef Name) {
  if (Extensions.insert(Name).second)
    add(Section::Extensions, Op::OpExtension, withText({}, Name));
}

SpirvId SpirvModule::import(StringRef InstructionSet) {
  SpirvId &Id = Imports[InstructionSet];
  if (!Id)
    Id = addValue(Section::Imports, Op::OpExtInstImport, 0,
                  withText({}, InstructionSet));
  return Id;
}

SpirvId SpirvModule::string(StringRef Text) {
  SpirvId &Id = Strings[Text];
  if (!Id)
    Id = addValue(Section::Strings, Op::OpString, 0, withText({}, Text));
  return Id;
}

SpirvId SpirvModule::declare(Op Op, SpirvId Type, ArrayRef<Word> Operands) {
  SmallVector<uint32_t, 8> Key = {Word(Op).Bits, Type};
  for (Word Operand : Operands)
    Key.push_back(Operand.Bits);
  if (SpirvId Known = Declared.lookup(Key))
    return Known;
  return Declared[ArrayRef(Key).copy(Keys)] =
             addValue(Section::Globals, Op, Type, Operands);
}

SpirvId SpirvModule::type(Op Op, ArrayRef<Word> Operands) {
  return declare(Op, 0, Operands);
}

SpirvId SpirvModule::constant(Op Op, SpirvId Type, ArrayRef<Word> Operands) {
  return declare(Op, Type, Operands);
}

SpirvId SpirvModule::vectorType(SpirvId Lane, unsigned Lanes) {
  return Lanes == 1 ? Lane : type(Op::OpTypeVector, {Lane, Lanes});
}

SpirvId SpirvModule::type(Type *Ty) {
  if (SpirvId Known = Types.lookup(Ty))
    return Known;
  SpirvId New = translate(Ty);
  return Types[Ty] = New;
}

SpirvId SpirvModule::translate(Type *Ty) {
  if (Ty->isVoidTy())
    return type(Op::OpTypeVoid);
  if (Ty->isIntegerTy(1))
    return type(Op::OpTypeBool);
  unsigned Bits = Ty->getScalarSizeInBits();
  if (Ty->isIntegerTy()) {
    if (Bits != 32)
      require(Bits == 8    ? Capability::Int8
              : Bits == 16 ? Capability::Int16
                           : Capability::Int64);
    return type(Op::OpTypeInt, {Bits, 0});
  }
  if (Ty->isFloatingPointTy()) {
    if (Bits != 32)
      require(Bits == 16 ? Capability::Float16 : Capability::Float64);
    return type(Op::OpTypeFloat, {Bits});
  }
  if (isa<StructType, FunctionType>(Ty)) {
    Words Members;
    for (Type *Member : Ty->subtypes())
      Members.push_back(type(Member));
    return type(Ty->isStructTy() ? Op::OpTypeStruct : Op::OpTypeFunction,
                Members);
  }
  SpirvId Element = type(Ty->getContainedType(0));
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Count =
      Vector ? Vector->getNumElements() : Ty->getArrayNumElements();
  if (Vector && Count >= 2 && Count <= 4)
    return vectorType(Element, Count);
  return type(Op::OpTypeArray, {Element, number(std::max(Count, 1u))});
}

SpirvId SpirvModule::constant(Constant *C) {
  Type *Ty = C->getType();
  SpirvId Type = type(Ty);
  if (isa<UndefValue, ConstantAggregateZero>(C))
    return constant(Op::OpConstantNull, Type);
  if (Ty->isIntegerTy(1))
    return constant(C->isOneValue() ? Op::OpConstantTrue : Op::OpConstantFalse,
                    Type);
  Words Operands;
  if (auto *Integer = dyn_cast<ConstantInt>(C))
    appendLiteral(Operands, Integer->getValue());
  else if (auto *Float = dyn_cast<ConstantFP>(C))
    appendLiteral(Operands, Float->getValue().bitcastToAPInt());
  if (!Operands.empty())
    return constant(Op::OpConstant, Type, Operands);
  while (Constant *Member = C->getAggregateElement(Operands.size()))
    Operands.push_back(constant(Member));
  return constant(Op::OpConstantComposite, Type, Operands);
}

Expected<std::string> SpirvModule::finish() const {
  if (Bound > MaxBound || HasLongInstruction)
    return createStringError("the program is too large for a SPIR-V module");
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  support::endian::Writer Out(OS, endianness::little);
  const uint32_t Generator = 0, Schema = 0;
  Out.write<uint32_t>({spv::MagicNumber, Version, Generator, Bound, Schema});
  for (ArrayRef<uint32_t> Part : Sections)
    Out.write(Part);
  return Bytes;
}
