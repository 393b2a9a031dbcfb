#include "target/visa/machine/Transforms.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace kernelcc::visa {

void removeDeadCode(Kernel &K) {
  std::vector<SmallVector<const Inst *, 2>> Writers(K.Variables.size());
  std::vector<bool> IsNeeded(K.Variables.size());
  SmallVector<const Inst *> Work;
  auto Need = [&](VariableId Var) {
    if (!IsNeeded[Var])
      append_range(Work, Writers[Var]);
    IsNeeded[Var] = true;
  };
  auto HasEffect = [&](const Inst &I) {
    return infoOf(I.Op).Is == OpcodeInfo::Effect ||
           K.Variables[I.Operands.front().Var].isPredefined();
  };

  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Insts)
      if (HasEffect(I))
        Work.push_back(&I);
      else
        Writers[I.Operands.front().Var].push_back(&I);
  for (const Block &B : K.Blocks)
    if (B.Condition.hasVariable())
      Need(B.Condition.Var);
  while (!Work.empty()) {
    const Inst &I = *Work.pop_back_val();
    if (I.Predicate.hasVariable())
      Need(I.Predicate.Var);
    for (const Operand &O : I.sources())
      if (O.hasVariable())
        Need(O.Var);
    for (const Operand &O : I.Operands)
      if (O.Is == Operand::Indirect)
        Need(O.Index);
  }
  for (Block &B : K.Blocks)
    erase_if(B.Insts, [&](const Inst &I) {
      return !HasEffect(I) && !IsNeeded[I.Operands.front().Var];
    });
}

static void expandCopy(const Inst &Copy, std::vector<Inst> &Out) {
  const Operand &To = Copy.Operands[0], &From = Copy.Operands[1];
  unsigned RowBytes = Copy.Lanes.Count * bytesOf(To.Ty);
  for (unsigned Done = 0; Done < To.Bytes; Done += RowBytes) {
    Inst &Move = Out.emplace_back(Copy);
    Move.Op = Opcode::Mov;
    unsigned Stride = Copy.Lanes.Count > 1;
    Move.Operands = {
        Operand::region(To.Var, To.Ty, Stride, To.Offset + Done),
        Operand::region(From.Var, To.Ty, Stride, From.Offset + Done)};
  }
}

void expandPseudos(Kernel &K) {
  for (Block &B : K.Blocks) {
    std::vector<Inst> Expanded;
    for (Inst &I : B.Insts)
      if (I.Op == Opcode::Copy)
        expandCopy(I, Expanded);
      else if (I.Op != Opcode::Undefine)
        Expanded.push_back(std::move(I));
    B.Insts = std::move(Expanded);
  }
}

/// Leads each edge past the empty blocks that it would only pass through, and
/// leaves those with no successor. An empty latch stays, for
/// lanes have to wait for each other before the next iteration.
static void skipEmptyBlocks(Kernel &K) {
  auto IsEmpty = [](const Block &B) {
    return B.Insts.empty() && B.Successors.size() == 1 && !B.IsEntry;
  };
  for (unsigned Number = K.Blocks.size(); Number--;)
    for (unsigned &To : K.Blocks[Number].Successors)
      if (To > Number && IsEmpty(K.Blocks[To]) &&
          K.Blocks[To].Successors.front() > To)
        To = K.Blocks[To].Successors.front();

  std::vector<unsigned> EdgesIn(K.Blocks.size());
  for (auto [Number, B] : enumerate(K.Blocks)) {
    if (!B.IsEntry && !EdgesIn[Number])
      B.Successors.clear();
    for (unsigned To : B.Successors)
      ++EdgesIn[To];
  }
}

static void appendGoto(Kernel &K, Block &B, unsigned Target,
                       Operand Condition = {}) {
  bool AsOne = Condition.Is == Operand::Null || B.BranchesAsOne;
  Inst &Goto = B.Insts.emplace_back();
  Goto.Op = K.SimdWidth == 1 ? Opcode::Jmp : Opcode::Goto;
  Goto.Lanes = {AsOne ? 1 : K.SimdWidth, 0, false};
  Goto.Operands = {Operand::numbered(Operand::Label, Target)};
  Goto.Predicate = Condition;
  Goto.Source = B.BranchSource;
}

void lowerBranches(Kernel &K) {
  skipEmptyBlocks(K);
  unsigned Next = K.Blocks.size();
  for (unsigned Number = K.Blocks.size(); Number--;) {
    Block &B = K.Blocks[Number];
    if (B.Insts.empty() && B.Successors.empty())
      continue;
    if (!B.Successors.empty()) {
      // The lanes that stay behind go to the nearer block ahead.
      unsigned Taken = B.Successors.front(), Rest = B.Successors.back();
      Operand Condition = B.Condition;
      if (Taken > Number && (Rest <= Number || Taken < Rest)) {
        std::swap(Taken, Rest);
        Condition.Mod =
            Condition.Mod == Modifier::Not ? Modifier::None : Modifier::Not;
      }
      if (Taken != Rest)
        appendGoto(K, B, Taken, Condition);
      if (Rest != Next)
        appendGoto(K, B, Rest);
    }
    B.Successors.clear();
    B.Condition = {};
    Next = Number;
  }
}

} // namespace kernelcc::visa
