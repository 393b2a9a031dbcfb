#include "passes/pressure/VectorizeSLP.h"
#include "passes/pressure/BundleTree.h"
#include "passes/pressure/Motion.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace kernelcc;

static constexpr char PassName[] = "vectorize-slp";

namespace {
/// Finds the roots of trees in one block.
class BlockVectorizer {
public:
  BlockVectorizer(BasicBlock &Block, const SLPOptions &Options,
                  const MemoryOrder &Order, const Loop *Around,
                  OptimizationRemarkEmitter &Remarks)
      : Block(Block), Options(Options), Around(Around), Remarks(Remarks),
        Schedule(Block, {Block.getDataLayout(), Options.Hardware.LargeObjects},
                 Order, Options.MaxDistance) {}

  bool run();

private:
  bool tryTree(const Bundle &Root, ArrayRef<Instruction *> Delayed = {});
  std::map<int64_t, Value *> neighbours(Instruction &Anchor);
  void mergeAround(Instruction &Anchor);
  void vectorizeReduction(Instruction &Root);
  void missed(const Instruction &I, StringRef Name, StringRef Why);

  BasicBlock &Block;
  const SLPOptions &Options;
  const Loop *Around;
  OptimizationRemarkEmitter &Remarks;
  BlockSchedule Schedule;
  SmallVector<WeakTrackingVH> Leftovers;
};
} // namespace

void BlockVectorizer::missed(const Instruction &I, StringRef Name,
                             StringRef Why) {
  Remarks.emit([&] {
    return OptimizationRemarkMissed(PassName, Name, &I)
           << I.getOpcodeName() << " not merged with its neighbour: " << Why;
  });
}

bool BlockVectorizer::tryTree(const Bundle &Root,
                              ArrayRef<Instruction *> Delayed) {
  BundleTree Tree(Root, Delayed, Schedule, Around, Options);
  if (Tree.gain() <= int(Options.Threshold))
    return false;
  Remarks.emit([&] {
    auto *First = cast<Instruction>(Root.front());
    return OptimizationRemark(PassName, "Vectorized", First)
           << "merged " << ore::NV("Lanes", Root.size()) << " "
           << First->getOpcodeName() << "s in a tree of "
           << ore::NV("Bundles", Tree.size()) << " bundle(s), gaining "
           << ore::NV("Gain", Tree.gain());
  });
  Tree.commit(Leftovers);
  return true;
}

/// The accesses that can join \p Anchor, by how many elements further they are.
std::map<int64_t, Value *> BlockVectorizer::neighbours(Instruction &Anchor) {
  int64_t LaneBytes = getLoadStoreType(&Anchor)->getScalarSizeInBits() / 8;
  int64_t Reach = Options.Hardware.MaxAccessBytes;
  uint64_t Own = Schedule.addressOf(&Anchor)->OffsetBytes;
  std::map<int64_t, Value *> Found = {{0, &Anchor}};
  for (Instruction *Other : Schedule.relatives(Anchor)) {
    int64_t Ahead = Schedule.addressOf(Other)->OffsetBytes - Own;
    if (Ahead % LaneBytes || Ahead <= -Reach || Ahead >= Reach ||
        Found.count(Ahead / LaneBytes))
      continue;
    if (Schedule.canJoin(*Other, Anchor))
      Found[Ahead / LaneBytes] = Other;
    else if (std::abs(Ahead) == LaneBytes)
      missed(*Other, "MayAlias", "what lies between may touch the same memory");
  }
  return Found;
}

/// Merges the longest run of consecutive accesses that includes \p Anchor.
void BlockVectorizer::mergeAround(Instruction &Anchor) {
  std::map<int64_t, Value *> Near = neighbours(Anchor);
  int64_t Lowest = 0;
  while (Near.count(Lowest - 1))
    --Lowest;
  Bundle Chain;
  while (Value *Next = Near[Lowest + int64_t(Chain.size())])
    Chain.push_back(Next);
  int64_t Own = -Lowest, Size = Chain.size();
  if (Size == 1)
    return;

  bool AnyFits = false;
  for (int64_t Length = Size; Length > 1; --Length)
    for (int64_t First = std::max<int64_t>(0, Own - Length + 1);
         First <= std::min(Own, Size - Length); ++First) {
      ArrayRef<Value *> Run = ArrayRef(Chain).slice(First, Length);
      if (!mergedAlignment(Run, Options))
        continue;
      if (tryTree(Bundle(Run)))
        return;
      AnyFits = true;
    }
  if (AnyFits)
    missed(Anchor, "NoGain", "it would gain nothing");
  else
    missed(Anchor, "Unaligned", "they are not aligned well enough");
}

