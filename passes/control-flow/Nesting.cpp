#include "passes/control-flow/Nesting.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace kernelcc;

/// Work-items that leave a loop in different rounds each run the code before
/// their `break` apart, so only little of it is worth saving a label for.
static constexpr unsigned MaxExitPathBlocks = 8;

static bool converges(const BasicBlock *Block) {
  return any_of(*Block, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    return Call && Call->isConvergent();
  });
}

bool kernelcc::isInLoop(const NestNode &N, const NestNode &Header) {
  const NestNode *At = &N;
  while (At && At != &Header)
    At = At->Parent;
  return At;
}

Nesting::Nesting(Function &F, const DominatorTree &Dominators,
                 const LoopInfo &Loops)
    : Dominators(Dominators), Loops(Loops), Nodes(F.size()) {
  Dominators.updateDFSNumbers();
  for (auto [N, Block] : zip_equal(Nodes, ReversePostOrderTraversal(&F))) {
    N.Block = Block;
    N.WalkIn = Dominators[Block]->getDFSNumIn();
    N.WalkOut = Dominators[Block]->getDFSNumOut();
    NodeOf[Block] = &N;
  }
  for (NestNode &N : Nodes) {
    const Loop *L = Loops.getLoopFor(N.Block);
    if (L && L->getHeader() == N.Block)
      L = L->getParentLoop();
    N.Parent = L ? NodeOf[L->getHeader()] : nullptr;
    for (BasicBlock *To : SmallSetVector<BasicBlock *, 4>(succ_begin(N.Block),
                                                          succ_end(N.Block))) {
      N.Successors.push_back(NodeOf[To]);
      NodeOf[To]->Entries += NodeOf[To] > &N;
    }
    auto *Ret = dyn_cast<ReturnInst>(&N.Block->front());
    if (Ret && !Ret->getReturnValue() && N.Entries > 1)
      Return = &N;
  }
  for (const Loop *L : Loops.getLoopsInPreorder()) {
    describeLoop(*L);
    absorbExitPaths(*L);
  }
  for (NestNode &N : drop_begin(Nodes))
    place(N);
}

void Nesting::describeLoop(const Loop &L) {
  NestNode &Header = *NodeOf[L.getHeader()];
  Header.Converges = any_of(L.blocks(), converges);
  Header.Next = &Header;
  BasicBlock *Latch = L.getLoopLatch();
  if (!Latch || Header.Converges || !isa<BranchInst>(Latch->getTerminator()))
    return;
  NestNode &N = *NodeOf[Latch];
  if (N.Parent == &Header && N.Entries > 1)
    Header.Next = &N;
}

/// The blocks that only run on leaving \p L through \p Exit, if they may run
/// inside it instead.
SmallVector<NestNode *> Nesting::shortExitPath(BasicBlock *Exit,
                                               const Loop &L) const {
  NestNode *Header = NodeOf.lookup(L.getHeader());
  NestNode *From = NodeOf.lookup(Exit->getUniquePredecessor());
  if (!From || From->Parent != Header || From == Header->Next)
    return {};
  SmallVector<NestNode *> Path;
  for (const DomTreeNode *Dominated : depth_first(Dominators[Exit])) {
    NestNode *N = NodeOf.lookup(Dominated->getBlock());
    if (Path.size() == MaxExitPathBlocks || N->Parent != Header->Parent ||
        N == Return || Loops.isLoopHeader(N->Block) || converges(N->Block) ||
        (N->Parent && is_contained(N->Successors, N->Parent)))
      return {};
    Path.push_back(N);
  }
  return Path;
}

/// Takes the `A` of `if (c) { A; break; }` into the loop, if that leaves it
/// with one way out.
void Nesting::absorbExitPaths(const Loop &L) {
  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  if (Exits.size() < 2)
    return;
  SmallVector<NestNode *> Absorbed;
  SmallPtrSet<NestNode *, 4> Targets;
  for (BasicBlock *Exit : Exits) {
    SmallVector<NestNode *> Path = shortExitPath(Exit, L);
    if (Path.empty())
      Targets.insert(NodeOf[Exit]);
    for (NestNode *N : Path)
      for (NestNode *To : N->Successors)
        if (!is_contained(Path, To))
          Targets.insert(To);
    append_range(Absorbed, Path);
  }
  if (Targets.size() <= 1)
    for (NestNode *N : Absorbed)
      N->Parent = NodeOf[L.getHeader()];
}

void Nesting::place(NestNode &N) {
  if (&N == Return || (N.Parent && N.Parent->Next == &N))
    return;
  NestNode *Owner = NodeOf[Dominators[N.Block]->getIDom()->getBlock()];
  if (Owner == N.Parent)
    return; // The header's one successor starts the body.
  if (Owner->Parent == N.Parent && N.Entries == 1 &&
      Owner->Successors.size() > 1) {
    N.ArmOf = Owner;
    return;
  }
  while (Owner->Parent != N.Parent)
    Owner = Owner->Parent;
  Owner->Followers.push_back(&N);
}
