#include "runner/vulkan/Inputs.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::vulkan {

/// Writes Data into Block, which grows by whole words up to Limit.
static Error place(Bytes &Block, uint64_t OffsetBytes, ArrayRef<uint8_t> Data,
                   uint64_t Limit, StringRef What) {
  uint64_t End = alignTo(OffsetBytes + Data.size(), 4);
  if (End > Limit)
    return failure("the kernel needs {0} bytes of {1}, and the device has {2}",
                   End, What, Limit);
  Block.resize(std::max<uint64_t>(Block.size(), End));
  copy(Data, Block.begin() + OffsetBytes);
  return Error::success();
}

/// Does nothing if the module has no place for the words.
Error ShaderInputs::push(std::optional<uint32_t> OffsetBytes,
                         ArrayRef<uint64_t> Words) {
  if (!OffsetBytes)
    return Error::success();
  Bytes Data;
  for (uint64_t Word : Words)
    appendBits(Data, Word, 4);
  ArgumentPlace Place;
  Place.OffsetBytes = *OffsetBytes;
  return setValue(Place, Data);
}

Error ShaderInputs::setValue(const ArgumentPlace &Place,
                             ArrayRef<uint8_t> Data) {
  if (!Place.Descriptor)
    return place(PushConstants, Place.OffsetBytes, Data,
                 D.limits().maxPushConstantsSize, "push constants");
  ConstantData &Buffer = ValueBuffers[*Place.Descriptor];
  Buffer.Type = Place.Type;
  return place(Buffer.Data, Place.OffsetBytes, Data,
               D.limits().maxStorageBufferRange, "arguments");
}

/// A null buffer is bound as one word.
Error ShaderInputs::setBuffer(const ArgumentPlace &Place, Launch &L,
                              unsigned Index) {
  if (Place.NullSpecId)
    Specialization[*Place.NullSpecId] = L.Arguments[Index].isNullBuffer();
  unsigned Holder = L.Arguments[Index].SameAs.value_or(Index);
  Descriptor &Buffer = Buffers[Holder];
  if (!Buffer.Buffer.buffer)
    if (Error E = Memory.addBuffer(L.Arguments[Holder].Data, Place.Type)
                      .moveInto(Buffer))
      return E;
  Descriptors[*Place.Descriptor] = {Place.Type, Buffer.Buffer};
  return Error::success();
}

Error ShaderInputs::setImage(const ArgumentPlace &Place, Argument &A) {
  if (Error E = push(Place.OrderOffset, uint64_t(A.Image.Order)))
    return E;
  if (Error E = push(Place.ChannelOffset, uint64_t(A.Image.Channel)))
    return E;
  return Memory.addImage(A.Image, A.Data, Place.Type)
      .moveInto(Descriptors[*Place.Descriptor]);
}

Error ShaderInputs::setSampler(const ArgumentPlace &Place,
                               SamplerDescription Sampler) {
  if (Error E = push(Place.SamplerMaskOffset, samplerMask(Sampler)))
    return E;
  // A kernel that takes the mask normalizes its coordinates itself.
  Sampler.Normalized |= Place.SamplerMaskOffset.has_value();
  return Memory.addSampler(Sampler).moveInto(Descriptors[*Place.Descriptor]);
}

Error ShaderInputs::setArgument(const ArgumentPlace &Place, Launch &L,
                                unsigned Index) {
  Argument &A = L.Arguments[Index];
  switch (A.Kind) {
  case ArgumentKind::Value:
    return setValue(Place, A.Data);
  case ArgumentKind::Buffer:
    return setBuffer(Place, L, Index);
  case ArgumentKind::Local:
    Specialization[Place.LengthSpecId] =
        divideCeil(A.LocalBytes, Place.ElementBytes);
    return Error::success();
  case ArgumentKind::Image:
    return setImage(Place, A);
  case ArgumentKind::Sampler:
    return setSampler(Place, A.Sampler);
  }
  llvm_unreachable("unknown argument kind");
}

Error ShaderInputs::setArguments(size_t Kernel, Launch &L) {
  const KernelSignature &Signature = Module.Signatures[Kernel];
  for (auto [Index, Place] : enumerate(Module.Kernels[Kernel].Arguments))
    if (Signature.Parameters[Index].Kind)
      if (Error E = setArgument(Place, L, Index))
        return inContext(describeParameter(Signature, Index), std::move(E));
  for (auto &[Where, Buffer] : ValueBuffers) {
    // The shader may read whole vectors.
    Buffer.Data.resize(alignTo(Buffer.Data.size(), 16));
    if (Error E = Memory.addBuffer(Buffer.Data, Buffer.Type)
                      .moveInto(Descriptors[Where]))
      return E;
  }
  return Error::success();
}

Error ShaderInputs::setRegion(const Launch &L, const Range &Local,
                              const Region &R) {
  Range FirstId, GroupCount;
  for (size_t I = 0; I < Local.size(); ++I) {
    FirstId[I] = L.Offset[I] + R.FirstItem[I];
    GroupCount[I] = divideCeil(L.Global[I], Local[I]);
    if (Module.LocalSizeIds)
      Specialization[(*Module.LocalSizeIds)[I]] = R.GroupSize[I];
    if (Module.GlobalOffsetIds)
      Specialization[(*Module.GlobalOffsetIds)[I]] = L.Offset[I];
  }
  if (Module.DimensionsId)
    Specialization[*Module.DimensionsId] = L.Dimensions;
  const RangePlaces &Places = Module.Ranges;
  for (const auto &[OffsetBytes, Words] :
       {std::pair(Places.GlobalOffset, L.Offset),
        std::pair(Places.EnqueuedLocalSize, Local),
        std::pair(Places.GlobalSize, L.Global),
        std::pair(Places.RegionOffset, FirstId),
        std::pair(Places.GroupCount, GroupCount),
        std::pair(Places.RegionGroupOffset, R.FirstGroup)})
    if (Error E = push(OffsetBytes, Words))
      return E;
  return Error::success();
}

} // namespace kernelcc::runner::vulkan
