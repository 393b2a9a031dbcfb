//===----------------------------------------------------------------------===//
// The part of FunctionWriter that prints the primitives which are not just one
// instruction on their operands.
//===----------------------------------------------------------------------===//

#include "target/vulkan/FunctionWriter.h"

using namespace llvm;
using namespace kernelcc;
using spv::Capability;
using spv::Op;

static std::optional<spv::BuiltIn> builtInFor(Primitive P) {
  switch (P) {
  case Primitive::RegionItemId:
    return spv::BuiltIn::GlobalInvocationId;
  case Primitive::RegionGroupId:
    return spv::BuiltIn::WorkgroupId;
  case Primitive::LocalId:
    return spv::BuiltIn::LocalInvocationId;
  case Primitive::MaxSubGroupSize:
    return spv::BuiltIn::SubgroupSize;
  case Primitive::NumSubGroups:
    return spv::BuiltIn::NumSubgroups;
  case Primitive::SubGroupId:
    return spv::BuiltIn::SubgroupId;
  case Primitive::SubGroupLocalId:
    return spv::BuiltIn::SubgroupLocalInvocationId;
  default:
    return std::nullopt;
  }
}

SpirvId FunctionWriter::pushConstant(unsigned OffsetBytes) {
  return load(Globals.pushConstants(F), Out.wordType(),
              {Out.number(OffsetBytes / 4)});
}

SpirvId FunctionWriter::writeLaunchQuery(CallInst &Call, Primitive P) {
  std::optional<spv::BuiltIn> BuiltIn = builtInFor(P);
  if (BuiltIn && Call.arg_empty()) {
    Out.require(Capability::GroupNonUniform);
    return load(Globals.builtIn(*BuiltIn, 1), Out.wordType());
  }
  unsigned Dimension = constantOperand(Call, 0);
  if (BuiltIn)
    return load(Globals.builtIn(*BuiltIn, 3), Out.wordType(),
                {Out.number(Dimension)});
  if (P == Primitive::LocalSize)
    return Globals.groupExtent(Dimension);
  return pushConstant(Layout.LaunchOffsets.lookup(P) + 4 * Dimension);
}

SpirvId FunctionWriter::writeArgumentWord(CallInst &Call) {
  Argument &Arg = *F.getArg(constantOperand(Call, 0));
  const ArgumentLayout &Place = Globals.layoutOf(Arg);
  unsigned OffsetBytes = Place.OffsetBytes + 4 * constantOperand(Call, 1);
  if (!Place.Binding)
    return pushConstant(OffsetBytes);
  return load(Globals.valueBuffer(Arg), Out.wordType(),
              {Out.number(0), Out.number(OffsetBytes / 4)});
}

void FunctionWriter::writeBarrier(CallInst &Call, Primitive P) {
  using Mask = spv::MemorySemanticsMask;
  unsigned Flags = fenceFlags(Call);
  Mask Semantics = Flags ? Mask::AcquireRelease : Mask::MaskNone;
  for (auto [Flag, Memory] : {std::pair(FenceLocal, Mask::WorkgroupMemory),
                              std::pair(FenceGlobal, Mask::UniformMemory),
                              std::pair(FenceImage, Mask::ImageMemory)})
    if (Flags & Flag)
      Semantics = Semantics | Memory;

  if (P != Primitive::Fence) {
    if (P == Primitive::SubGroupBarrier)
      Out.require(Capability::GroupNonUniform);
    SpirvId Scope = Out.number(P == Primitive::Barrier ? spv::Scope::Workgroup
                                                       : spv::Scope::Subgroup);
    emit(Op::OpControlBarrier, {Scope, Scope, Out.number(Semantics)});
  } else if (Flags) {
    auto *Scope = dyn_cast<ConstantInt>(Call.getArgOperand(1));
    bool InGroup = Scope && Scope->equalsInt(unsigned(FenceScope::WorkGroup));
    emit(Op::OpMemoryBarrier,
         {Out.number(InGroup ? spv::Scope::Workgroup : spv::Scope::Device),
          Out.number(Semantics)});
  }
}

