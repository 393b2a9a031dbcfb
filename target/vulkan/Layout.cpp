#include "target/vulkan/Layout.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// Some drivers copy a table that is built into the code for each work-item.
static constexpr uint64_t MaxBuiltInBytes = 4096;
/// The reflection holds the whole data buffer, as text.
/// More sets than this are valid Vulkan, but clvk has no room for them.
static constexpr unsigned PortableSets = 3;

std::optional<ArgumentFact> kernelcc::factAskedBy(const CallInst &Call) {
  std::optional<Primitive> P = asPrimitive(Call);
  if (P == Primitive::SamplerMask)
    return ArgumentFact::SamplerMask;
  if (P != Primitive::ImageQuery)
    return std::nullopt;
  switch (constantOperand<ImageProperty>(Call, 1)) {
  case ImageProperty::Order:
    return ArgumentFact::ChannelOrder;
  case ImageProperty::DataType:
    return ArgumentFact::ChannelType;
  default:
    return std::nullopt;
  }
}

static std::string initialBytes(const GlobalVariable &Variable) {
  if (const auto *Words =
          dyn_cast<ConstantDataArray>(Variable.getInitializer()))
    return Words->getRawDataValues().str();
  return std::string(variableBytes(Variable), 0);
}

static ArgumentKind kindOf(const Argument &Arg) {
  Type *Ty = Arg.getType();
  if (std::optional<ImageShape> Image = ImageShape::of(Ty)) {
    if (Image->IsBuffer)
      return Image->IsWritable ? ArgumentKind::StorageTexelBuffer
                               : ArgumentKind::UniformTexelBuffer;
    return Image->IsWritable ? ArgumentKind::StorageImage
                             : ArgumentKind::SampledImage;
  }
  if (isSampler(Ty))
    return ArgumentKind::Sampler;
  if (!Ty->isPointerTy() || Arg.hasByValAttr())
    return ArgumentKind::Value;
  return Ty->getPointerAddressSpace() == LocalSpace ? ArgumentKind::Local
                                                    : ArgumentKind::Buffer;
}

static bool hasDescriptor(const Argument &Arg) {
  return kindOf(Arg) != ArgumentKind::Value &&
         kindOf(Arg) != ArgumentKind::Local;
}

static bool hasBinding(const KernelLayout &Kernel) {
  return any_of(Kernel.Arguments,
                [](const ArgumentLayout &Arg) { return Arg.Binding; });
}

static void warnOfClvk(const Value &Where, const Twine &Cause) {
  reportWarning(Where, "clvk-limit", Cause + ", which clvk does not support");
}

static bool isInData(const Value *Object) {
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable && Variable->hasInitializer() &&
         Variable->getAddressSpace() != LocalSpace;
}

namespace {
class Planner {
public:
  Planner(Module &M, const VulkanFigures &Figures) : M(M), Figures(Figures) {}
  std::optional<ModuleLayout> run();

private:
  void survey(Instruction &I);
  void survey(CallInst &Call, Primitive P);
  void decideAccess(Function &Kernel);
  void decideDataAccess();
  void layOutKernel(Function &F, bool NeedsBinding);
  void placeValues(Function &F, unsigned Binding, bool NeedsBinding);
  void placeData(bool Avoid);
  void numberSets();
  void fail(const Value &Where, const Twine &Message) {
    reportError(Where, Message);
    Failed = true;
  }

  Module &M;
  const VulkanFigures &Figures;
  ModuleLayout Layout;
  DenseMap<const Value *, SmallSetVector<ArgumentFact, 2>> Facts;
  SmallPtrSet<const Value *, 4> TestedForNull;
  /// The kernels in which work-items order their accesses to global memory.
  SmallPtrSet<const Function *, 4> Synchronizing;
  unsigned NextSpecId = ModuleLayout::FirstArgumentSpecId;
  bool Failed = false;
};
} // namespace

void Planner::survey(Instruction &I) {
  if (std::optional<Primitive> P = asPrimitive(I))
    return survey(cast<CallInst>(I), *P);
  if (std::optional<ElementAccess> Access = asElementAccess(I)) {
    ObjectUse &Use = Layout.Objects[Access->Object];
    Use.Elements.insert(Access->Element);
    Use.IsWritten |= !isa<LoadInst>(I);
    Use.IsVolatile |= isa<LoadInst, StoreInst>(I) && I.isVolatile();
  }
}

