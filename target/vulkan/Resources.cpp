#include "target/vulkan/Resources.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;
using spv::Capability;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

/// The entry of \p Cache for \p Key, from \p Make the first time.
template <typename Map, typename Maker>
static auto once(Map &Cache, const typename Map::key_type &Key, Maker Make) {
  auto [Entry, IsNew] = Cache.try_emplace(Key);
  if (IsNew)
    Entry->second = Make();
  return Entry->second;
}

Resources::Resources(SpirvModule &Out, const ModuleLayout &Layout,
                     bool WithNames)
    : Out(Out), Layout(Layout), WithNames(WithNames) {
  if (!Layout.SpecializesGroupSize)
    return;
  SpirvId Type = Out.vectorType(Out.wordType(), 3);
  SpirvId Size =
      Out.addValue(Section::Globals, Op::OpSpecConstantComposite, Type,
                   {groupExtent(0), groupExtent(1), groupExtent(2)});
  Out.decorate(Size, Decoration::BuiltIn, {spv::BuiltIn::WorkgroupSize});
}

SpirvId Resources::specConstant(unsigned SpecId, unsigned Default) {
  return once(SpecConstants, SpecId, [&] {
    SpirvId Id = Out.addValue(Section::Globals, Op::OpSpecConstant,
                              Out.wordType(), {Default});
    Out.decorate(Id, Decoration::SpecId, {SpecId});
    return Id;
  });
}

SpirvVariable Resources::declare(StorageClass Class, SpirvId Type,
                                 ArrayRef<Word> Initializer) {
  Words Operands = {Class};
  append_range(Operands, Initializer);
  return {Out.addValue(Section::Globals, Op::OpVariable,
                       Out.pointerType(Class, Type), Operands),
          Class, Type};
}

void Resources::bind(const SpirvVariable &Variable, unsigned Set,
                     unsigned Binding) {
  Out.decorate(Variable.Id, Decoration::DescriptorSet, {Set});
  Out.decorate(Variable.Id, Decoration::Binding, {Binding});
}

void Resources::name(const SpirvVariable &Variable, const Value &Source) {
  if (WithNames && Source.hasName())
    Out.name(Variable.Id, sourceName(Source));
}

/// A struct whose members start a word apart.
SpirvId Resources::block(ArrayRef<Word> Members) {
  SpirvId Block = Out.addValue(Section::Globals, Op::OpTypeStruct, 0, Members);
  Out.decorate(Block, Decoration::Block);
  for (size_t Member : seq(Members.size()))
    Out.add(Section::Decorations, Op::OpMemberDecorate,
            {Block, Member, Decoration::Offset, 4 * Member});
  return Block;
}

SpirvVariable Resources::buffer(Type *Element, unsigned Set, unsigned Binding,
                                const ObjectUse &Use) {
  SpirvId Block = once(BufferTypes, Element, [&] {
    SpirvId Array = Out.type(Op::OpTypeRuntimeArray, {Out.type(Element)});
    Out.decorate(Array, Decoration::ArrayStride, {elementBytes(Element)});
    return block({Array});
  });
  SpirvVariable Variable = declare(StorageClass::StorageBuffer, Block);
  bind(Variable, Set, Binding);
  if (Use.IsUnchanging)
    Out.decorate(Variable.Id, Decoration::NonWritable);
  else
    Out.decorate(Variable.Id,
                 Use.IsRestricted ? Decoration::Restrict : Decoration::Aliased);
  if (Use.IsCoherent)
    Out.decorate(Variable.Id, Decoration::Coherent);
  return Variable;
}

View Resources::declareView(Argument &Arg, Type *Element) {
  const ArgumentLayout &Place = layoutOf(Arg);
  if (Place.Kind == ArgumentKind::Buffer)
    return {buffer(Element, Layout.ArgumentSet, *Place.Binding, useOf(Arg))};

  SpirvId Length = specConstant(*Place.SpecId, 1);
  auto Apply = [&](Op Operation, unsigned Operand) {
    Length =
        Out.addValue(Section::Globals, Op::OpSpecConstantOp, Out.wordType(),
                     {Operation, Length, Out.number(Operand)});
  };
  if (unsigned Units = elementBytes(Element) / Place.Bytes; Units > 1) {
    Apply(Op::OpIAdd, Units - 1);
    Apply(Op::OpUDiv, Units);
  }
  return {declare(StorageClass::Workgroup,
                  Out.type(Op::OpTypeArray, {Out.type(Element), Length}))};
}

/// A copy of a constant as a private array with an initial value.
View Resources::builtInTable(GlobalVariable &Variable, Type *Element) {
  uint64_t Bytes = elementBytes(Element);
  Words Elements;
  do
    Elements.push_back(Out.constant(ConstantFoldLoadFromConst(
        Variable.getInitializer(), Element, APInt(64, Elements.size() * Bytes),
        Variable.getDataLayout())));
  while (Elements.size() * Bytes < variableBytes(Variable));
  SpirvId Type = Out.type(ArrayType::get(Element, Elements.size()));
  return {declare(StorageClass::Private, Type,
                  {Out.constant(Op::OpConstantComposite, Type, Elements)})};
}

