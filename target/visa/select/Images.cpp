//===----------------------------------------------------------------------===//
// Images: the sampler reads those that don't change, typed messages the rest.
//===----------------------------------------------------------------------===//

#include "target/visa/select/Selector.h"

using namespace llvm;

namespace kernelcc::visa {

static constexpr unsigned TypedLanes = 8, SamplerLanes = 16;

Operand Selector::imageSurface(const Value *Image) {
  return bind(Storage::Surface,
              Interface.bindingOf(cast<Argument>(Image)->getArgNo()));
}

void Selector::appendCoordinates(SmallVectorImpl<Operand> &Operands,
                                 const CallInst &Call, unsigned Index,
                                 Channels Lanes) {
  Elements All = elements(Call.getArgOperand(Index));
  All.resize(ImageType(Call.getArgOperand(0)->getType()).coordinates());
  for (const Scalar &Coordinate : All) {
    Operands.push_back(B.payload(Coordinate, Lanes));
    if (isFloat(Coordinate.type()))
      Operands.back().Ty = DataType::F;
  }
}

/// A bit for each channel of the result that is used, and at least one.
static unsigned usedChannels(const CallInst &Call) {
  unsigned Used = 0;
  for (const User *U : Call.users()) {
    const auto *Index = isa<ExtractElementInst>(U)
                            ? dyn_cast<ConstantInt>(U->getOperand(1))
                            : nullptr;
    Used |= Index ? 1 << Index->getLimitedValue(3) : 0xf;
  }
  return std::max(Used, 1u);
}

Elements Selector::selectImageRead(const CallInst &Call, bool Samples) {
  const Value *Image = Call.getArgOperand(0);
  bool IsTyped =
      !Samples && ImageType(Image->getType()).Allows != ImageType::ReadOnly;
  Opcode Op = IsTyped                    ? Opcode::Gather4Typed
              : !Samples                 ? Opcode::LoadLz
              : Figures.has("sample_lz") ? Opcode::SampleLz
                                         : Opcode::SampleL;
  unsigned Used = usedChannels(Call);
  std::string Suffix = ".";
  for (unsigned Channel : seq(4))
    if (Used >> Channel & 1)
      Suffix += "RGBA"[Channel];

  auto Send = [&](Channels Lanes, const Operand &Texels) {
    SmallVector<Operand, 8> Operands = {Texels, imageSurface(Image)};
    if (Samples)
      Operands.push_back(bind(Storage::Sampler,
                              Interface.samplerIndex(Call.getArgOperand(1))));
    if (Op == Opcode::SampleL) {
      Operands.push_back(B.payload(immediate(0, DataType::F), Lanes));
      Operands.back().Ty = DataType::F;
    }
    appendCoordinates(Operands, Call, Samples ? 2 : 1, Lanes);
    if (IsTyped)
      Operands.resize(6);
    B.append(Op, Lanes, Operands, Suffix);
  };
  DataType Ty = dataTypeOf(Call.getType());
  Elements Got =
      receive(Ty, popcount(Used), IsTyped ? TypedLanes : SamplerLanes, Send);
  for (unsigned Channel : seq(4))
    if (!(Used >> Channel & 1))
      Got.insert(Got.begin() + Channel, immediate(0, Ty));
  return Got;
}

void Selector::selectImageWrite(const CallInst &Call) {
  Elements Texel = elements(Call.getArgOperand(2));
  for (Channels Lanes : B.groups(TypedLanes)) {
    SmallVector<Operand, 8> Operands = {B.payload(Texel, Lanes),
                                        imageSurface(Call.getArgOperand(0))};
    Operands.front().Ty = Texel.front().type();
    appendCoordinates(Operands, Call, 1, Lanes);
    Operands.resize(6);
    B.append(Opcode::Scatter4Typed, Lanes, Operands, ".RGBA");
  }
}

} // namespace kernelcc::visa
