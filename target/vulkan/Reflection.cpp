#include "target/vulkan/Reflection.h"
#include "passes/Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <spirv/unified1/NonSemanticClspvReflection.h>

using namespace llvm;
using namespace kernelcc;

#define CLSPV(Name) NonSemanticClspvReflection##Name

static constexpr StringLiteral ClspvSet = "NonSemantic.ClspvReflection.5";
static constexpr StringLiteral OwnSet = "NonSemantic.Kernelcc.1";
enum OwnInstruction {
  /// Operands: kernel, ordinal, id of the specialization constant.
  ArgumentNullSpecConstant = 1,
  /// Operand: text that continues the contents of the data buffer.
  MoreData = 2
};

namespace {
/// How one kind of thing is reflected: its instruction, and its name in JSON.
struct Term {
  unsigned Instruction;
  StringLiteral Name;
};
} // namespace

static Term termFor(const ArgumentLayout &Arg) {
  switch (Arg.Kind) {
  case ArgumentKind::Buffer:
    return {CLSPV(ArgumentStorageBuffer), "storage_buffer"};
  case ArgumentKind::Local:
    return {CLSPV(ArgumentWorkgroup), "workgroup"};
  case ArgumentKind::Value:
    return Arg.Binding ? Term{CLSPV(ArgumentPodStorageBuffer), "value_buffer"}
                       : Term{CLSPV(ArgumentPodPushConstant), "push_constant"};
  case ArgumentKind::SampledImage:
    return {CLSPV(ArgumentSampledImage), "sampled_image"};
  case ArgumentKind::StorageImage:
    return {CLSPV(ArgumentStorageImage), "storage_image"};
  case ArgumentKind::UniformTexelBuffer:
    return {CLSPV(ArgumentUniformTexelBuffer), "uniform_texel_buffer"};
  case ArgumentKind::StorageTexelBuffer:
    return {CLSPV(ArgumentStorageTexelBuffer), "storage_texel_buffer"};
  case ArgumentKind::Sampler:
    return {CLSPV(ArgumentSampler), "sampler"};
  }
  llvm_unreachable("unknown kind of argument");
}

static Term termFor(ArgumentFact Fact) {
  static constexpr Term Terms[] = {
      {CLSPV(ImageArgumentInfoChannelOrderPushConstant),
       "channel_order_offset"},
      {CLSPV(ImageArgumentInfoChannelDataTypePushConstant),
       "channel_type_offset"},
      {CLSPV(NormalizedSamplerMaskPushConstant), "sampler_mask_offset"}};
  return Terms[unsigned(Fact)];
}

static Term termFor(Primitive LaunchQuery) {
  switch (LaunchQuery) {
  case Primitive::GlobalSize:
    return {CLSPV(PushConstantGlobalSize), "global_size"};
  case Primitive::EnqueuedLocalSize:
    return {CLSPV(PushConstantEnqueuedLocalSize), "enqueued_local_size"};
  case Primitive::NumGroups:
    return {CLSPV(PushConstantNumWorkgroups), "num_groups"};
  case Primitive::GlobalOffset:
    return {CLSPV(PushConstantGlobalOffset), "global_offset"};
  case Primitive::RegionOffset:
    return {CLSPV(PushConstantRegionOffset), "region_offset"};
  case Primitive::RegionGroupOffset:
    return {CLSPV(PushConstantRegionGroupOffset), "region_group_offset"};
  default:
    llvm_unreachable("not a push constant");
  }
}

/// The OpenCL C name of the type in a vec_type_hint.
static std::string hintedType(const MDNode &Hint) {
  Type *Ty = cast<ValueAsMetadata>(Hint.getOperand(0))->getType();
  static constexpr StringLiteral Integers[] = {"char", "short", "int", "long"};
  static constexpr StringLiteral Floats[] = {"", "half", "float", "double"};
  bool IsInteger = Ty->isIntOrIntVectorTy();
  bool IsSigned = mdconst::extract<ConstantInt>(Hint.getOperand(1))->isOne();
  std::string Name = IsInteger && !IsSigned ? "u" : "";
  Name +=
      (IsInteger
           ? Integers
           : Floats)[Log2_32_Ceil(divideCeil(Ty->getScalarSizeInBits(), 8))];
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    Name += utostr(Vector->getNumElements());
  return Name;
}

