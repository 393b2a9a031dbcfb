#include "passes/control-flow/MakeReducible.h"
#include "passes/control-flow/Jumps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace kernelcc;

namespace {
/// A block in the graph that has no back edges of the loops that stay, and in
/// which such a loop is left from its header.
struct Node {
  BasicBlock *Block;
  SmallVector<Node *, 2> Successors;
};
} // namespace

template <> struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static Node *getEntryNode(Node *N) { return N; }
  static Node **child_begin(Node *N) { return N->Successors.begin(); }
  static Node **child_end(Node *N) { return N->Successors.end(); }
};

namespace {
/// The edges that go through one new header, by their target.
using Tangle = MapVector<BasicBlock *, SmallVector<BasicBlock *>>;

class TangleFinder {
public:
  TangleFinder(Function &F, unsigned MaxLoopDepth);
  SmallVector<Tangle, 0> find();

private:
  Node *sourceOf(BasicBlock *From, BasicBlock *To);
  Tangle edgesOf(ArrayRef<Node *> Cycle);

  DominatorTree Dominators;
  LoopInfo Loops;
  /// In reverse post-order.
  std::vector<Node> Nodes;
  DenseMap<BasicBlock *, Node *> NodeOf;
  /// The innermost loop that stays, for the blocks in one.
  DenseMap<BasicBlock *, Loop *> LoopOf;
};
} // namespace

TangleFinder::TangleFinder(Function &F, unsigned MaxLoopDepth)
    : Dominators(F), Loops(Dominators) {
  Nodes.reserve(F.size());
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    NodeOf[Block] = &Nodes.emplace_back(Node{Block, {}});
  for (Loop *L : Loops.getLoopsInPreorder())
    if (L->getLoopDepth() <= MaxLoopDepth)
      for (BasicBlock *Block : L->blocks())
        LoopOf[Block] = L;
  for (Node &N : Nodes)
    for (BasicBlock *To : successors(N.Block))
      if (Node *Source = sourceOf(N.Block, To))
        Source->Successors.push_back(NodeOf[To]);
}

/// Where an edge starts in the graph; null if it is left out.
Node *TangleFinder::sourceOf(BasicBlock *From, BasicBlock *To) {
  Loop *L = LoopOf.lookup(From);
  for (; L && !L->contains(To); L = L->getParentLoop())
    From = L->getHeader();
  return L && L->getHeader() == To ? nullptr : NodeOf[From];
}

/// The edges that enter a strongly connected set or go backwards within it.
Tangle TangleFinder::edgesOf(ArrayRef<Node *> Cycle) {
  SmallPtrSet<Node *, 16> Members(Cycle.begin(), Cycle.end());
  Tangle Edges;
  for (Node *To : reverse(Cycle))
    for (BasicBlock *From : uniquePredecessors(To->Block))
      if (Node *Source = sourceOf(From, To->Block))
        if (!Members.contains(Source) || Source >= To)
          Edges[To->Block].push_back(From);
  return Edges;
}

SmallVector<Tangle, 0> TangleFinder::find() {
  SmallVector<Tangle, 0> Tangles;
  for (auto Set = scc_begin(&Nodes.front()); !Set.isAtEnd(); ++Set)
    if (Set.hasCycle())
      Tangles.push_back(edgesOf(*Set));
  return Tangles;
}

static void routeThroughHeader(const Tangle &Edges, JumpRouter &Router) {
  SmallVector<Jump> Jumps;
  for (const auto &[To, Sources] : Edges)
    append_range(Jumps, Router.detach(Sources, To));
  Jump Header = Router.join(Jumps, "dispatch");
  SwitchInst *Switch = nullptr;
  for (BasicBlock *To : make_first_range(Edges)) {
    Jump Case = Router.fork(Header, "dispatch.case");
    if (Switch)
      Switch->addCase(Router.label(To), Case.Block);
    else
      Switch = SwitchInst::Create(Header.Label, Case.Block, Edges.size() - 1,
                                  Header.Block);
    Router.land(Case, To);
  }
}

PreservedAnalyses MakeReduciblePass::run(Function &F,
                                         FunctionAnalysisManager &) {
  bool Removed = EliminateUnreachableBlocks(F);
  SmallVector<Tangle, 0> Tangles = TangleFinder(F, MaxLoopDepth).find();
  if (Tangles.empty())
    return Removed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  JumpRouter Router(F);
  for (const Tangle &Edges : Tangles)
    routeThroughHeader(Edges, Router);
  repairDominance(F);
  return PreservedAnalyses::none();
}