/// Whether \p V only feeds the next step of a sum, product or the like.
static bool isPartialResult(const Value *V) {
  const auto *Step = dyn_cast<BinaryOperator>(V);
  if (!Step || !Step->hasOneUse())
    return false;
  const Instruction *Next = Step->user_back();
  return Next->getOpcode() == Step->getOpcode() &&
         Next->getParent() == Step->getParent();
}

/// Vectorises the terms of a reduction. Its own steps keep their order.
void BlockVectorizer::vectorizeReduction(Instruction &Root) {
  // Each step comes before the steps that it uses.
  SmallVector<Instruction *> Steps = {&Root};
  DenseMap<const Value *, size_t> Ranks;
  SetVector<Value *> Leaves;
  for (size_t Next = 0; Next < Steps.size(); ++Next)
    for (Value *Operand : Steps[Next]->operands())
      if (isPartialResult(Operand)) {
        Ranks[Operand] = Steps.size();
        Steps.push_back(cast<Instruction>(Operand));
      } else if (Schedule.isOriginal(Operand) && !isa<LoadInst>(Operand)) {
        Leaves.insert(Operand);
      }
  SmallVector<WeakVH> Terms(Leaves.begin(), Leaves.end());
  sort(Terms, [&](Value *A, Value *B) {
    return Schedule.position(A) < Schedule.position(B);
  });

  auto TryTerms = [&](ArrayRef<WeakVH> Some) {
    if (!isVectorLength(Some.size(), Options.Hardware) ||
        !all_of(Some, [&](Value *V) { return Schedule.isOriginal(V); }))
      return false;
    SetVector<Value *> Waiting(Some.begin(), Some.end());
    unsigned Last = Schedule.position(Some.back());
    for (size_t Next = 0; Next < Waiting.size(); ++Next)
      for (User *U : Waiting[Next]->users())
        if (Ranks.count(U) && Schedule.position(U) < Last)
          Waiting.insert(U);
    if (Waiting.size() > Some.size() + Options.MaxDistance)
      return false;
    SmallVector<Instruction *> Delayed;
    for (Value *Step : drop_begin(Waiting, Some.size()))
      Delayed.push_back(cast<Instruction>(Step));
    sort(Delayed, [&](Value *A, Value *B) { return Ranks[A] > Ranks[B]; });
    return tryTree(Bundle(Some.begin(), Some.end()), Delayed);
  };
  size_t MaxLanes =
      std::max(Options.AluBytes, Options.Hardware.MaxAccessBytes) /
      (Root.getType()->getScalarSizeInBits() / 8);
  for (ArrayRef<WeakVH> Rest = Terms; !Rest.empty();) {
    size_t Length = std::min(MaxLanes, Rest.size());
    while (Length > 1 && !TryTerms(Rest.take_front(Length)))
      --Length;
    Rest = Rest.drop_front(std::max<size_t>(Length, 1));
  }
}

bool BlockVectorizer::run() {
  SmallVector<WeakVH> Stores, Reductions, Loads;
  for (Instruction &I : Block)
    if (Schedule.addressOf(&I))
      (isa<LoadInst>(I) ? Loads : Stores).push_back(&I);
    else if (isa<BinaryOperator>(I) && isLaneType(I.getType()) &&
             !isPartialResult(&I))
      Reductions.push_back(&I);

  // Stores sink to the last of their kind, and loads rise to the first.
  for (Value *Store : reverse(Stores))
    if (Store)
      mergeAround(*cast<Instruction>(Store));
  if (Options.AluBytes > 1)
    for (Value *Root : reverse(Reductions))
      if (Root)
        vectorizeReduction(*cast<Instruction>(Root));
  for (Value *Load : Loads)
    if (Load)
      mergeAround(*cast<Instruction>(Load));

  bool Changed = !Leftovers.empty();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Leftovers);
  return Changed;
}

PreservedAnalyses VectorizeSLPPass::run(Function &F,
                                        FunctionAnalysisManager &FAM) {
  MemoryOrder Order(FAM.getResult<AAManager>(F), Options.MaxDistance);
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  auto &Remarks = FAM.getResult<OptimizationRemarkEmitterAnalysis>(F);
  bool Changed = false;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    if (!BlockVectorizer(*Block, Options, Order, Loops.getLoopFor(Block),
                         Remarks)
             .run())
      continue;
    Changed = true;
    for (Instruction &I : *Block)
      restateDebugValues(I, FAM.getResult<DominatorTreeAnalysis>(F));
  }
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
