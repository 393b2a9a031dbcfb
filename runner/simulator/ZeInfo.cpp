#include "runner/simulator/ZeInfo.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace kernelcc::runner;
using namespace kernelcc::runner::sim;

namespace {
struct KernelMiscInfo {
  std::string Name;
  std::vector<ArgumentInfo> ArgsInfo;
};

struct ZeInfoFile {
  std::vector<KernelInfo> Kernels;
  std::vector<KernelMiscInfo> MiscInfo;
};
} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(PayloadArgument)
LLVM_YAML_IS_SEQUENCE_VECTOR(BindingTableIndex)
LLVM_YAML_IS_SEQUENCE_VECTOR(PerThreadBuffer)
LLVM_YAML_IS_SEQUENCE_VECTOR(InlineSampler)
LLVM_YAML_IS_SEQUENCE_VECTOR(ArgumentInfo)
LLVM_YAML_IS_SEQUENCE_VECTOR(KernelInfo)
LLVM_YAML_IS_SEQUENCE_VECTOR(KernelMiscInfo)

namespace llvm::yaml {

template <> struct ScalarEnumerationTraits<ImageShape> {
  static void enumeration(IO &In, ImageShape &Shape) {
    In.enumCase(Shape, "image_buffer", ImageShape::Image1DBuffer);
    In.enumCase(Shape, "image_1d", ImageShape::Image1D);
    In.enumCase(Shape, "image_1d_array", ImageShape::Image1DArray);
    In.enumCase(Shape, "image_2d", ImageShape::Image2D);
    In.enumCase(Shape, "image_2d_depth", ImageShape::Image2D);
    In.enumCase(Shape, "image_2d_media_block", ImageShape::Image2D);
    In.enumCase(Shape, "image_2d_array", ImageShape::Image2DArray);
    In.enumCase(Shape, "image_2d_array_depth", ImageShape::Image2DArray);
    In.enumCase(Shape, "image_3d", ImageShape::Image3D);
  }
};

template <> struct ScalarEnumerationTraits<Addressing> {
  static void enumeration(IO &In, Addressing &Mode) {
    In.enumCase(Mode, "none", Addressing::None);
    In.enumCase(Mode, "clamp_border", Addressing::Clamp);
    In.enumCase(Mode, "clamp_edge", Addressing::ClampToEdge);
    In.enumCase(Mode, "repeat", Addressing::Repeat);
    In.enumCase(Mode, "mirror", Addressing::MirroredRepeat);
  }
};

template <> struct MappingTraits<ExecutionEnvironment> {
  static void mapping(IO &In, ExecutionEnvironment &E) {
    In.mapRequired("simd_size", E.SimdSize);
    In.mapOptional("slm_size", E.SlmSize);
    In.mapOptional("barrier_count", E.BarrierCount);
    In.mapOptional("required_work_group_size", E.RequiredWorkGroupSize);
  }

  static std::string validate(IO &, ExecutionEnvironment &E) {
    if (!is_contained({1u, 8u, 16u, 32u}, E.SimdSize))
      return "simd_size must be 1, 8, 16 or 32";
    if (!E.RequiredWorkGroupSize.empty() && E.RequiredWorkGroupSize.size() != 3)
      return "required_work_group_size must have three entries";
    return "";
  }
};

template <> struct MappingTraits<PayloadArgument> {
  static void mapping(IO &In, PayloadArgument &A) {
    In.mapRequired("arg_type", A.ArgType);
    In.mapRequired("offset", A.Offset);
    In.mapRequired("size", A.Size);
    In.mapOptional("arg_index", A.ArgIndex);
    In.mapOptional("addrmode", A.AddrMode);
    In.mapOptional("addrspace", A.AddrSpace);
    In.mapOptional("image_type", A.ImageType);
    In.mapOptional("sampler_index", A.SamplerIndex);
    In.mapOptional("source_offset", A.SourceOffset);
    In.mapOptional("slm_alignment", A.SlmAlignment);
  }
};

template <> struct MappingTraits<BindingTableIndex> {
  static void mapping(IO &In, BindingTableIndex &B) {
    In.mapRequired("bti_value", B.BtiValue);
    In.mapRequired("arg_index", B.ArgIndex);
  }
};

template <> struct MappingTraits<PerThreadBuffer> {
  static void mapping(IO &In, PerThreadBuffer &B) {
    In.mapRequired("type", B.Type);
    In.mapRequired("size", B.Size);
    In.mapOptional("slot", B.Slot);
    In.mapOptional("is_simt_thread", B.IsSimtThread);
  }
};

template <> struct MappingTraits<InlineSampler> {
  static void mapping(IO &In, InlineSampler &S) {
    std::string Filter;
    In.mapRequired("sampler_index", S.SamplerIndex);
    In.mapRequired("addrmode", S.Sampler.Mode);
    In.mapRequired("filtermode", Filter);
    In.mapOptional("normalized", S.Sampler.Normalized);
    S.Sampler.Linear = Filter == "linear";
  }
};

template <> struct MappingTraits<ArgumentInfo> {
  static void mapping(IO &In, ArgumentInfo &A) {
    In.mapRequired("index", A.Index);
    In.mapOptional("name", A.Name);
    In.mapOptional("type_name", A.TypeName);
  }
};

template <> struct MappingTraits<KernelInfo> {
  static void mapping(IO &In, KernelInfo &K) {
    In.mapRequired("name", K.Name);
    In.mapRequired("execution_env", K.Environment);
    In.mapOptional("payload_arguments", K.PayloadArguments);
    In.mapOptional("per_thread_payload_arguments", K.PerThreadPayloadArguments);
    In.mapOptional("binding_table_indices", K.BindingTableIndices);
    In.mapOptional("per_thread_memory_buffers", K.PerThreadMemoryBuffers);
    In.mapOptional("inline_samplers", K.InlineSamplers);
  }
};

template <> struct MappingTraits<KernelMiscInfo> {
  static void mapping(IO &In, KernelMiscInfo &K) {
    In.mapRequired("name", K.Name);
    In.mapOptional("args_info", K.ArgsInfo);
  }
};

template <> struct MappingTraits<ZeInfoFile> {
  static void mapping(IO &In, ZeInfoFile &D) {
    In.mapOptional("kernels", D.Kernels);
    In.mapOptional("kernels_misc_info", D.MiscInfo);
  }
};

} // namespace llvm::yaml

