#include "runner/simulator/Payload.h"
#include "runner/simulator/PrintfBuffer.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::support::endian;

namespace kernelcc::runner::sim {

constexpr uint64_t MaxGroupItems = 1024, DefaultGroupItems = 256;

constexpr uint64_t DefaultGroupThreads = 32;
constexpr uint64_t MaxThreadMemoryBytes = 1 << 24;

Payload::Payload(const KernelInfo &Kernel, const Program &Code, Launch &L,
                 Resources &Shared)
    : Kernel(Kernel), Code(Code), L(L), Shared(Shared),
      Local(runner::localSize(
          L, std::min(DefaultGroupItems,
                      DefaultGroupThreads * Kernel.Environment.SimdSize))),
      SimdSize(Kernel.Environment.SimdSize),
      SlmBytes(Kernel.Environment.SlmSize) {}

Range Payload::groupCount() const {
  Range Count;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Count[Axis] = divideCeil(L.Global[Axis], Local[Axis]);
  return Count;
}

void Payload::put(const PayloadArgument &Entry, ArrayRef<uint8_t> Value) {
  copy(Value.take_front(Entry.Size),
       Registers.begin() + SharedOffset + Entry.Offset);
}

void Payload::put(const PayloadArgument &Entry, uint64_t Value) {
  uint8_t Data[8];
  write64le(Data, Value);
  put(Entry, ArrayRef(Data));
}

void Payload::put(const PayloadArgument &Entry, const Range &Value) {
  uint8_t Data[12];
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    write32le(Data + 4 * Axis, Value[Axis]);
  put(Entry, ArrayRef(Data));
}

/// The finalizer writes the prologue from the vISA, and the driver lays out
/// memory from .ze_info. If they disagree, a GPU reads the wrong local ids.
Error Payload::checkPrologue(uint32_t SharedBytes) const {
  if (!Shared.Gpu.LoadsPayload || !LocalIds)
    return Error::success();
  uint32_t IdBytes = SharedOffset - Shared.Gpu.GrfBytes;
  if (alignTo(Code.PerThreadInputSize, Shared.Gpu.GrfBytes) != IdBytes)
    return failure(
        "PerThreadInputSize is {0}, but the local ids take {1} bytes",
        Code.PerThreadInputSize, IdBytes);
  uint32_t End = SharedOffset;
  for (const Input &In : Code.Inputs)
    End = std::max(End, In.PayloadOffset + In.Variable.Size);
  if (alignTo(End - SharedOffset, 32) != SharedBytes)
    return failure("the last .input ends at byte {0} of the arguments, but "
                   ".ze_info gives them {1} bytes",
                   End - SharedOffset, SharedBytes);
  return Error::success();
}

Error Payload::layOut() {
  const Device &Gpu = Shared.Gpu;
  if (Code.SimdSize && SimdSize != 1 && Code.SimdSize != SimdSize)
    return failure("SimdSize is {0}, but .ze_info says {1}", Code.SimdSize,
                   SimdSize);
  for (const PayloadArgument &Entry : Kernel.PerThreadPayloadArguments) {
    if (Entry.ArgType != "local_id" && Entry.ArgType != "packed_local_ids")
      return failure("unsupported per-thread argument '{0}'", Entry.ArgType);
    LocalIds = &Entry;
  }
  // Without a prologue, the per-thread data takes a register even if empty.
  uint32_t IdBytes = LocalIds ? LocalIds->Size : !Gpu.LoadsPayload;
  SharedOffset = Gpu.GrfBytes + alignTo(IdBytes, Gpu.GrfBytes);
  uint32_t SharedBytes = 0;
  for (const PayloadArgument &Entry : Kernel.PayloadArguments)
    SharedBytes =
        std::max<uint32_t>(SharedBytes, alignTo(Entry.Offset + Entry.Size, 32));
  Registers.resize(SharedOffset + SharedBytes);
  fillWithJunk(MutableArrayRef(Registers).take_front(SharedOffset));
  return checkPrologue(SharedBytes);
}

Region Payload::regionOf(unsigned Index) {
  std::string Name = formatv("argument {0}", Index);
  for (const ArgumentInfo &Info : Kernel.ArgsInfo)
    if (Info.Index == Index && !Info.Name.empty())
      Name += " '" + Info.Name + "'";
  return {Name, L.Arguments[L.Arguments[Index].SameAs.value_or(Index)].Data};
}

Error Payload::bindSurfaces() {
  Addresses.resize(L.Arguments.size());
  for (auto [Index, Arg] : enumerate(L.Arguments)) {
    if (Arg.SameAs)
      Addresses[Index] = Addresses[*Arg.SameAs];
    else if (Arg.Kind == ArgumentKind::Buffer && !Arg.isNullBuffer())
      Addresses[Index] =
          Shared.Memory.mapAcrossBoundary(regionOf(Index).Name, Arg.Data);
  }
  for (auto [Slot, Index] : Kernel.BindingTableIndices) {
    if (Index >= L.Arguments.size())
      return failure(
          "the binding table names argument {0}, which doesn't exist", Index);
    Surface &Bound = Shared.BindingTable[Slot];
    Bound.Memory = regionOf(Index);
    if (L.Arguments[Index].Kind == ArgumentKind::Image)
      Bound.Image = L.Arguments[Index].Image;
  }
  for (const InlineSampler &Inline : Kernel.InlineSamplers)
    Shared.Samplers[Inline.SamplerIndex] = Inline.Sampler;
  return Error::success();
}

uint64_t Payload::allocateSlm(uint64_t Bytes, uint64_t Alignment) {
  uint64_t Offset = alignTo(SlmBytes, std::max<uint64_t>(Alignment, 1));
  SlmBytes = Offset + Bytes;
  return Offset;
}

static uint64_t bytesPerThread(const PerThreadBuffer &Buffer,
                               unsigned SimdSize) {
  return uint64_t(Buffer.Size) * (Buffer.IsSimtThread ? SimdSize : 1);
}

uint64_t Payload::allocatePrivateMemory() {
  for (const PerThreadBuffer &Buffer : Kernel.PerThreadMemoryBuffers)
    if (Buffer.Type == "global")
      PrivateMemory.resize(bytesPerThread(Buffer, SimdSize) *
                           divideCeil(volume(Local), SimdSize));
  return Shared.Memory.map("private memory", PrivateMemory);
}

/// The implicit arguments that describe an image or a sampler.
static std::optional<uint64_t> property(StringRef Name, const Argument &Arg) {
  const ImageDescription &Image = Arg.Image;
  unsigned Axes = coordinateCount(Image.Shape) - isArray(Image.Shape);
  auto Extent = [&](unsigned Axis) {
    return Axis < Axes ? Image.Extent[Axis] : 0;
  };
  const SamplerDescription &Sampler = Arg.Sampler;
  bool Snaps = Sampler.Mode == Addressing::Clamp && !Sampler.Linear;
  // The driver numbers the modes its own way; these follow CL_ADDRESS_*.
  static constexpr uint8_t DriverModes[] = {0, 2, 1, 3, 4};
  return StringSwitch<std::optional<uint64_t>>(Name)
      .Case("image_width", Extent(0))
      .Case("image_height", Extent(1))
      .Case("image_depth", Extent(2))
      .Case("image_array_size", isArray(Image.Shape) ? Image.Extent[Axes] : 0)
      .Case("image_channel_order", uint64_t(Image.Order))
      .Case("image_channel_data_type", uint64_t(Image.Channel))
      .Cases("image_num_mip_levels", "image_num_samples", 0)
      .Case("sampler_address",
            DriverModes[uint32_t(Sampler.Mode) - uint32_t(Addressing::None)])
      .Case("sampler_normalized", Sampler.Normalized ? 8 : 0)
      .Case("sampler_snap_wa", Snaps ? UINT32_MAX : 0)
      .Default(std::nullopt);
}

Error Payload::bindArgument(const PayloadArgument &Entry, unsigned Index) {
  const Argument &Arg = L.Arguments[Index];
  StringRef Type = Entry.ArgType;
  if (Entry.AddrMode == "bindless")
    return failure("bindless arguments are not supported");
  if (Type == "arg_byvalue") {
    size_t From =
        std::min<size_t>(Entry.SourceOffset.value_or(0), Arg.Data.size());
    put(Entry, ArrayRef(Arg.Data).drop_front(From));
  } else if (Type == "arg_bypointer" && Arg.Kind == ArgumentKind::Local) {
    put(Entry, allocateSlm(Arg.LocalBytes, Entry.SlmAlignment));
  } else if (Type == "arg_bypointer" && Entry.SamplerIndex) {
    Shared.Samplers[*Entry.SamplerIndex] = Arg.Sampler;
  } else if (Type == "arg_bypointer" || Type == "buffer_address") {
    put(Entry, Addresses[Index]);
  } else if (Type == "buffer_offset") {
    put(Entry, 0); // Only a sub-buffer starts after its surface does.
  } else if (std::optional<uint64_t> Value = property(Type, Arg)) {
    put(Entry, *Value);
  } else {
    return failure("unsupported payload argument '{0}'", Type);
  }
  return Error::success();
}

Error Payload::bindEntry(const PayloadArgument &Entry) {
  StringRef Type = Entry.ArgType;
  if (Entry.ArgIndex)
    return bindArgument(Entry, *Entry.ArgIndex);
  if (Type == "global_id_offset")
    put(Entry, L.Offset);
  else if (Type == "global_size")
    put(Entry, L.Global);
  else if (Type == "local_size" || Type == "enqueued_local_size")
    put(Entry, Local);
  else if (Type == "group_count")
    put(Entry, groupCount());
  else if (Type == "work_dimensions")
    put(Entry, L.Dimensions);
  else if (Type == "private_base_stateless")
    put(Entry, allocatePrivateMemory());
  else if (Type == "printf_buffer")
    put(Entry, Shared.Memory.map("the printf buffer", PrintfBuffer));
  else
    return failure("unsupported payload argument '{0}'", Type);
  return Error::success();
}

Error Payload::bind() {
  if (Error E = checkGroupLimits(L, MaxGroupItems, Shared.Gpu.SlmBytes))
    return E;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (L.Global[Axis] > UINT32_MAX || L.Offset[Axis] > UINT32_MAX)
      return failure("a global size or offset must fit in 32 bits");
  for (const PerThreadBuffer &Buffer : Kernel.PerThreadMemoryBuffers) {
    if (bytesPerThread(Buffer, SimdSize) > MaxThreadMemoryBytes)
      return failure("a thread has at most {0} bytes of memory",
                     MaxThreadMemoryBytes);
    // The finalizer's spills begin at SpillMemOffset.
    if (Buffer.Type == "scratch")
      ScratchBytes =
          std::max(ScratchBytes, std::min(Buffer.Size, Code.SpillMemOffset));
  }
  if (any_of(Kernel.PayloadArguments, [](const PayloadArgument &Entry) {
        return Entry.ArgType == "printf_buffer";
      }))
    PrintfBuffer = makePrintfBuffer();
  if (Error E = layOut())
    return E;
  if (Error E = bindSurfaces())
    return E;
  for (const PayloadArgument &Entry : Kernel.PayloadArguments)
    if (Error E = bindEntry(Entry))
      return E;
  if (SlmBytes > Shared.Gpu.SlmBytes)
    return failure("it needs {0} bytes of local memory, but {1} has {2}",
                   SlmBytes, Shared.Gpu.Name, Shared.Gpu.SlmBytes);
  Slm.resize(SlmBytes);
  Shared.Slm = {"local memory", Slm};
  return Error::success();
}

void Payload::startGroup(const WorkGroup &Group) {
  static constexpr unsigned DwordOfGroupId[] = {1, 6, 7};
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    write32le(&Registers[4 * DwordOfGroupId[Axis]], Group.Id[Axis]);
  for (const PayloadArgument &Entry : Kernel.PayloadArguments)
    if (Entry.ArgType == "local_size")
      put(Entry, Group.Size);
  fillWithJunk(Slm);
  fillWithJunk(PrivateMemory);
}

void Payload::putLocalIds(const WorkGroup &Group, uint64_t First,
                          unsigned Count) {
  unsigned GrfBytes = Shared.Gpu.GrfBytes;
  unsigned AxisBytes =
      LocalIds->ArgType == "local_id" ? alignTo(2 * SimdSize, GrfBytes) : 2;
  for (unsigned Lane = 0; Lane < Count; ++Lane) {
    Range Id = coordinates(First + Lane, Group.Size);
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (unsigned At = Axis * AxisBytes + 2 * Lane; At + 2 <= LocalIds->Size)
        write16le(&Registers[GrfBytes + At], Id[Axis]);
  }
}

void Payload::startThread(Thread &T, const WorkGroup &Group, unsigned Index) {
  uint64_t First = Index * SimdSize;
  unsigned Count = std::min<uint64_t>(SimdSize, volume(Group.Size) - First);
  if (LocalIds)
    putLocalIds(Group, First, Count);
  // With one work-item to a thread, all lanes are its to use.
  uint32_t Active =
      maskTrailingOnes<uint32_t>(SimdSize == 1 ? MaxLanes : Count);
  T.start(Registers, Index, Active, ScratchBytes);
}

std::string Payload::printed() const {
  return PrintfBuffer.empty() ? ""
                              : formatPrintfBuffer(PrintfBuffer, Shared.Memory);
}

} // namespace kernelcc::runner::sim