void Planner::survey(CallInst &Call, Primitive P) {
  if (std::optional<ArgumentFact> Fact = factAskedBy(Call))
    Facts[Call.getArgOperand(0)].insert(*Fact);
  switch (P) {
  case Primitive::GlobalSize:
  case Primitive::EnqueuedLocalSize:
  case Primitive::NumGroups:
  case Primitive::GlobalOffset:
  case Primitive::RegionOffset:
  case Primitive::RegionGroupOffset:
    Layout.LaunchOffsets.insert(
        {P, ModuleLayout::TripleBytes * Layout.LaunchOffsets.size()});
    break;
  case Primitive::WorkDim:
    Layout.UsesWorkDim = true;
    break;
  case Primitive::LiteralSampler:
    Layout.Samplers.insert(constantOperand(Call, 0));
    break;
  case Primitive::IsNull:
    TestedForNull.insert(Call.getArgOperand(0));
    break;
  case Primitive::Barrier:
  case Primitive::SubGroupBarrier:
  case Primitive::Fence:
    if (fenceFlags(Call) & (FenceGlobal | FenceImage))
      Synchronizing.insert(Call.getFunction());
    break;
  case Primitive::ImageSample:
  case Primitive::ImageRead:
  case Primitive::ImageWrite: {
    ObjectUse &Use = Layout.Objects[Call.getArgOperand(0)];
    Use.Texels = Use.Texels.value_or(
        constantOperand<TexelKind>(Call, Call.arg_size() - 1));
    Use.IsWritten |= P == Primitive::ImageWrite;
    break;
  }
  default:
    break;
  }
}

/// Two buffer arguments may be one buffer, unless either is `restrict`.
void Planner::decideAccess(Function &Kernel) {
  auto MayBeShared = [](const Argument &Arg) {
    return kindOf(Arg) == ArgumentKind::Buffer && !Arg.hasNoAliasAttr() &&
           Arg.getType()->getPointerAddressSpace() == GlobalSpace;
  };
  bool WritesShared = any_of(Kernel.args(), [&](Argument &Arg) {
    return MayBeShared(Arg) && Layout.Objects[&Arg].IsWritten;
  });
  for (Argument &Arg : Kernel.args()) {
    ObjectUse &Use = Layout.Objects[&Arg];
    bool Changes = Use.IsWritten || (MayBeShared(Arg) && WritesShared);
    Use.IsUnchanging = !Changes && !Use.IsVolatile;
    Use.IsRestricted = Arg.hasNoAliasAttr() && Use.Elements.size() == 1;
    Use.IsCoherent =
        Use.IsVolatile || (Changes && Synchronizing.contains(&Kernel));
  }
}

/// The variables share one buffer, but none of its bytes.
void Planner::decideDataAccess() {
  for (auto &[Object, Use] : Layout.Objects) {
    if (!isInData(Object))
      continue;
    Use.IsUnchanging = !Use.IsWritten;
    Use.IsCoherent =
        Use.IsWritten && (Use.IsVolatile || !Synchronizing.empty());
  }
}

/// Puts the arguments passed by value all in push constants or all in a buffer.
void Planner::placeValues(Function &F, unsigned Binding, bool NeedsBinding) {
  KernelLayout &Kernel = Layout.Kernels[&F];
  auto Values = make_filter_range(Kernel.Arguments, [](ArgumentLayout &Arg) {
    return Arg.Kind == ArgumentKind::Value;
  });
  // clvk keeps the facts and the values in one array, wherever they go.
  unsigned End = Kernel.PushBytes;
  for (ArgumentLayout &Arg : Values) {
    Arg.OffsetBytes = End;
    End += alignTo(Arg.Bytes, 4);
  }
  if (End <= Figures.PushConstantBytes && !NeedsBinding)
    Kernel.PushBytes = End;
  else
    for (ArgumentLayout &Arg : Values)
      Arg.Binding = Binding;
}

void Planner::layOutKernel(Function &F, bool NeedsBinding) {
  const DataLayout &DL = M.getDataLayout();
  KernelLayout &Kernel = Layout.Kernels[&F];
  Kernel.PushBytes = ModuleLayout::TripleBytes * Layout.LaunchOffsets.size();
  unsigned Bindings = 0;
  for (Argument &Arg : F.args()) {
    ArgumentLayout &Place = Kernel.Arguments.emplace_back();
    Place.Kind = kindOf(Arg);
    if (hasDescriptor(Arg))
      Place.Binding = Bindings++;
    if (Place.Kind == ArgumentKind::Local || TestedForNull.contains(&Arg))
      Place.SpecId = NextSpecId++;
    if (Place.Kind == ArgumentKind::Value)
      Place.Bytes = DL.getTypeAllocSize(
          Arg.hasByValAttr() ? Arg.getParamByValType() : Arg.getType());
    if (Place.Kind == ArgumentKind::Local) {
      // The host's size is a multiple of the alignment, but maybe of no more.
      Place.Bytes = Arg.getParamAlign().valueOrOne().value();
      for (Type *Element : Layout.Objects[&Arg].Elements)
        Place.Bytes = MinAlign(Place.Bytes, elementBytes(Element));
    }
    for (ArgumentFact Fact : Facts.lookup(&Arg))
      Place.Facts[Fact] = std::exchange(Kernel.PushBytes, Kernel.PushBytes + 4);
  }
  if (Kernel.PushBytes > Figures.PushConstantBytes)
    fail(F, "kernel '" + sourceName(F) +
                "' asks for the formats of more images than fit in " +
                Twine(Figures.PushConstantBytes) + " bytes of push constants");
  placeValues(F, Bindings, NeedsBinding && Bindings == 0);
}