/// What CL_KERNEL_ATTRIBUTES returns.
static std::string attributeText(const Function &Kernel) {
  SmallVector<std::string> Parts;
  for (StringRef Name : {"reqd_work_group_size", "work_group_size_hint",
                         "intel_reqd_sub_group_size"}) {
    const MDNode *Node = Kernel.getMetadata(Name);
    if (!Node)
      continue;
    SmallVector<std::string> Numbers;
    for (const MDOperand &Number : Node->operands())
      Numbers.push_back(
          utostr(mdconst::extract<ConstantInt>(Number)->getZExtValue()));
    Parts.push_back((Name + "(" + join(Numbers, ",") + ")").str());
  }
  if (const MDNode *Hint = Kernel.getMetadata("vec_type_hint"))
    Parts.push_back("vec_type_hint(" + hintedType(*Hint) + ")");
  return join(Parts, " ");
}

/// The argument's entry in one of Clang's kernel_arg_ lists.
static StringRef argumentText(const Argument &Arg, StringRef List,
                              StringRef Default = "") {
  const MDNode *Node = Arg.getParent()->getMetadata(List);
  return Node ? cast<MDString>(Node->getOperand(Arg.getArgNo()))->getString()
              : Default;
}

/// The CL_KERNEL_ARG_ values of the address, access and type qualifiers.
static std::array<unsigned, 3> qualifiers(const Argument &Arg) {
  static constexpr unsigned Spaces[] = {/*private*/ 0x119E, /*global*/ 0x119B,
                                        /*constant*/ 0x119D, /*local*/ 0x119C};
  Type *Ty = Arg.getType();
  unsigned Space = Ty->isPointerTy()    ? Ty->getPointerAddressSpace()
                   : ImageShape::of(Ty) ? GlobalSpace
                                        : PrivateSpace;
  unsigned Access =
      StringSwitch<unsigned>(argumentText(Arg, "kernel_arg_access_qual"))
          .Case("read_only", 0x11A0)
          .Case("write_only", 0x11A1)
          .Case("read_write", 0x11A2)
          .Default(0x11A3);
  StringRef Words = argumentText(Arg, "kernel_arg_type_qual");
  return {Spaces[Space], Access,
          Words.contains("const") * 1u + Words.contains("restrict") * 2u +
              Words.contains("volatile") * 4u};
}

namespace {
class ReflectionWriter {
public:
  ReflectionWriter(SpirvModule &Out, const ModuleLayout &Layout)
      : Out(Out), Layout(Layout) {}

  void writeKernel(Function &Kernel, SpirvId Id);
  void writeSharedInputs();
  /// Adds an instruction whose operands are ids, then numbers, then ids.
  SpirvId add(unsigned Instruction, ArrayRef<Word> Before,
              ArrayRef<unsigned> Numbers, ArrayRef<Word> After = {},
              StringRef Set = ClspvSet);

private:
  void writeData();
  void writeArgument(SpirvId Kernel, const Argument &Arg,
                     const ArgumentLayout &Place);

  SpirvModule &Out;
  const ModuleLayout &Layout;
};
} // namespace

SpirvId ReflectionWriter::add(unsigned Instruction, ArrayRef<Word> Before,
                              ArrayRef<unsigned> Numbers, ArrayRef<Word> After,
                              StringRef Set) {
  if (Out.version() < spirvVersion(1, 6))
    Out.requireExtension("SPV_KHR_non_semantic_info");
  Words Operands = {Out.import(Set), Instruction};
  append_range(Operands, Before);
  for (unsigned Number : Numbers)
    Operands.push_back(Out.number(Number));
  append_range(Operands, After);
  return Out.addValue(Section::Reflection, spv::Op::OpExtInst,
                      Out.type(spv::Op::OpTypeVoid), Operands);
}

