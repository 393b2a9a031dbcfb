#include "target/visa/Zebin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;

namespace kernelcc::visa {
namespace {

/// The keys and values of a YAML mapping, in order.
struct Mapping {
  Mapping &add(StringRef Key, const Twine &Value) {
    Lines.push_back((Key + ": " + Value).str());
    return *this;
  }
  Mapping &add(StringRef Key, uint64_t Value) { return add(Key, Twine(Value)); }
  Mapping &addText(StringRef Key, StringRef Text);
  void addIf(bool Holds, StringRef Key) {
    if (Holds)
      add(Key, "true");
  }
  void addMapping(StringRef Key, const Mapping &Inner);
  void addList(StringRef Key, ArrayRef<Mapping> Items);

  std::vector<std::string> Lines;
};

} // namespace

Mapping &Mapping::addText(StringRef Key, StringRef Text) {
  if (yaml::needsQuotes(Text) == yaml::QuotingType::None)
    return add(Key, Text);
  std::string Quoted;
  for (char C : Text)
    Quoted.append(C == '\'' ? 2 : 1, C == '\n' ? ' ' : C);
  return add(Key, "'" + Quoted + "'");
}

void Mapping::addMapping(StringRef Key, const Mapping &Inner) {
  Lines.push_back(Key.str() + ":");
  for (const std::string &Line : Inner.Lines)
    Lines.push_back("  " + Line);
}

void Mapping::addList(StringRef Key, ArrayRef<Mapping> Items) {
  if (!Items.empty())
    Lines.push_back(Key.str() + ":");
  for (const Mapping &Item : Items)
    for (auto [Index, Line] : enumerate(Item.Lines))
      Lines.push_back((Index ? "    " : "  - ") + Line);
}

static Mapping entry(StringRef Type, unsigned Offset, unsigned Bytes) {
  return Mapping()
      .add("arg_type", Type)
      .add("offset", Offset)
      .add("size", Bytes);
}

static Mapping pointerEntry(const Argument &Arg, StringRef Mode,
                            PayloadField Field = {}) {
  Mapping M = entry("arg_bypointer", Field.OffsetBytes, Field.Bytes);
  M.add("arg_index", Arg.getArgNo()).add("addrmode", Mode);
  if (isSampler(Arg.getType()))
    return M.add("addrspace", "sampler").add("access_type", "readwrite");
  if (isImage(Arg.getType())) {
    static constexpr StringLiteral Accesses[] = {"readonly", "writeonly",
                                                 "readwrite"};
    ImageType Image(Arg.getType());
    std::string Shape = Image.Shape == ImageType::Buffer
                            ? "buffer"
                            : utostr(Image.dimensions()) + "d";
    return M.add("addrspace", "image")
        .add("access_type", Accesses[Image.Allows])
        .add("image_type", "image_" + Shape + (Image.IsArray ? "_array" : "") +
                               (Image.IsDepth ? "_depth" : ""));
  }
  unsigned Space = Arg.getType()->getPointerAddressSpace();
  M.add("addrspace", Space == LocalSpace      ? "local"
                     : Space == ConstantSpace ? "constant"
                                              : "global");
  M.add("access_type", Space == ConstantSpace ? "readonly" : "readwrite");
  // Kernels cast these to vectors, whatever they are declared to hold.
  if (Space == LocalSpace)
    M.add("slm_alignment",
          std::clamp<uint64_t>(Arg.getParamAlign().valueOrOne().value(), 16,
                               128));
  return M;
}

static Mapping payloadEntry(const Function &Kernel, InputKind Kind,
                            unsigned Index, PayloadField Field) {
  static constexpr StringLiteral Types[] = {"",
                                            "",
                                            "global_id_offset",
                                            "enqueued_local_size",
                                            "local_size",
                                            "global_size",
                                            "group_count",
                                            "work_dimensions",
                                            "printf_buffer",
                                            "arg_byvalue",
                                            "buffer_offset",
                                            "sampler_snap_wa",
                                            "image_width",
                                            "image_height",
                                            "image_depth",
                                            "image_array_size",
                                            "image_channel_order",
                                            "image_channel_data_type"};
  const Argument *Arg =
      Kind >= InputKind::Argument ? Kernel.getArg(Index) : nullptr;
  if (Kind == InputKind::Argument && Arg->getType()->isPointerTy() &&
      !Arg->hasByValAttr())
    return pointerEntry(*Arg,
                        Arg->getType()->getPointerAddressSpace() == LocalSpace
                            ? "slm"
                            : "stateless",
                        Field);
  Mapping M =
      entry(Types[static_cast<unsigned>(Kind)], Field.OffsetBytes, Field.Bytes);
  return Arg ? M.add("arg_index", Index) : M;
}

static Mapping inlineSampler(unsigned Index, unsigned Mask) {
  static constexpr StringLiteral Modes[] = {"none", "clamp_edge",
                                            "clamp_border", "repeat", "mirror"};
  Mapping M;
  M.add("sampler_index", Index)
      .add("addrmode", Modes[std::min((Mask & SamplerAddressing) >> 1, 4u)])
      .add("filtermode", Mask & SamplerLinear ? "linear" : "nearest")
      .addIf(Mask & SamplerNormalized, "normalized");
  return M;
}

static void addSizes(Mapping &M, StringRef Key, const Function &Kernel,
                     StringRef Attribute) {
  const MDNode *Sizes = Kernel.getMetadata(Attribute);
  if (!Sizes)
    return;
  auto Texts = map_range(Sizes->operands(), [](const MDOperand &Size) {
    return utostr(mdconst::extract<ConstantInt>(Size)->getZExtValue());
  });
  M.add(Key, "[ " + join(SmallVector<std::string>(Texts), ", ") + " ]");
}

static Mapping environment(const CompiledKernel &C, const TargetDescription &T,
                           const CodeGenOptions &Options) {
  const KernelInterface &Interface = C.Interface;
  Mapping M;
  auto AddNonZero = [&](StringRef Key, uint64_t Value) {
    if (Value)
      M.add(Key, Value);
  };
  AddNonZero("barrier_count", Interface.HasBarrier);
  M.add("grf_count", C.Visa.Registers);
  M.addIf(Options.LargeBuffers, "has_4gb_buffers");
  M.addIf(Interface.HasDpas, "has_dpas");
  M.addIf(Interface.HasImageFence, "has_fence_for_image_access");
  M.addIf(Interface.HasGlobalAtomics, "has_global_atomics");
  AddNonZero("inline_data_payload_size", T.Visa.InlineDataBytes);
  AddNonZero("offset_to_skip_per_thread_data_load",
             C.Code.CrossThreadStartBytes);
  AddNonZero("required_sub_group_size", Interface.RequiredSimdWidth);
  addSizes(M, "required_work_group_size", *Interface.Kernel,
           "reqd_work_group_size");
  M.add("simd_size", C.Visa.SimdWidth);
  AddNonZero("slm_size", Interface.LocalBytes);
  return M;
}

static Mapping describe(const CompiledKernel &C, const TargetDescription &T,
                        const CodeGenOptions &Options) {
  const KernelInterface &Interface = C.Interface;
  const Function &Kernel = *Interface.Kernel;
  SmallVector<Mapping> Payload, Bindings, Literals;
  for (auto [Slot, Index] : enumerate(Interface.Bindings)) {
    Payload.push_back(pointerEntry(*Kernel.getArg(Index), "stateful"));
    Bindings.push_back(
        Mapping().add("bti_value", Slot).add("arg_index", Index));
  }
  for (auto [Slot, Sampler] : enumerate(Interface.Samplers))
    if (Sampler.first == KernelInterface::Literal)
      Literals.push_back(inlineSampler(Slot, Sampler.second));
    else
      Payload.push_back(pointerEntry(*Kernel.getArg(Sampler.first), "stateful")
                            .add("sampler_index", Slot)
                            .add("sampler_type", "texture"));
  for (auto &[Key, Field] : Interface.Payload)
    Payload.push_back(payloadEntry(Kernel, Key.first, Key.second, Field));

  Mapping M;
  M.addText("name", C.Visa.Name);
  M.addMapping("execution_env", environment(C, T, Options));
  M.addList("payload_arguments", Payload);
  M.addList(
      "per_thread_payload_arguments",
      entry("local_id", 0,
            Interface.localIdBytes(C.Visa.SimdWidth, C.Visa.RegisterBytes)));
  M.addList("binding_table_indices", Bindings);
  if (C.scratchBytes())
    M.addList("per_thread_memory_buffers",
              Mapping()
                  .add("type", "scratch")
                  .add("usage", "single_space")
                  .add("size", std::max<uint64_t>(
                                   PowerOf2Ceil(C.scratchBytes()), 1024)));
  M.addList("inline_samplers", Literals);
  return M;
}

static StringRef argumentText(const Argument &Arg, StringRef Kind) {
  const MDNode *List = Arg.getParent()->getMetadata(Kind);
  const auto *Text = List && Arg.getArgNo() < List->getNumOperands()
                         ? dyn_cast<MDString>(List->getOperand(Arg.getArgNo()))
                         : nullptr;
  return Text ? Text->getString() : "";
}

/// What clGetKernelArgInfo answers.
static Mapping describeArgument(const Argument &Arg) {
  static constexpr StringLiteral Spaces[] = {"__private", "__global",
                                             "__constant", "__local"};
  Type *Ty = Arg.hasByValAttr() ? Arg.getParamByValType() : Arg.getType();
  unsigned Space = isImage(Ty) ? GlobalSpace : PrivateSpace;
  if (Ty->isPointerTy())
    Space = Ty->getPointerAddressSpace() % std::size(Spaces);
  StringRef Qualifiers = argumentText(Arg, "kernel_arg_type_qual");
  uint64_t Bytes = Arg.getParent()->getDataLayout().getTypeAllocSize(Ty);
  return Mapping()
      .add("index", Arg.getArgNo())
      .addText("name", argumentText(Arg, "kernel_arg_name"))
      .add("address_qualifier", Spaces[Space])
      .add("access_qualifier",
           isImage(Ty)
               ? "__" + argumentText(Arg, "kernel_arg_access_qual").str()
               : "NONE")
      .addText(
          "type_name",
          (argumentText(Arg, "kernel_arg_type") + ";" + Twine(Bytes)).str())
      .addText("type_qualifiers", Qualifiers.empty() ? "NONE" : Qualifiers);
}

std::string writeZeInfo(ArrayRef<CompiledKernel> Kernels,
                        const TargetDescription &T,
                        const CodeGenOptions &Options) {
  SmallVector<Mapping> Launches, Signatures;
  for (const CompiledKernel &C : Kernels) {
    Launches.push_back(describe(C, T, Options));
    SmallVector<Mapping> Arguments(
        map_range(C.Interface.Kernel->args(), describeArgument));
    if (!Arguments.empty())
      Signatures.emplace_back()
          .addText("name", C.Visa.Name)
          .addList("args_info", Arguments);
  }
  Mapping Top;
  Top.addText("version", ZeInfoVersion);
  Top.addList("kernels", Launches);
  Top.addList("kernels_misc_info", Signatures);
  return "---\n" + join(Top.Lines, "\n") + "\n...\n";
}

} // namespace kernelcc::visa