/// Fills the data buffer. With \p Avoid there is none if the variables are
/// constants, and few enough to be built into the code.
void Planner::placeData(bool Avoid) {
  auto Variables =
      make_filter_range(make_first_range(Layout.Objects), isInData);
  uint64_t TotalBytes = 0;
  for (Value *Object : Variables) {
    TotalBytes += variableBytes(cast<GlobalVariable>(*Object));
    Avoid &= TotalBytes <= MaxBuiltInBytes && !Layout.Objects[Object].IsWritten;
  }
  if (Avoid)
    return;
  for (Value *Object : Variables) {
    auto &Variable = cast<GlobalVariable>(*Object);
    bool WasShort = Layout.Data.size() <= ModuleLayout::DataPartBytes;
    for (Type *Element : Layout.Objects[Object].Elements)
      Layout.Data.resize(alignTo(Layout.Data.size(), elementBytes(Element)));
    Layout.DataOffsets[&Variable] = Layout.Data.size();
    Layout.Data += initialBytes(Variable);
    if (WasShort && Layout.Data.size() > ModuleLayout::DataPartBytes)
      warnOfClvk(Variable, "'" + sourceName(Variable) +
                               "' takes the program's variables past " +
                               Twine(ModuleLayout::DataPartBytes) + " bytes");
  }
}

/// A host numbers the sets that a kernel has from 0. The sets of the whole
/// module only have one number if every kernel has an argument set, or none.
void Planner::numberSets() {
  auto Unbound = find_if_not(Layout.Kernels, [](const auto &Kernel) {
    return hasBinding(Kernel.second);
  });
  bool AnyBinding = any_of(make_second_range(Layout.Kernels), hasBinding);
  bool IsMixed = AnyBinding && Unbound != Layout.Kernels.end();
  Layout.ArgumentSet = !Layout.Samplers.empty();
  unsigned Sets = Layout.ArgumentSet + AnyBinding;
  placeData(IsMixed || Sets + (Layout.PrintfBuffer != nullptr) == PortableSets);
  if (!Layout.Data.empty())
    Layout.DataSet = Sets++;
  if (Layout.PrintfBuffer)
    Layout.PrintfSet = Sets++;

  if (Sets > PortableSets)
    warnOfClvk(*Layout.PrintfBuffer,
               "printf, literal samplers, program-scope data and arguments "
               "need four descriptor sets");
  else if (IsMixed && (Layout.DataSet || Layout.PrintfSet))
    warnOfClvk(*Unbound->first, "kernel '" + sourceName(*Unbound->first) +
                                    "' has no argument to bind, in a program "
                                    "that prints or has program-scope data");
}

std::optional<ModuleLayout> Planner::run() {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      survey(I);
  decideDataAccess();
  if (Layout.Objects.count(printfBuffer(M))) {
    Layout.PrintfBuffer = printfBuffer(M);
    Layout.PrintfBytes = Figures.PrintfBufferBytes;
    Layout.PrintfTexts = printfTexts(M);
  }

  auto Kernels = make_filter_range(M, isKernel);
  bool AllNeedBindings = (Layout.PrintfBuffer ||
                          any_of(make_first_range(Layout.Objects), isInData)) &&
                         any_of(Kernels, [](Function &F) {
                           return any_of(F.args(), hasDescriptor);
                         });
  for (Function &F : Kernels) {
    decideAccess(F);
    layOutKernel(F, AllNeedBindings);
    Layout.SpecializesGroupSize |= !fixedGroupSize(F);
  }
  numberSets();
  return Failed ? std::nullopt : std::optional(std::move(Layout));
}

std::optional<ModuleLayout>
kernelcc::layOutModule(Module &M, const VulkanFigures &Figures) {
  return Planner(M, Figures).run();
}
