#include "passes/control-flow/Jumps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace kernelcc;

using Place = std::pair<Type *, unsigned>;

static void forEachPlace(BasicBlock &Block,
                         function_ref<void(PHINode &, Place)> Visit) {
  SmallDenseMap<Type *, unsigned> Ranks;
  for (PHINode &Phi : Block.phis())
    Visit(Phi, {Phi.getType(), Ranks[Phi.getType()]++});
}

BasicBlock *JumpRouter::createBlock(const Twine &Name) {
  return BasicBlock::Create(F.getContext(), Name, &F);
}

ConstantInt *JumpRouter::label(const BasicBlock *Target) {
  unsigned Number = Labels.try_emplace(Target, Labels.size()).first->second;
  return ConstantInt::get(Type::getInt32Ty(F.getContext()), Number);
}

SmallVector<Jump, 2> JumpRouter::detach(ArrayRef<BasicBlock *> Sources,
                                        BasicBlock *To) {
  SmallVector<Jump, 2> Jumps;
  SmallDenseMap<BasicBlock *, unsigned> Indices;
  for (BasicBlock *Source : Sources) {
    Indices[Source] = Jumps.size();
    Jumps.push_back({createBlock(""), label(To), {}});
  }
  for (Use &Edge : make_early_inc_range(To->uses()))
    if (auto Found =
            Indices.find(cast<Instruction>(Edge.getUser())->getParent());
        Found != Indices.end())
      Edge.set(Jumps[Found->second].Block);
  forEachPlace(*To, [&](PHINode &Phi, Place Where) {
    for (auto [Source, Incoming] : zip(Phi.blocks(), Phi.incoming_values()))
      if (auto Found = Indices.find(Source); Found != Indices.end())
        Jumps[Found->second].Values[Where] = Incoming;
    Phi.removeIncomingValueIf(
        [&](unsigned I) { return Indices.count(Phi.getIncomingBlock(I)); },
        /*DeletePHIIfEmpty=*/false);
  });
  return Jumps;
}

/// In \p Block, the value that \p Get finds in the jump that was taken.
static Value *joinValues(ArrayRef<Jump> Jumps, BasicBlock *Block, Type *Ty,
                         function_ref<Value *(const Jump &)> Get,
                         const Twine &Name) {
  if (all_equal(map_range(Jumps, Get)))
    return Get(Jumps.front());
  PHINode *Phi = PHINode::Create(Ty, Jumps.size(), Name, Block);
  for (const Jump &J : Jumps)
    Phi->addIncoming(Get(J) ? Get(J) : PoisonValue::get(Ty), J.Block);
  return Phi;
}

Jump JumpRouter::join(ArrayRef<Jump> Jumps, const Twine &Name) {
  Jump Joined{createBlock(Name), nullptr, {}, 0};
  Joined.Label = joinValues(
      Jumps, Joined.Block, Jumps.front().Label->getType(),
      [](const Jump &J) { return J.Label; }, "label");
  for (const Jump &J : Jumps) {
    BranchInst::Create(Joined.Block, J.Block);
    Joined.Edges += J.Edges;
    for (Place Where : make_first_range(J.Values))
      if (!Joined.Values.count(Where))
        Joined.Values[Where] = joinValues(
            Jumps, Joined.Block, Where.first,
            [&](const Jump &Each) { return Each.Values.lookup(Where); }, "");
  }
  return Joined;
}

Jump JumpRouter::fork(const Jump &J, const Twine &Name) {
  Jump Copy = J;
  Copy.Block = createBlock(Name);
  return Copy;
}

void JumpRouter::land(const Jump &J, BasicBlock *To) {
  BranchInst::Create(To, J.Block);
  forEachPlace(*To, [&](PHINode &Phi, Place Where) {
    Phi.addIncoming(J.Values.lookup(Where), J.Block);
  });
}

SmallVector<BasicBlock *> kernelcc::uniquePredecessors(BasicBlock *Block) {
  SmallSetVector<BasicBlock *, 8> Unique(pred_begin(Block), pred_end(Block));
  return SmallVector<BasicBlock *>(Unique.rbegin(), Unique.rend());
}

void kernelcc::repairDominance(Function &F) {
  DominatorTree Dominators(F);
  SmallVector<Instruction *> Broken;
  for (Instruction &I : instructions(F))
    if (!all_of(I.uses(), [&](Use &U) { return Dominators.dominates(&I, U); }))
      Broken.push_back(&I);
  // Phis would take room for each value in each block that it passes.
  for (Instruction *I : Broken)
    DemoteRegToStack(*I);
}