static Op groupOpcode(GroupOperation Operation, bool IsFloat) {
  static constexpr Op Integer[] = {
      Op::OpGroupNonUniformIAdd,       Op::OpGroupNonUniformIMul,
      Op::OpGroupNonUniformSMin,       Op::OpGroupNonUniformSMax,
      Op::OpGroupNonUniformUMin,       Op::OpGroupNonUniformUMax,
      Op::OpGroupNonUniformBitwiseAnd, Op::OpGroupNonUniformBitwiseOr,
      Op::OpGroupNonUniformBitwiseXor};
  static constexpr Op Float[] = {
      Op::OpGroupNonUniformFAdd, Op::OpGroupNonUniformFMul,
      Op::OpGroupNonUniformFMin, Op::OpGroupNonUniformFMax};
  return (IsFloat ? Float : Integer)[unsigned(Operation)];
}

SpirvId FunctionWriter::writeCrossLane(CallInst &Call, Primitive P) {
  SpirvId Type = Out.type(Call.getType());
  SpirvId Scope = Out.number(spv::Scope::Subgroup);
  SpirvId Operand = id(Call.getArgOperand(0));
  if (P == Primitive::Ballot) {
    Out.require(Capability::GroupNonUniformBallot);
    return compute(Op::OpGroupNonUniformBallot, Type, {Scope, Operand});
  }
  if (P == Primitive::Reduce || P == Primitive::InclusiveScan) {
    Out.require(Capability::GroupNonUniformArithmetic);
    return compute(groupOpcode(constantOperand<GroupOperation>(Call, 1),
                               Call.getType()->isFloatTy()),
                   Type,
                   {Scope,
                    P == Primitive::Reduce ? spv::GroupOperation::Reduce
                                           : spv::GroupOperation::InclusiveScan,
                    Operand});
  }
  Value *Lane = Call.getArgOperand(1);
  bool Broadcasts =
      P == Primitive::Broadcast &&
      (isa<ConstantInt>(Lane) || Out.version() >= spirvVersion(1, 5));
  Out.require(Broadcasts ? Capability::GroupNonUniformBallot
                         : Capability::GroupNonUniformShuffle);
  return compute(Broadcasts ? Op::OpGroupNonUniformBroadcast
                            : Op::OpGroupNonUniformShuffle,
                 Type, {Scope, Operand, id(Lane)});
}

SpirvId FunctionWriter::writeImageAccess(CallInst &Call, Primitive P) {
  auto &Arg = *cast<Argument>(Call.getArgOperand(0));
  ImageShape Shape = *ImageShape::of(Arg.getType());
  auto Texels = constantOperand<TexelKind>(Call, Call.arg_size() - 1);
  SpirvVariable Variable = Globals.image(Arg, Texels);
  SpirvId Image = load(Variable, Variable.Type);
  SpirvId TexelType = Out.vectorType(Globals.texelLaneType(Texels), 4);
  // Only texels have signed types.
  auto CastTo = [&](SpirvId Type, SpirvId Texel) {
    return Texels == TexelKind::Signed ? compute(Op::OpBitcast, Type, {Texel})
                                       : Texel;
  };
  if (P == Primitive::ImageWrite) {
    Out.require(Capability::StorageImageWriteWithoutFormat);
    emit(Op::OpImageWrite, {Image, id(Call.getArgOperand(1)),
                            CastTo(TexelType, id(Call.getArgOperand(2)))});
    return 0;
  }

  Op Read = Op::OpImageFetch;
  Words Operands = {Image, id(Call.getArgOperand(Call.arg_size() - 2))};
  if (P == Primitive::ImageSample) {
    Read = Op::OpImageSampleExplicitLod;
    SpirvVariable Sampler = Globals.sampler(*Call.getArgOperand(1));
    SpirvId Pair = Out.type(Op::OpTypeSampledImage, {Variable.Type});
    Operands.front() =
        compute(Op::OpSampledImage, Pair, {Image, load(Sampler, Sampler.Type)});
    Operands.append({spv::ImageOperandsMask::Lod,
                     id(ConstantFP::get(F.getContext(), APFloat(0.0f)))});
  } else if (Shape.IsWritable) {
    Read = Op::OpImageRead;
    Out.require(Capability::StorageImageReadWithoutFormat);
  } else if (!Shape.IsBuffer) {
    Operands.append({spv::ImageOperandsMask::Lod, Out.number(0)});
  }
  SpirvId Texel = compute(Read, TexelType, Operands);
  return CastTo(Out.type(Call.getType()), Texel);
}

