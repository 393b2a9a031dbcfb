#include "target/visa/select/ControlFlow.h"
#include "passes/Primitives.h"
#include "target/visa/esimd/Wide.h"
#include "llvm/IR/InstIterator.h"
#include <map>

using namespace llvm;

namespace kernelcc::visa {

ControlFlow::ControlFlow(Function &F, bool FusedThreads)
    : Dominators(F), Loops(Dominators) {
  orderBlocks(F);
  findFrontiers();
  Guarded.resize(Order.size());
  if (FusedThreads)
    findGuardedBlocks();
  findHomes();
  if (!isEsimd(F))
    findDivergence(F);
}

/// A topological order that finishes each loop before it goes on.
void ControlFlow::orderBlocks(Function &F) {
  DenseMap<const BasicBlock *, unsigned> Awaited;
  for (BasicBlock &Block : F)
    Awaited[&Block] = pred_size(&Block) - Loops.isLoopHeader(&Block);
  // The blocks that may come next, for the function and each open loop.
  SmallVector<SmallVector<BasicBlock *>> Ready = {{&F.getEntryBlock()}};
  BasicBlock *Return = nullptr;
  while (!Ready.empty()) {
    if (Ready.back().empty()) {
      Ready.pop_back();
      continue;
    }
    BasicBlock *Block = Ready.back().pop_back_val();
    if (isa<ReturnInst>(Block->getTerminator())) {
      Return = Block;
      continue;
    }
    Order.push_back(Block);
    if (Loops.isLoopHeader(Block))
      Ready.emplace_back();
    for (BasicBlock *Next : reverse(successors(Block)))
      if (--Awaited[Next] == 0)
        Ready[Loops.getLoopDepth(Next) - Loops.isLoopHeader(Next)].push_back(
            Next);
  }
  if (Return)
    Order.push_back(Return);
  for (auto [Position, Block] : enumerate(Order))
    Positions[Block] = Position;
}

void ControlFlow::findFrontiers() {
  Frontiers.resize(Order.size());
  for (auto [Position, Block] : enumerate(Order))
    for (BasicBlock *From : predecessors(Block))
      for (const DomTreeNode *Node = Dominators[From];
           Node != Dominators[Block]->getIDom(); Node = Node->getIDom()) {
        auto &Frontier = Frontiers[position(Node->getBlock())];
        if (!Frontier.empty() && Frontier.back() == Position)
          break;
        Frontier.push_back(Position);
      }
}

void ControlFlow::findGuardedBlocks() {
  unsigned Join = 0;
  bool SawBranch = false;
  for (auto [Position, Block] : enumerate(Order)) {
    bool MayBePassed = Position < Join;
    SawBranch &= MayBePassed;
    Guarded[Position] = SawBranch;
    for (BasicBlock *Next : successors(Block)) {
      unsigned Target = position(Next);
      SawBranch |= MayBePassed && Target > Position + 1;
      Join = std::max(Join, Target);
      if (Target <= Position && Guarded[Position])
        std::fill(Guarded.begin() + Target, Guarded.begin() + Position, true);
    }
  }
}

void ControlFlow::findHomes() {
  for (BasicBlock *Block : Order)
    Homes.push_back(isGuarded(Block) || Loops.getLoopFor(Block)
                        ? homeOf(Dominators[Block]->getIDom()->getBlock())
                        : Block);
}

bool ControlFlow::hasLeftLoopOf(const Value *V, const BasicBlock *Block) const {
  const auto *I = dyn_cast<Instruction>(V);
  for (const Loop *L = I ? Loops.getLoopFor(I->getParent()) : nullptr;
       L && !L->contains(Block); L = L->getParentLoop())
    if (DivergentLoops.contains(L))
      return true;
  return false;
}

void ControlFlow::mark(const Value *V) {
  std::optional<Primitive> P = asPrimitive(*V);
  if ((!P || uniformityOf(*P) != PrimitiveUniformity::Uniform) &&
      Divergent.insert(V).second)
    Work.push_back(V);
}

void ControlFlow::markPhis(const BasicBlock *Block) {
  for (const PHINode &Phi : Block->phis())
    mark(&Phi);
}

void ControlFlow::markLoop(const Loop &L) {
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      for (const User *U : I.users())
        if (!L.contains(cast<Instruction>(U)))
          mark(U);
}

/// Follows the two groups of lanes that part at the end of \p From. Each path
/// bears a label, and a block that two labels reach is a join. A group skips
/// the blocks that its own dominates, since no other can get there.
void ControlFlow::followBranch(const BasicBlock *From) {
  std::map<unsigned, unsigned> Waiting;
  unsigned Labels = 0;
  auto Arrive = [&](unsigned Position, unsigned Label) {
    auto [Entry, IsFirst] = Waiting.emplace(Position, Label);
    if (!IsFirst && Entry->second != Label) {
      Entry->second = ++Labels;
      markPhis(Order[Position]);
    }
  };
  // Lanes that go round while others wait outside may leave by any exit, later.
  auto GoRound = [&](const Loop &L) {
    // All that follows from those exits is already known.
    if (!DivergentLoops.insert(&L).second)
      return;
    markLoop(L);
    SmallVector<BasicBlock *> Exits;
    L.getUniqueExitBlocks(Exits);
    for (BasicBlock *Exit : Exits) {
      Arrive(position(Exit), ++Labels);
      markPhis(Exit);
    }
  };
  for (const BasicBlock *Next : successors(From))
    if (position(Next) > position(From))
      Arrive(position(Next), ++Labels);
    else
      GoRound(*Loops.getLoopFor(Next));
  while (Waiting.size() > 1) {
    auto [Position, Label] = *Waiting.begin();
    Waiting.erase(Waiting.begin());
    StepsLeft -= Frontiers[Position].size();
    for (unsigned Next : Frontiers[Position])
      if (Next > Position)
        Arrive(Next, Label);
      else if (Next < Position)
        GoRound(*Loops.getLoopFor(Order[Next]));
  }
}

static bool isSourceOfDivergence(const Instruction &I) {
  if (std::optional<Primitive> P = asPrimitive(I))
    return uniformityOf(*P) == PrimitiveUniformity::Divergent;
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && !Call->getIntrinsicID();
}

void ControlFlow::assumeBranchesDiverge() {
  for (const BasicBlock *Block : Order)
    markPhis(Block);
  for (const Loop *L : Loops.getLoopsInPreorder())
    if (DivergentLoops.insert(L).second)
      markLoop(*L);
}

void ControlFlow::findDivergence(Function &F) {
  StepsLeft = 200'000 + 32 * Order.size();
  if (!isKernel(F))
    for (const Argument &Arg : F.args())
      mark(&Arg);
  for (const Instruction &I : instructions(F))
    if (isSourceOfDivergence(I))
      mark(&I);
  while (!Work.empty()) {
    const Value *V = Work.pop_back_val();
    if (const auto *Branch = dyn_cast<BranchInst>(V); Branch && StepsLeft > 0) {
      followBranch(Branch->getParent());
      if (StepsLeft <= 0)
        assumeBranchesDiverge();
    }
    for (const User *U : V->users())
      mark(U);
  }
}

} // namespace kernelcc::visa
