#include "runner/vulkan/Reflection.h"
#include "runner/Names.h"
#include <spirv/unified1/NonSemanticClspvReflection.h>

using namespace llvm;
using spv::Op;

// The header's names are too long to use in full.
#define CLSPV(Name) NonSemanticClspvReflection##Name

namespace kernelcc::runner::vulkan {

constexpr StringLiteral ClspvSet = "NonSemantic.ClspvReflection.",
                        KernelccSet = "NonSemantic.Kernelcc.";
constexpr uint32_t ArgumentNullSpecConstant = 1, MoreData = 2;

namespace {

/// A reflection instruction, whose operands are ids of constants and strings.
struct Record {
  const SpirvModule &Module;
  SpirvInstruction Instruction;

  uint32_t result() const { return Instruction[1]; }
  uint32_t opcode() const { return Instruction[3]; }
  size_t size() const { return std::max<size_t>(Instruction.size(), 4) - 4; }
  uint32_t id(size_t I) const { return Instruction[4 + I]; }
  uint32_t number(size_t I) const { return Module.constant(id(I)); }
  StringRef text(size_t I) const { return Module.definition(id(I)).text(1); }
  Binding binding(size_t I) const { return {number(I), number(I + 1)}; }
  SpecIds triple(size_t I) const {
    return {number(I), number(I + 1), number(I + 2)};
  }
};

struct ArgumentForm {
  uint32_t Opcode;
  ArgumentKind Kind;
  std::optional<VkDescriptorType> Descriptor;
};

class ReflectionReader {
public:
  explicit ReflectionReader(const SpirvModule &Module)
      : Module(Module), Variables(boundVariables(Module)) {}
  Expected<Reflection> read();

private:
  Error readClspv(const Record &R);
  Error readModuleProperty(const Record &R);
  Error readKernel(const Record &R);
  Error readArgument(const Record &R, const ArgumentForm &Form);
  Error readArgumentWord(const Record &R,
                         std::optional<uint32_t> ArgumentPlace::*Field);
  Expected<size_t> findKernel(const Record &R, bool HasOrdinal);
  std::optional<ImageShape> imageShape(const Parameter &P, Binding B) const;
  void inferRangeRules();