SpirvId FunctionWriter::writeImageSize(CallInst &Call) {
  auto &Arg = *cast<Argument>(Call.getArgOperand(0));
  ImageShape Shape = *ImageShape::of(Arg.getType());
  SpirvVariable Variable =
      Globals.image(Arg, Globals.useOf(Arg).Texels.value_or(TexelKind::Float));
  SpirvId Image = load(Variable, Variable.Type);
  unsigned Lanes = Shape.Dimensions + Shape.IsArray;
  SpirvId Type = Out.vectorType(Out.wordType(), Lanes);
  Out.require(Capability::ImageQuery);
  SpirvId Size =
      Shape.IsWritable || Shape.IsBuffer
          ? compute(Op::OpImageQuerySize, Type, {Image})
          : compute(Op::OpImageQuerySizeLod, Type, {Image, Out.number(0)});
  if (Lanes == 1)
    return Size;
  unsigned Lane = std::min(constantOperand(Call, 1), Lanes - 1);
  return compute(Op::OpCompositeExtract, Out.wordType(), {Size, Lane});
}

SpirvId FunctionWriter::writePrimitive(CallInst &Call, Primitive P) {
  auto Subject = [&]() -> const ArgumentLayout & {
    return Globals.layoutOf(*cast<Argument>(Call.getArgOperand(0)));
  };
  if (std::optional<ArgumentFact> Fact = factAskedBy(Call))
    return pushConstant(Subject().Facts.lookup(*Fact));
  switch (P) {
  case Primitive::WorkDim:
    return Globals.specConstant(ModuleLayout::WorkDimSpecId, 3);
  case Primitive::ArgumentWord:
    return writeArgumentWord(Call);
  case Primitive::IsNull:
    return compute(Op::OpINotEqual, Out.type(Call.getType()),
                   {Globals.specConstant(*Subject().SpecId, 0), Out.number(0)});
  case Primitive::Barrier:
  case Primitive::SubGroupBarrier:
  case Primitive::Fence:
    writeBarrier(Call, P);
    return 0;
  case Primitive::Shuffle:
  case Primitive::Broadcast:
  case Primitive::Ballot:
  case Primitive::Reduce:
  case Primitive::InclusiveScan:
    return writeCrossLane(Call, P);
  case Primitive::MulHighSigned:
  case Primitive::MulHighUnsigned: {
    SpirvId Half = Out.wordType();
    SpirvId Pair = Out.type(Op::OpTypeStruct, {Half, Half});
    SpirvId Product = compute(
        P == Primitive::MulHighSigned ? Op::OpSMulExtended : Op::OpUMulExtended,
        Pair, ids(Call.args()));
    return compute(Op::OpCompositeExtract, Half, {Product, 1});
  }
  case Primitive::ImageSample:
  case Primitive::ImageRead:
  case Primitive::ImageWrite:
    return writeImageAccess(Call, P);
  case Primitive::ImageQuery:
    return writeImageSize(Call);
  default:
    return writeLaunchQuery(Call, P);
  }
}
