// The interface of a shader that has no reflection.

#include "runner/vulkan/Reflection.h"

using namespace llvm;
using spv::Op;

namespace kernelcc::runner::vulkan {

namespace {

class PlainShaderReader {
public:
  explicit PlainShaderReader(const SpirvModule &Module) : Module(Module) {}
  Expected<Reflection> read();

private:
  /// The struct that a variable holds.
  SpirvInstruction block(SpirvInstruction Variable) const {
    return Module.definition(Module.definition(Variable[0])[2]);
  }
  StringRef memberName(uint32_t Struct, uint32_t Member) const;
  Error addBuffer(Binding Where, SpirvInstruction Variable);
  Error addPushConstants(SpirvInstruction Block);

  const SpirvModule &Module;
  std::vector<Parameter> Parameters;
  std::vector<ArgumentPlace> Places;
};

} // namespace

StringRef PlainShaderReader::memberName(uint32_t Struct,
                                        uint32_t Member) const {
  for (SpirvInstruction I : Module.instructions(Op::OpMemberName))
    if (I[0] == Struct && I[1] == Member)
      return I.text(2);
  return "";
}

Error PlainShaderReader::addBuffer(Binding Where, SpirvInstruction Variable) {
  SpirvInstruction Block = block(Variable);
  if (Block.opcode() != Op::OpTypeStruct)
    return failure("a shader with no reflection may bind only buffers, and "
                   "binding {0} of set {1} is not one",
                   Where.second, Where.first);
  if (!Places.empty() && Places.back().Descriptor == Where)
    return Error::success(); // Another view of the same buffer.
  StringRef Name = Module.name(Variable[1]);
  Parameters.push_back({(Name.empty() ? memberName(Block[0], 0) : Name).str(),
                        "", ArgumentKind::Buffer});
  Places.emplace_back().Descriptor = Where;
  if (spv::StorageClass(Variable[2]) == spv::StorageClass::Uniform &&
      Module.decorations(Block[0], spv::Decoration::BufferBlock).empty())
    Places.back().Type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  return Error::success();
}

Error PlainShaderReader::addPushConstants(SpirvInstruction Block) {
  std::map<uint32_t, uint32_t> Offsets;
  for (SpirvInstruction I : Module.instructions(Op::OpMemberDecorate))
    if (I[0] == Block[0] && spv::Decoration(I[2]) == spv::Decoration::Offset)
      Offsets[I[1]] = I[3];
  for (auto [Member, OffsetBytes] : Offsets) {
    StringRef Name = memberName(Block[0], Member);
    std::optional<NumberType> Type = Module.numberType(Block[1 + Member]);
    if (!Type)
      return failure("the push constant '{0}' is not a scalar or vector", Name);
    Parameters.push_back(
        {Name.str(), Type->name(), ArgumentKind::Value, Type->bytes()});
    Places.emplace_back().OffsetBytes = OffsetBytes;
  }
  return Error::success();
}

Expected<Reflection> PlainShaderReader::read() {
  for (auto [Where, Variable] : boundVariables(Module))
    if (Error E = addBuffer(Where, Variable))
      return E;
  for (SpirvInstruction I : Module.instructions(Op::OpVariable))
    if (spv::StorageClass(I[2]) == spv::StorageClass::PushConstant)
      if (Error E = addPushConstants(block(I)))
        return E;
  Reflection Result;
  Result.AllowsRegions = Result.AllowsOffset = false;
  for (SpirvInstruction I : Module.instructions(Op::OpEntryPoint)) {
    std::optional<Range> Size = Module.localSize(I[1]);
    if (spv::ExecutionModel(I[0]) != spv::ExecutionModel::GLCompute || !Size)
      return failure("'{0}' has no reflection, and is not a compute shader "
                     "with a fixed work-group size",
                     I.text(2));
    Result.Signatures.push_back({I.text(2).str(), Parameters, Size});
    Result.Kernels.push_back({Places, /*HasFixedSize=*/true});
  }
  return Result;
}

Expected<Reflection> reflectPlainShader(const SpirvModule &Module) {
  return PlainShaderReader(Module).read();
}

} // namespace kernelcc::runner::vulkan
