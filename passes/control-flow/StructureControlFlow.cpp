#include "passes/control-flow/StructureControlFlow.h"
#include "passes/control-flow/Constructs.h"
#include "passes/control-flow/Jumps.h"
#include "passes/control-flow/Nesting.h"
#include "passes/control-flow/Tidy.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include <set>

using namespace llvm;
using namespace kernelcc;

/// A driver may nest what follows a `continue` or `return` one level deeper,
/// and lavapipe skips code that lies too deep.
static constexpr unsigned MaxShortcuts = 8;

namespace {
/// The nodes still to be placed in a sequence, in topological order.
using Queue = std::set<NestNode *>;
/// Control that falls out of the end of a sequence, if any does.
using Flow = std::optional<Jump>;

/// The body of a loop or of the function.
struct Body {
  NestNode *Header = nullptr;
  /// Its outermost sequence, which also takes what is nested too deeply.
  Queue Sequence;
  SmallVector<Jump, 2> Breaks, Continues;
  /// How often it is left early by `continue` or `return`.
  unsigned Shortcuts = 0;
};

/// What surrounds the place where code is being put.
struct Scope {
  Body *Innermost;
  unsigned Depth = 0;
  /// Whether anything comes between here and the end of the body.
  bool MoreInBody = false;
  /// For a switch within that body: the jumps to its merge block, the case that
  /// we are in, and whether anything comes between here and its end.
  SmallVectorImpl<Jump> *SwitchBreaks = nullptr;
  NestNode *Case = nullptr;
  bool MoreInCase = false;
};

class Structurer {
public:
  Structurer(Function &F, Nesting &Nest, unsigned MaxDepth);
  Constructs run();

private:
  Flow placeSequence(Flow In, Queue &Sequence, const Scope &S);
  Flow placeGuarded(const Jump &In, NestNode &N, const Scope &S);
  Flow placeNode(NestNode &N, Queue &Sequence, const Scope &S);
  Flow placeBranch(NestNode &N, Queue &Sequence, const Scope &S);
  Flow placeSwitch(NestNode &N, const Scope &S);
  Flow placeArm(NestNode &From, NestNode &To, const Scope &S);
  Flow placeLoop(NestNode &Header, const Scope &S);
  BasicBlock *closeLoop(Flow End, Body &Loop);
  Flow follow(NestNode &From, NestNode &To, const Scope &S);
  std::pair<Jump, Jump> splitOff(const Jump &In, NestNode &N);
  Flow merge(BasicBlock *Header, ArrayRef<Jump> Ends);
  Jump take(NestNode &From, NestNode &To);
  void append(BasicBlock *Block) { Block->moveAfter(&F.back()); }

  Function &F;
  Nesting &Nest;
  unsigned MaxDepth;
  JumpRouter Router;
  Constructs Result;
  /// The edges that have not been followed yet.
  DenseMap<std::pair<BasicBlock *, NestNode *>, Jump> Edges;
  /// How many jumps are on their way to each node.
  DenseMap<NestNode *, unsigned> Waiting;
};
} // namespace

/// The scope of a node that \p Sequence follows.
static Scope before(const Queue &Sequence, Scope S) {
  S.MoreInBody |= !Sequence.empty();
  S.MoreInCase |= !Sequence.empty();
  return S;
}

static Scope deeper(Scope S) {
  ++S.Depth;
  return S;
}

Structurer::Structurer(Function &F, Nesting &Nest, unsigned MaxDepth)
    : F(F), Nest(Nest), MaxDepth(MaxDepth), Router(F) {
  for (NestNode &To : Nest.nodes()) {
    SmallVector<BasicBlock *> Sources = uniquePredecessors(To.Block);
    for (auto [From, J] : zip(Sources, Router.detach(Sources, To.Block)))
      Edges[{From, &To}] = std::move(J);
  }
}

Jump Structurer::take(NestNode &From, NestNode &To) {
  Jump J = std::move(Edges[{From.Block, &To}]);
  append(J.Block);
  return J;
}