  const SpirvModule &Module;
  std::multimap<Binding, SpirvInstruction> Variables;
  Reflection Result;
  std::map<uint32_t, size_t> KernelIndices;
  std::vector<uint32_t> Functions;
  std::map<uint32_t, Record> ArgumentInfos;
};

} // namespace

constexpr ArgumentForm ArgumentForms[] = {
    {CLSPV(ArgumentStorageBuffer), ArgumentKind::Buffer,
     VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    {CLSPV(ArgumentUniform), ArgumentKind::Buffer,
     VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
    {CLSPV(ArgumentPodStorageBuffer), ArgumentKind::Value,
     VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    {CLSPV(ArgumentPodUniform), ArgumentKind::Value,
     VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
    {CLSPV(ArgumentPodPushConstant), ArgumentKind::Value, std::nullopt},
    {CLSPV(ArgumentSampledImage), ArgumentKind::Image,
     VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
    {CLSPV(ArgumentStorageImage), ArgumentKind::Image,
     VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
    {CLSPV(ArgumentStorageTexelBuffer), ArgumentKind::Image,
     VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
    {CLSPV(ArgumentUniformTexelBuffer), ArgumentKind::Image,
     VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER},
    {CLSPV(ArgumentSampler), ArgumentKind::Sampler, VK_DESCRIPTOR_TYPE_SAMPLER},
    {CLSPV(ArgumentWorkgroup), ArgumentKind::Local, std::nullopt}};

constexpr std::pair<uint32_t, std::optional<uint32_t> RangePlaces::*>
    RangeForms[] = {
        {CLSPV(PushConstantGlobalOffset), &RangePlaces::GlobalOffset},
        {CLSPV(PushConstantEnqueuedLocalSize), &RangePlaces::EnqueuedLocalSize},
        {CLSPV(PushConstantGlobalSize), &RangePlaces::GlobalSize},
        {CLSPV(PushConstantRegionOffset), &RangePlaces::RegionOffset},
        {CLSPV(PushConstantNumWorkgroups), &RangePlaces::GroupCount},
        {CLSPV(PushConstantRegionGroupOffset),
         &RangePlaces::RegionGroupOffset}};

/// More than the 1,024 bytes of arguments that OpenCL promises can need.
constexpr uint32_t MaxArguments = 1 << 16;

static Error damaged() { return failure("its reflection is damaged"); }

std::multimap<Binding, SpirvInstruction>
boundVariables(const SpirvModule &Module) {
  std::multimap<Binding, SpirvInstruction> Variables;
  for (SpirvInstruction I : Module.instructions(Op::OpVariable)) {
    auto Set = Module.decorations(I[1], spv::Decoration::DescriptorSet);
    auto Index = Module.decorations(I[1], spv::Decoration::Binding);
    if (!Set.empty() && !Index.empty())
      Variables.emplace(Binding(Set.front(), Index.front()), I);
  }
  return Variables;
}

Error ReflectionReader::readKernel(const Record &R) {
  if (R.number(2) > MaxArguments)
    return damaged();
  KernelIndices[R.result()] = Functions.size();
  Functions.push_back(R.id(0));
  Result.Signatures.push_back(
      {R.text(1).str(), std::vector<Parameter>(R.number(2))});
  KernelPlaces &Places = Result.Kernels.emplace_back();
  Places.Arguments.resize(R.number(2));
  StringRef Rest = R.text(4).split("intel_reqd_sub_group_size(").second;
  if (uint32_t Size; !Rest.consumeInteger(10, Size))
    Places.RequiredSubgroupSize = Size;
  return Error::success();
}

/// The first operand is a kernel. If the second is an ordinal, this makes room
/// for that argument: early versions of the set don't state their number.
Expected<size_t> ReflectionReader::findKernel(const Record &R,
                                              bool HasOrdinal) {
  auto Found = KernelIndices.find(R.id(0));
  if (Found == KernelIndices.end() ||
      (HasOrdinal && R.number(1) >= MaxArguments))
    return damaged();
  size_t K = Found->second;
  if (HasOrdinal && R.number(1) >= Result.Kernels[K].Arguments.size()) {
    Result.Kernels[K].Arguments.resize(R.number(1) + 1);
    Result.Signatures[K].Parameters.resize(R.number(1) + 1);
  }
  return K;
}

/// Kernels share bindings, so without a type name the variables must agree.
std::optional<ImageShape> ReflectionReader::imageShape(const Parameter &P,
                                                       Binding B) const {
  if (ImageShape Named; !errorToBool(parseName(P.TypeName, Named)))
    return Named;
  SmallVector<ImageShape> Shapes;
  for (SpirvInstruction I :
       make_second_range(make_range(Variables.equal_range(B))))
    if (auto Shape = Module.imageShape(Module.definition(I[0])[2]))
      Shapes.push_back(*Shape);
  if (Shapes.empty() || !all_equal(Shapes))
    return std::nullopt;
  return Shapes.front();
}

Error ReflectionReader::readArgument(const Record &R,
                                     const ArgumentForm &Form) {
  Expected<size_t> K = findKernel(R, /*HasOrdinal=*/true);
  if (!K)
    return K.takeError();
  Parameter &P = Result.Signatures[*K].Parameters[R.number(1)];
  ArgumentPlace &Place = Result.Kernels[*K].Arguments[R.number(1)];
  P.Kind = Form.Kind;
  size_t Next = 2;
  if (Form.Descriptor) {
    Place.Descriptor = R.binding(Next);
    Place.Type = *Form.Descriptor;
    Next += 2;
  }
  if (Form.Kind == ArgumentKind::Value) {
    Place.OffsetBytes = R.number(Next++);
    P.ValueBytes = R.number(Next++);
  } else if (Form.Kind == ArgumentKind::Local) {
    Place.LengthSpecId = R.number(Next++);
    Place.ElementBytes = R.number(Next++);
  }
  if (auto Info = ArgumentInfos.find(R.id(Next)); Info != ArgumentInfos.end()) {
    P.Name = Info->second.text(0);
    P.TypeName = Info->second.text(1);
  }
  if (Form.Kind == ArgumentKind::Image)
    P.Shape = imageShape(P, *Place.Descriptor);
  return Place.ElementBytes ? Error::success() : damaged();
}

Error ReflectionReader::readArgumentWord(
    const Record &R, std::optional<uint32_t> ArgumentPlace::*Field) {
  Expected<size_t> K = findKernel(R, /*HasOrdinal=*/true);
  if (!K)
    return K.takeError();
  Result.Kernels[*K].Arguments[R.number(1)].*Field = R.number(2);
  return Error::success();
}

Error ReflectionReader::readModuleProperty(const Record &R) {
  switch (R.opcode()) {
  case CLSPV(SpecConstantWorkgroupSize):
    Result.LocalSizeIds = R.triple(0);
    break;
  case CLSPV(SpecConstantGlobalOffset):
    Result.GlobalOffsetIds = R.triple(0);
    break;
  case CLSPV(SpecConstantWorkDim):
    Result.DimensionsId = R.number(0);
    break;
  case CLSPV(SpecConstantSubgroupMaxSize):
    Result.SubgroupSizeId = R.number(0);
    break;
  case CLSPV(ConstantDataStorageBuffer):
  case CLSPV(ProgramScopeVariablesStorageBuffer):
  case CLSPV(ConstantDataUniform):
    Result.Constants.push_back(
        {R.binding(0), R.opcode() == CLSPV(ConstantDataUniform)
                           ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                           : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    if (errorToBool(parseHex(R.text(2)).moveInto(Result.Constants.back().Data)))
      return damaged();
    break;
  case CLSPV(LiteralSampler):
    Result.LiteralSamplers[R.binding(0)] = samplerFromMask(R.number(2));
    break;
  case CLSPV(PrintfBufferStorageBuffer):
    Result.PrintfBuffer = R.binding(0);
    Result.PrintfBufferBytes = R.number(2);
    break;
  case CLSPV(PrintfInfo): {
    PrintfFormat &Format = Result.PrintfFormats[R.number(0)];
    Format.Text = R.text(1);
    for (size_t I = 2; I < R.size(); ++I)
      Format.ArgumentBytes.push_back(R.number(I));
    break;
  }
  case CLSPV(WorkgroupVariableSize):
    break;
  default:
    return failure("it needs instruction {0} of clspv's reflection, which "
                   "kernelcc-run doesn't support",
                   R.opcode());
  }
  return Error::success();
}

Error ReflectionReader::readClspv(const Record &R) {
  for (const ArgumentForm &Form : ArgumentForms)
    if (Form.Opcode == R.opcode())
      return readArgument(R, Form);
  for (auto [Opcode, Field] : RangeForms)
    if (Opcode == R.opcode()) {
      Result.Ranges.*Field = R.number(0);
      return Error::success();
    }
  switch (R.opcode()) {
  case CLSPV(Kernel):
    return readKernel(R);
  case CLSPV(ArgumentInfo):
    ArgumentInfos.emplace(R.result(), R);
    return Error::success();
  case CLSPV(ImageArgumentInfoChannelOrderPushConstant):
    return readArgumentWord(R, &ArgumentPlace::OrderOffset);
  case CLSPV(ImageArgumentInfoChannelDataTypePushConstant):
    return readArgumentWord(R, &ArgumentPlace::ChannelOffset);
  case CLSPV(NormalizedSamplerMaskPushConstant):
    return readArgumentWord(R, &ArgumentPlace::SamplerMaskOffset);
  case CLSPV(PropertyRequiredWorkgroupSize): {
    Expected<size_t> K = findKernel(R, /*HasOrdinal=*/false);
    if (K)
      Result.Signatures[*K].RequiredLocal = {R.number(1), R.number(2),
                                             R.number(3)};
    return K.takeError();
  }
  default:
    return readModuleProperty(R);
  }
}

void ReflectionReader::inferRangeRules() {
  auto Uses = [&](spv::BuiltIn BuiltIn) {
    return Module.hasDecoration(spv::Decoration::BuiltIn, uint32_t(BuiltIn));
  };
  const RangePlaces &Ranges = Result.Ranges;
  bool GlobalIdMoves =
      Ranges.RegionOffset || !Uses(spv::BuiltIn::GlobalInvocationId);
  bool GroupIdMoves =
      Ranges.RegionGroupOffset || !Uses(spv::BuiltIn::WorkgroupId);
  Result.AllowsRegions = GlobalIdMoves && GroupIdMoves;
  Result.AllowsOffset =
      GlobalIdMoves || Ranges.GlobalOffset || Result.GlobalOffsetIds;

  if (!Result.LocalSizeIds)
    Result.LocalSizeIds = {0, 1, 2};
  // The WorkgroupSize built-in overrides every execution mode.
  bool IsOverridden = Uses(spv::BuiltIn::WorkgroupSize) &&
                      Module.hasDecoration(spv::Decoration::SpecId,
                                           Result.LocalSizeIds->front());
  for (auto [Function, Signature, Places] :
       zip_equal(Functions, Result.Signatures, Result.Kernels))
    if (auto Size = Module.localSize(Function); Size && !IsOverridden) {
      Signature.RequiredLocal = Size;
      Places.HasFixedSize = true;
    }
}

Expected<Reflection> ReflectionReader::read() {
  for (SpirvInstruction I : Module.instructions(Op::OpExtInst)) {
    StringRef Set = Module.definition(I[2]).text(1);
    Record R{Module, I};
    if (Set.starts_with(ClspvSet)) {
      if (Error E = readClspv(R))
        return E;
    } else if (Set.starts_with(KernelccSet) &&
               R.opcode() == ArgumentNullSpecConstant) {
      if (Error E = readArgumentWord(R, &ArgumentPlace::NullSpecId))
        return E;
    } else if (Set.starts_with(KernelccSet) && R.opcode() == MoreData) {
      Bytes More;
      if (Result.Constants.empty() ||
          errorToBool(parseHex(R.text(0)).moveInto(More)))
        return damaged();
      append_range(Result.Constants.back().Data, More);
    }
  }
  if (Functions.empty())
    return reflectPlainShader(Module);
  inferRangeRules();
  return std::move(Result);
}

Expected<Reflection> reflect(const SpirvModule &Module) {
  return ReflectionReader(Module).read();
}

} // namespace kernelcc::runner::vulkan
