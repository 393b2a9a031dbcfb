#include "runner/opencl/Signatures.h"
#include "runner/Names.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using spv::Op;

namespace kernelcc::runner::opencl {

namespace {

struct Layout {
  uint64_t Bytes = 0;
  uint64_t Alignment = 1;
};

class SignatureReader {
public:
  explicit SignatureReader(const SpirvModule &Module) : Module(Module) {}
  std::vector<KernelSignature> read();

private:
  Layout layOut(SpirvInstruction Type);
  Parameter describe(uint32_t Type, uint32_t Id);

  const SpirvModule &Module;
  std::map<uint32_t, Layout> Layouts;
  uint64_t PointerBytes = 8;
};

} // namespace

/// OpenCL C's layout. A type's parts are defined, and so laid out, before it.
Layout SignatureReader::layOut(SpirvInstruction Type) {
  if (std::optional<NumberType> Number = Module.numberType(Type[0]))
    return {Number->bytes(), std::max(Number->bytes(), 1u)};
  if (Type.opcode() == Op::OpTypeArray) {
    Layout Element = Layouts[Type[1]];
    return {Element.Bytes * Module.constant(Type[2]), Element.Alignment};
  }
  if (Type.opcode() != Op::OpTypeStruct)
    return {PointerBytes, PointerBytes};
  bool Packed = !Module.decorations(Type[0], spv::Decoration::CPacked).empty();
  Layout Whole;
  for (size_t I = 1; I < Type.size(); ++I) {
    Layout Member = Layouts[Type[I]];
    uint64_t Alignment = Packed ? 1 : Member.Alignment;
    Whole.Bytes = alignTo(Whole.Bytes, Alignment) + Member.Bytes;
    Whole.Alignment = std::max(Whole.Alignment, Alignment);
  }
  return {alignTo(Whole.Bytes, Whole.Alignment), Whole.Alignment};
}

Parameter SignatureReader::describe(uint32_t Type, uint32_t Id) {
  Parameter P;
  P.Name = Module.name(Id);
  SpirvInstruction Definition = Module.definition(Type);
  if (Definition.opcode() == Op::OpTypePointer) {
    auto Storage = spv::StorageClass(Definition[1]);
    if (Storage != spv::StorageClass::Function) {
      P.Kind = Storage == spv::StorageClass::Workgroup ? ArgumentKind::Local
                                                       : ArgumentKind::Buffer;
      return P;
    }
    Type = Definition[2]; // A struct passed by value.
  }
  if ((P.Shape = Module.imageShape(Type))) {
    P.Kind = ArgumentKind::Image;
  } else if (Definition.opcode() == Op::OpTypeSampler) {
    P.Kind = ArgumentKind::Sampler;
  } else {
    P.Kind = ArgumentKind::Value;
    P.ValueBytes = Layouts[Type].Bytes;
    if (std::optional<NumberType> Number = Module.numberType(Type))
      P.TypeName = Number->name();
  }
  return P;
}

std::vector<KernelSignature> SignatureReader::read() {
  std::map<uint32_t, std::vector<Parameter>> Parameters;
  uint32_t Function = 0;
  for (SpirvInstruction I : Module.instructions()) {
    if (I.opcode() == Op::OpMemoryModel &&
        spv::AddressingModel(I[0]) == spv::AddressingModel::Physical32)
      PointerBytes = 4;
    else if (I.opcode() >= Op::OpTypeInt &&
             I.opcode() <= Op::OpTypeForwardPointer)
      Layouts[I[0]] = layOut(I);
    else if (I.opcode() == Op::OpFunction)
      Function = I[1];
    else if (I.opcode() == Op::OpFunctionParameter)
      Parameters[Function].push_back(describe(I[0], I[1]));
  }
  std::vector<KernelSignature> Kernels;
  for (SpirvInstruction I : Module.instructions(Op::OpEntryPoint))
    Kernels.push_back(
        {I.text(2).str(), Parameters[I[1]], Module.localSize(I[1])});
  return Kernels;
}

std::vector<KernelSignature> readSignatures(const SpirvModule &Module) {
  return SignatureReader(Module).read();
}

static Parameter queryParameter(cl_kernel Kernel, cl_uint Index) {
  Parameter P;
  P.Name = textInfo(clGetKernelArgInfo, Kernel, Index, CL_KERNEL_ARG_NAME);
  P.TypeName =
      textInfo(clGetKernelArgInfo, Kernel, Index, CL_KERNEL_ARG_TYPE_NAME);
  auto Space = info<cl_kernel_arg_address_qualifier>(
      clGetKernelArgInfo, Kernel, Index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  auto Access = info<cl_kernel_arg_access_qualifier>(
      clGetKernelArgInfo, Kernel, Index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  if (Access != CL_KERNEL_ARG_ACCESS_NONE) {
    P.Kind = ArgumentKind::Image;
    if (ImageShape Shape; !errorToBool(parseName(P.TypeName, Shape)))
      P.Shape = Shape;
  } else if (Space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    P.Kind = ArgumentKind::Local;
  } else if (Space != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
    P.Kind = ArgumentKind::Buffer;
  } else if (P.TypeName == "sampler_t") {
    P.Kind = ArgumentKind::Sampler;
  } else {
    P.Kind = ArgumentKind::Value;
    if (auto Number = expectedToStdOptional(parseNumberType(P.TypeName)))
      P.ValueBytes = Number->bytes();
  }
  return P;
}

std::vector<KernelSignature> querySignatures(cl_program Program,
                                             cl_device_id Device) {
  std::vector<KernelSignature> Kernels;
  for (cl_kernel Kernel :
       handles<cl_kernel>(clCreateKernelsInProgram, Program)) {
    Owned<cl_kernel> Owner(Kernel);
    KernelSignature &Signature = Kernels.emplace_back();
    Signature.Name = textInfo(clGetKernelInfo, Kernel, CL_KERNEL_FUNCTION_NAME);
    auto Count = info<cl_uint>(clGetKernelInfo, Kernel, CL_KERNEL_NUM_ARGS);
    for (cl_uint Index = 0; Index < Count; ++Index)
      Signature.Parameters.push_back(queryParameter(Kernel, Index));
    auto Size =
        info<std::array<size_t, 3>>(clGetKernelWorkGroupInfo, Kernel, Device,
                                    CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (Size[0])
      Signature.RequiredLocal = {Size[0], Size[1], Size[2]};
  }
  return Kernels;
}

} // namespace kernelcc::runner::opencl