/// Sends an edge on its way. It leaves by `break`, `continue` or `return` if it
/// has to, or if that saves passing over something.
Flow Structurer::follow(NestNode &From, NestNode &To, const Scope &S) {
  Jump J = take(From, To);
  Body &B = *S.Innermost;
  // Work-items that continue early are not sure to meet the others again.
  bool EndsBody = B.Header ? &To == B.Header->Next && !B.Header->Converges
                           : &To == Nest.sharedReturn();
  if (EndsBody && S.MoreInBody && B.Shortcuts < MaxShortcuts) {
    ++B.Shortcuts;
    if (B.Header)
      B.Continues.push_back(J);
    else
      IRBuilder<>(J.Block).Insert(To.Block->getTerminator()->clone());
    return std::nullopt;
  }
  ++Waiting[&To];
  if (B.Header && !isInLoop(To, *B.Header))
    B.Breaks.push_back(J);
  else if (S.Case && S.MoreInCase && !S.Case->dominates(To))
    S.SwitchBreaks->push_back(J);
  else
    return J;
  return std::nullopt;
}

/// Ends the construct that \p Header starts.
Flow Structurer::merge(BasicBlock *Header, ArrayRef<Jump> Ends) {
  BasicBlock *&Merge = Result[Header].Merge;
  if (Ends.empty()) {
    Merge = BasicBlock::Create(F.getContext(), "merge", &F);
    IRBuilder<>(Merge).CreateUnreachable();
    return std::nullopt;
  }
  Jump Joined = Router.join(Ends, "merge");
  Merge = Joined.Block;
  return Joined;
}

/// Branches on the label. Returns the jumps for \p N and for anything else.
std::pair<Jump, Jump> Structurer::splitOff(const Jump &In, NestNode &N) {
  Jump Match = Router.fork(In, "match"), Rest = Router.fork(In, "pass");
  Match.Label = Router.label(N.Block);
  Match.Edges = Waiting[&N];
  Rest.Edges -= Match.Edges;
  IRBuilder<> B(In.Block);
  B.CreateCondBr(B.CreateICmpEQ(In.Label, Match.Label), Match.Block,
                 Rest.Block);
  return {Match, Rest};
}

Flow Structurer::placeSequence(Flow In, Queue &Sequence, const Scope &S) {
  Queue &Outermost = S.Innermost->Sequence;
  while (!Sequence.empty()) {
    NestNode &N = *Sequence.extract(Sequence.begin()).value();
    bool IsReady = Waiting[&N] == N.Entries;
    if (&Sequence != &Outermost && (!IsReady || S.Depth >= MaxDepth)) {
      Outermost.insert(&N);
    } else if (In->Edges > N.Entries) {
      In = placeGuarded(*In, N, before(Sequence, S));
    } else {
      Router.land(*In, N.Block);
      In = placeNode(N, Sequence, S);
    }
  }
  return In;
}

/// Places a node that some of the jumps in \p In pass over.
Flow Structurer::placeGuarded(const Jump &In, NestNode &N, const Scope &S) {
  auto [Match, Rest] = splitOff(In, N);
  Router.land(Match, N.Block);
  Queue Sequence;
  Flow Out = placeNode(N, Sequence, deeper(S));
  SmallVector<Jump, 2> Ends = {Rest};
  if ((Out = placeSequence(Out, Sequence, deeper(S))))
    Ends.push_back(*Out);
  return merge(In.Block, Ends);
}

/// Places a node with its arms, and adds what comes next to \p Sequence.
Flow Structurer::placeNode(NestNode &N, Queue &Sequence, const Scope &S) {
  append(N.Block);
  Waiting.erase(&N);
  Sequence.insert(N.Followers.begin(), N.Followers.end());
  if (N.isLoopHeader())
    return placeLoop(N, S);
  if (N.Successors.empty())
    return std::nullopt;
  if (N.Successors.size() == 1)
    return follow(N, *N.Successors.front(), before(Sequence, S));
  if (isa<SwitchInst>(N.Block->getTerminator()))
    return placeSwitch(N, before(Sequence, S));
  return placeBranch(N, Sequence, S);
}

Flow Structurer::placeArm(NestNode &From, NestNode &To, const Scope &S) {
  Queue Sequence;
  if (To.ArmOf == &From)
    Sequence.insert(&To);
  return placeSequence(follow(From, To, S), Sequence, deeper(S));
}

Flow Structurer::placeBranch(NestNode &N, Queue &Sequence, const Scope &S) {
  auto Size = [&](NestNode *To) {
    return To->ArmOf == &N ? To->WalkOut - To->WalkIn : 0;
  };
  NestNode *First = N.Successors[0], *Second = N.Successors[1];
  auto Breaks = [&](NestNode *To) { return To->Parent != N.Parent; };
  if (std::pair(Size(Second), !Breaks(Second)) <
      std::pair(Size(First), !Breaks(First)))
    std::swap(First, Second);

  SmallVector<Jump, 2> Ends;
  if (Flow Out = placeArm(N, *First, before(Sequence, S))) {
    Ends.push_back(*Out);
  } else if (Second->ArmOf == &N) {
    // After `if (c) break;` the other arm needs no nesting.
    Sequence.insert(Second);
    return merge(N.Block, *follow(N, *Second, S));
  }
  if (Flow Out = placeArm(N, *Second, before(Sequence, S)))
    Ends.push_back(*Out);
  return merge(N.Block, Ends);
}

