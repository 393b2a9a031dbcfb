#include "target/visa/machine/Transforms.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace kernelcc::visa {

/// Whether it does the same when run on each half of its lanes in turn.
static bool canRunInHalves(const Inst &I) {
  if (infoOf(I.Op).Is != OpcodeInfo::Alu || I.Lanes.NoMask)
    return false;
  const Operand &Result = I.Operands.front();
  return all_of(I.Operands, [&](const Operand &O) {
    if (O.Is != Operand::Region)
      return O.Is == Operand::Immediate || O.Is == Operand::Named;
    return !O.Width &&
           (O.Var != Result.Var || O.strideBytes() == Result.strideBytes());
  });
}

/// The number of lanes in a half of each variable to be cut, or else 0.
static std::vector<unsigned> chooseVariables(const Kernel &K) {
  std::vector<unsigned> HalfLanes(K.Variables.size());
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Insts)
      if (I.Op == Opcode::Mov && I.Operands[1].Is == Operand::Region) {
        const Operand &From = I.Operands[1];
        const Variable &V = K.Variables[From.Var];
        unsigned Bytes = K.extent(I, From).size();
        if (V.Shares == Sharing::PerLane && From.Ty == I.Operands[0].Ty &&
            From.Stride == 1 && Bytes == K.RegisterBytes && V.Size == 2 * Bytes)
          HalfLanes[From.Var] = I.Lanes.Count;
      }
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Insts)
      for (const Operand &O : I.Operands) {
        if (!O.hasVariable() || !HalfLanes[O.Var])
          continue;
        ByteRange Bytes = K.extent(I, O);
        bool InOneHalf =
            Bytes.Begin / K.RegisterBytes == (Bytes.End - 1) / K.RegisterBytes;
        if (!InOneHalf &&
            (!canRunInHalves(I) || I.Lanes.Count != 2 * HalfLanes[O.Var]))
          HalfLanes[O.Var] = 0;
      }
  return HalfLanes;
}

bool splitVariables(Kernel &K) {
  std::vector<unsigned> HalfLanes = chooseVariables(K);
  std::vector<VariableId> UpperHalf(HalfLanes.size());
  for (auto [Var, Lanes] : enumerate(HalfLanes))
    if (Lanes) {
      K.Variables[Var].Size = K.RegisterBytes;
      UpperHalf[Var] = K.add(K.Variables[Var]);
    }
  if (K.Variables.size() == HalfLanes.size())
    return false;

  auto IsCut = [&](const Operand &O) {
    return O.hasVariable() && HalfLanes[O.Var];
  };
  for (Block &B : K.Blocks) {
    std::vector<Inst> Rewritten;
    for (const Inst &I : B.Insts) {
      unsigned Pieces =
          1 + any_of(I.Operands, [&](const Operand &O) {
            return IsCut(O) && K.extent(I, O).size() > K.RegisterBytes;
          });
      for (unsigned Piece = 0; Piece < Pieces; ++Piece) {
        Inst &New = Rewritten.emplace_back(I);
        New.Lanes.Count /= Pieces;
        New.Lanes.First += Piece * New.Lanes.Count;
        for (Operand &O : New.Operands) {
          O = O.skip(Piece * New.Lanes.Count);
          if (IsCut(O) && O.Offset >= K.RegisterBytes) {
            O.Var = UpperHalf[O.Var];
            O.Offset -= K.RegisterBytes;
          }
        }
      }
    }
    B.Insts = std::move(Rewritten);
  }
  return true;
}

} // namespace kernelcc::visa