namespace kernelcc::runner::sim {

static void keepFirstError(const SMDiagnostic &Diagnostic, void *Context) {
  auto &Problem = *static_cast<std::string *>(Context);
  if (Diagnostic.getKind() == SourceMgr::DK_Error && Problem.empty())
    Problem = formatv("line {0}: {1}", Diagnostic.getLineNo(),
                      Diagnostic.getMessage());
}

Expected<std::vector<KernelInfo>> parseZeInfo(StringRef Text) {
  std::string Problem;
  yaml::Input In(Text, nullptr, keepFirstError, &Problem);
  In.setAllowUnknownKeys(true);
  ZeInfoFile Doc;
  In >> Doc;
  if (In.error())
    return failure(".ze_info, {0}", Problem);

  StringMap<std::vector<ArgumentInfo>> Arguments;
  for (KernelMiscInfo &Misc : Doc.MiscInfo)
    Arguments[Misc.Name] = std::move(Misc.ArgsInfo);
  for (KernelInfo &Kernel : Doc.Kernels)
    Kernel.ArgsInfo = Arguments.lookup(Kernel.Name);
  return std::move(Doc.Kernels);
}

static ArgumentKind kindOf(const PayloadArgument &Entry) {
  StringRef Type = Entry.ArgType;
  if (Type == "arg_byvalue")
    return ArgumentKind::Value;
  if (Entry.AddrSpace == "image" || Type.starts_with("image_"))
    return ArgumentKind::Image;
  if (Entry.AddrSpace == "sampler" || Type.starts_with("sampler_"))
    return ArgumentKind::Sampler;
  return Entry.AddrMode == "slm" ? ArgumentKind::Local : ArgumentKind::Buffer;
}

KernelSignature signatureOf(const KernelInfo &Kernel) {
  KernelSignature Signature{Kernel.Name, {}, {}};
  std::vector<Parameter> &Parameters = Signature.Parameters;
  auto At = [&](size_t Index) -> Parameter & {
    Parameters.resize(std::max(Parameters.size(), Index + 1));
    return Parameters[Index];
  };
  for (const PayloadArgument &Entry : Kernel.PayloadArguments) {
    if (!Entry.ArgIndex)
      continue;
    Parameter &P = At(*Entry.ArgIndex);
    P.Kind = kindOf(Entry);
    if (Entry.ImageType)
      P.Shape = Entry.ImageType;
  }
  for (const ArgumentInfo &Info : Kernel.ArgsInfo) {
    Parameter &P = At(Info.Index);
    auto [TypeName, Size] = StringRef(Info.TypeName).rsplit(';');
    P.Name = Info.Name;
    P.TypeName = TypeName;
    if (uint64_t Bytes;
        P.Kind == ArgumentKind::Value && !Size.getAsInteger(10, Bytes) && Bytes)
      P.ValueBytes = Bytes;
  }
  ArrayRef<uint32_t> Required = Kernel.Environment.RequiredWorkGroupSize;
  if (!Required.empty() && !is_contained(Required, 0u))
    Signature.RequiredLocal = Range{Required[0], Required[1], Required[2]};
  return Signature;
}

} // namespace kernelcc::runner::sim