Flow Structurer::placeSwitch(NestNode &N, const Scope &S) {
  SmallVector<Jump> Ends;
  Scope Inner = S;
  Inner.SwitchBreaks = &Ends;
  Inner.MoreInCase = false;
  for (NestNode *To : N.Successors) {
    Inner.Case = To;
    if (Flow Out = placeArm(N, *To, Inner))
      Ends.push_back(*Out);
  }
  return merge(N.Block, Ends);
}

Flow Structurer::placeLoop(NestNode &Header, const Scope &S) {
  Body Loop;
  Loop.Header = &Header;
  Scope Inner{&Loop, S.Depth + 1};
  NestNode &First = *Header.Successors.front();
  Loop.Sequence.insert(&First);
  Flow End = placeSequence(follow(Header, First, Inner), Loop.Sequence, Inner);
  BasicBlock *Continue = closeLoop(End, Loop);
  Result[Header.Block].Continue = Continue;
  return merge(Header.Block, Loop.Breaks);
}

/// Leads the end of a loop's body to the back edge. Returns the continue
/// target.
BasicBlock *Structurer::closeLoop(Flow End, Body &Loop) {
  NestNode &Header = *Loop.Header, &Next = *Header.Next;
  if (End && Waiting[&Next] == 0) {
    Loop.Breaks.push_back(*End);
  } else if (End && End->Edges > Waiting[&Next]) {
    // An inner loop was left for somewhere outside this one.
    auto [Match, Rest] = splitOff(*End, Next);
    Loop.Breaks.push_back(Rest);
    Loop.Continues.push_back(*merge(End->Block, Match));
  } else if (End) {
    Loop.Continues.push_back(*End);
  }
  Jump Continue = Router.join(Loop.Continues, "continue");
  Router.land(Continue, Next.Block);
  if (&Next == &Header)
    return Continue.Block;

  // The latch must branch straight to the header and the merge block, which it
  // does once tidyBlocks() has removed the blocks of its edges.
  append(Next.Block);
  for (NestNode *To : Next.Successors) {
    if (To == &Header) {
      Router.land(take(Next, Header), Header.Block);
    } else {
      ++Waiting[To];
      Loop.Breaks.push_back(take(Next, *To));
    }
  }
  return Continue.Block;
}

Constructs Structurer::run() {
  Body Whole;
  Scope S{&Whole};
  NestNode &Entry = Nest.nodes().front();
  Flow Start = placeNode(Entry, Whole.Sequence, S);
  Flow End = placeSequence(Start, Whole.Sequence, S);
  if (NestNode *Return = Nest.sharedReturn()) {
    append(Return->Block);
    if (End)
      Router.land(*End, Return->Block);
    else
      Return->Block->eraseFromParent();
  }
  return std::move(Result);
}

/// Leaves only branches that choose between blocks that can really be reached.
static void foldTerminators(Function &F) {
  for (BasicBlock &Block : F) {
    auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
    if (Switch && Switch->getNumCases() && Switch->defaultDestUndefined()) {
      auto Last = std::prev(Switch->case_end());
      Switch->getDefaultDest()->removePredecessor(&Block);
      Switch->setDefaultDest(Last->getCaseSuccessor());
      SwitchInstProfUpdateWrapper(*Switch).removeCase(Last);
    }
    ConstantFoldTerminator(&Block);
  }
  EliminateUnreachableBlocks(F);
}

PreservedAnalyses StructureControlFlowPass::run(Function &F,
                                                FunctionAnalysisManager &) {
  foldTerminators(F);
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  // Values that leave a loop travel with the jumps, as the phis of their exits.
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Dominators, &Loops, nullptr);
  for (Loop *L : Loops.getLoopsInPreorder())
    SplitBlock(L->getHeader(), L->getHeader()->getFirstNonPHIIt(), &Dominators,
               &Loops, nullptr, "body");

  Nesting Nest(F, Dominators, Loops);
  Constructs All = Structurer(F, Nest, MaxDepth).run();
  tidyBlocks(F, All);
  repairDominance(F);
  recordConstructs(All);
  return PreservedAnalyses::none();
}