void ReflectionWriter::writeArgument(SpirvId Kernel, const Argument &Arg,
                                     const ArgumentLayout &Place) {
  SpirvId Name =
      Out.string(argumentText(Arg, "kernel_arg_name", Arg.getName()));
  SpirvId Info = add(CLSPV(ArgumentInfo),
                     {Name, Out.string(argumentText(Arg, "kernel_arg_type"))},
                     qualifiers(Arg));
  unsigned Ordinal = Arg.getArgNo();
  SmallVector<unsigned> Numbers = {Ordinal};
  if (Place.Binding)
    Numbers.append({Layout.ArgumentSet, *Place.Binding});
  if (Place.Kind == ArgumentKind::Value)
    Numbers.append({Place.OffsetBytes, Place.Bytes});
  if (Place.Kind == ArgumentKind::Local)
    Numbers.append({*Place.SpecId, Place.Bytes});
  add(termFor(Place).Instruction, {Kernel}, Numbers, {Info});

  for (auto [Fact, OffsetBytes] : Place.Facts)
    add(termFor(Fact).Instruction, {Kernel}, {Ordinal, OffsetBytes, 4});
  if (Place.Kind == ArgumentKind::Buffer && Place.SpecId)
    add(ArgumentNullSpecConstant, {Kernel}, {Ordinal, *Place.SpecId}, {},
        OwnSet);
}

void ReflectionWriter::writeKernel(Function &F, SpirvId Id) {
  // clvk binds the printf buffer for every kernel of a module that has one.
  unsigned Flags = Layout.PrintfSet ? CLSPV(MayUsePrintf) : CLSPV(None);
  SpirvId Kernel =
      add(CLSPV(Kernel), {Id, Out.string(F.getName())},
          {unsigned(F.arg_size()), Flags}, {Out.string(attributeText(F))});
  if (std::optional<GroupSize> Size = requiredGroupSize(F))
    add(CLSPV(PropertyRequiredWorkgroupSize), {Kernel}, *Size);
  for (auto [Arg, Place] :
       zip_equal(F.args(), Layout.Kernels.find(&F)->second.Arguments))
    writeArgument(Kernel, Arg, Place);
}

void ReflectionWriter::writeData() {
  const size_t Step = ModuleLayout::DataPartBytes;
  auto Part = [&](size_t Start) {
    return Out.string(
        toHex(StringRef(Layout.Data).substr(Start, Step), /*LowerCase=*/true));
  };
  // clvk refuses the second form, where it would otherwise see only one part.
  add(Layout.Data.size() <= Step ? CLSPV(ConstantDataStorageBuffer)
                                 : CLSPV(ProgramScopeVariablesStorageBuffer),
      {}, {*Layout.DataSet, 0}, {Part(0)});
  for (size_t Start = Step; Start < Layout.Data.size(); Start += Step)
    add(MoreData, {Part(Start)}, {}, {}, OwnSet);
}

void ReflectionWriter::writeSharedInputs() {
  if (Layout.SpecializesGroupSize)
    add(CLSPV(SpecConstantWorkgroupSize), {}, {0, 1, 2});
  if (Layout.UsesWorkDim)
    add(CLSPV(SpecConstantWorkDim), {}, {ModuleLayout::WorkDimSpecId});
  for (auto [Query, OffsetBytes] : Layout.LaunchOffsets)
    add(termFor(Query).Instruction, {},
        {OffsetBytes, ModuleLayout::TripleBytes});
  for (auto [Binding, Mask] : enumerate(Layout.Samplers))
    add(CLSPV(LiteralSampler), {},
        {ModuleLayout::SamplerSet, unsigned(Binding), Mask});
  if (Layout.DataSet)
    writeData();
  if (Layout.PrintfSet)
    add(CLSPV(PrintfBufferStorageBuffer), {},
        {*Layout.PrintfSet, 0, Layout.PrintfBytes});
  for (auto [Number, Each] : enumerate(Layout.PrintfTexts))
    add(CLSPV(PrintfInfo), {Out.number(Number), Out.string(Each.Text)},
        Each.ArgumentBytes);
}