View Resources::declareView(GlobalVariable &Variable, Type *Element) {
  if (Variable.getAddressSpace() == LocalSpace) {
    SpirvVariable Local =
        declare(StorageClass::Workgroup, Out.type(Variable.getValueType()));
    LocalVariables.push_back({Local.Id, variableBytes(Variable)});
    return {Local};
  }
  if (&Variable == Layout.PrintfBuffer)
    return {buffer(Element, *Layout.PrintfSet, 0, useOf(Variable))};
  auto Offset = Layout.DataOffsets.find(&Variable);
  if (Offset == Layout.DataOffsets.end())
    return builtInTable(Variable, Element);
  return {buffer(Element, *Layout.DataSet, 0, useOf(Variable)),
          Offset->second / elementBytes(Element)};
}

View Resources::view(Value &Object, Type *Element) {
  return once(Views, {&Object, Element}, [&] {
    auto *Arg = dyn_cast<Argument>(&Object);
    View New = Arg ? declareView(*Arg, Element)
                   : declareView(cast<GlobalVariable>(Object), Element);
    name(New.Variable, Object);
    return New;
  });
}

SpirvVariable Resources::valueBuffer(Argument &Arg) {
  return once(ValueBuffers, Arg.getParent(), [&] {
    ObjectUse Use;
    Use.IsUnchanging = true;
    return buffer(Type::getInt32Ty(Arg.getContext()), Layout.ArgumentSet,
                  *layoutOf(Arg).Binding, Use);
  });
}

SpirvVariable Resources::pushConstants(Function &Kernel) {
  return once(PushConstants, &Kernel, [&] {
    unsigned Bytes = Layout.Kernels.find(&Kernel)->second.PushBytes;
    return declare(StorageClass::PushConstant,
                   block(Words(Bytes / 4, Out.wordType())));
  });
}

SpirvVariable Resources::builtIn(spv::BuiltIn Which, unsigned Lanes) {
  return once(BuiltIns, Which, [&] {
    SpirvVariable Variable =
        declare(StorageClass::Input, Out.vectorType(Out.wordType(), Lanes));
    Out.decorate(Variable.Id, Decoration::BuiltIn, {Which});
    return Variable;
  });
}

SpirvId Resources::texelLaneType(TexelKind Texels) {
  if (Texels == TexelKind::Float)
    return Out.type(Op::OpTypeFloat, {32});
  return Out.type(Op::OpTypeInt, {32, Texels == TexelKind::Signed});
}

SpirvVariable Resources::image(Argument &Arg, TexelKind Texels) {
  return once(Images, {&Arg, Texels}, [&] {
    ImageShape Shape = *ImageShape::of(Arg.getType());
    if (Shape.IsBuffer)
      Out.require(Shape.IsWritable ? Capability::ImageBuffer
                                   : Capability::SampledBuffer);
    else if (Shape.Dimensions == 1)
      Out.require(Shape.IsWritable ? Capability::Image1D
                                   : Capability::Sampled1D);
    Word Dim =
        Shape.IsBuffer ? spv::Dim::Buffer : spv::Dim(Shape.Dimensions - 1);
    const bool Depth = false, Multisampled = false;
    SpirvVariable Variable =
        declare(StorageClass::UniformConstant,
                Out.type(Op::OpTypeImage,
                         {texelLaneType(Texels), Dim, Depth, Shape.IsArray,
                          Multisampled, Shape.IsWritable ? 2 : 1,
                          spv::ImageFormat::Unknown}));
    bind(Variable, Layout.ArgumentSet, *layoutOf(Arg).Binding);
    if (!Shape.IsReadable)
      Out.decorate(Variable.Id, Decoration::NonReadable);
    else if (Shape.IsWritable)
      Out.decorate(Variable.Id, Decoration::Coherent);
    name(Variable, Arg);
    return Variable;
  });
}

SpirvVariable Resources::sampler(Value &Sampler) {
  auto *Literal = dyn_cast<CallInst>(&Sampler);
  return once(Samplers, Literal ? Literal->getArgOperand(0) : &Sampler, [&] {
    SpirvVariable Variable =
        declare(StorageClass::UniformConstant, Out.type(Op::OpTypeSampler));
    if (Literal)
      bind(Variable, ModuleLayout::SamplerSet,
           find(Layout.Samplers, constantOperand(*Literal, 0)) -
               Layout.Samplers.begin());
    else
      bind(Variable, Layout.ArgumentSet,
           *layoutOf(cast<Argument>(Sampler)).Binding);
    return Variable;
  });
}