void kernelcc::writeReflection(
    SpirvModule &Out, const ModuleLayout &Layout,
    const DenseMap<Function *, SpirvId> &KernelIds,
    ArrayRef<std::pair<SpirvId, uint64_t>> LocalVariables) {
  ReflectionWriter Writer(Out, Layout);
  for (Function *Kernel : make_first_range(Layout.Kernels))
    Writer.writeKernel(*Kernel, KernelIds.at(Kernel));
  Writer.writeSharedInputs();
  for (auto [Variable, Bytes] : LocalVariables)
    Writer.add(CLSPV(WorkgroupVariableSize), {Variable}, {unsigned(Bytes)});
}

static json::Object describe(const ArgumentLayout &Place, unsigned Set) {
  json::Object Facts{{"passed_as", termFor(Place).Name}};
  if (Place.Binding) {
    Facts["set"] = Set;
    Facts["binding"] = *Place.Binding;
  }
  if (Place.Kind == ArgumentKind::Value) {
    Facts["offset"] = Place.OffsetBytes;
    Facts["size"] = Place.Bytes;
  }
  if (Place.Kind == ArgumentKind::Local) {
    Facts["size_spec_id"] = *Place.SpecId;
    Facts["element_size"] = Place.Bytes;
  } else if (Place.SpecId) {
    Facts["null_spec_id"] = *Place.SpecId;
  }
  for (auto [Fact, OffsetBytes] : Place.Facts)
    Facts[termFor(Fact).Name] = OffsetBytes;
  return Facts;
}

static json::Object describePrintf(const ModuleLayout &Layout) {
  json::Array Texts;
  for (const PrintfText &Each : Layout.PrintfTexts)
    Texts.push_back(json::Object{
        {"text",
         json::isUTF8(Each.Text) ? Each.Text : json::fixUTF8(Each.Text)},
        {"argument_sizes", json::Array(Each.ArgumentBytes)}});
  return json::Object{{"set", *Layout.PrintfSet},
                      {"binding", 0},
                      {"size", Layout.PrintfBytes},
                      {"texts", std::move(Texts)}};
}

json::Object kernelcc::reflectAsJson(const ModuleLayout &Layout) {
  json::Array Kernels, Samplers;
  for (const auto &[F, Kernel] : Layout.Kernels) {
    json::Array Arguments;
    for (auto [Index, Place] : enumerate(Kernel.Arguments)) {
      json::Object Facts = describe(Place, Layout.ArgumentSet);
      Facts["index"] = Index;
      Arguments.push_back(std::move(Facts));
    }
    Kernels.push_back(json::Object{{"name", F->getName().str()},
                                   {"push_constant_size", Kernel.PushBytes},
                                   {"arguments", std::move(Arguments)}});
  }
  json::Object Offsets, SpecIds;
  for (auto [Query, OffsetBytes] : Layout.LaunchOffsets)
    Offsets[termFor(Query).Name] = OffsetBytes;
  if (Layout.SpecializesGroupSize)
    SpecIds["local_size"] = {0, 1, 2};
  if (Layout.UsesWorkDim)
    SpecIds["work_dim"] = ModuleLayout::WorkDimSpecId;
  for (auto [Binding, Mask] : enumerate(Layout.Samplers))
    Samplers.push_back(json::Object{{"set", ModuleLayout::SamplerSet},
                                    {"binding", Binding},
                                    {"mask", Mask}});

  json::Object All{{"kernels", std::move(Kernels)},
                   {"push_constant_offsets", std::move(Offsets)},
                   {"spec_ids", std::move(SpecIds)},
                   {"literal_samplers", std::move(Samplers)}};
  if (Layout.DataSet)
    All["data"] =
        json::Object{{"set", *Layout.DataSet},
                     {"binding", 0},
                     {"bytes", toHex(Layout.Data, /*LowerCase=*/true)}};
  if (Layout.PrintfSet)
    All["printf"] = describePrintf(Layout);
  return All;
}
