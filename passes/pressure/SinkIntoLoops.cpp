#include "passes/pressure/SinkIntoLoops.h"
#include "passes/Primitives.h"
#include "passes/pressure/ProgramPressure.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

static constexpr char PassName[] = "sink-into-loops";

namespace {
/// From cheapest to dearest. A round also takes the kinds of earlier ones.
enum class Round { Arithmetic, Loads, Addresses };
constexpr std::pair<Round, StringLiteral> Rounds[] = {
    {Round::Arithmetic, "arithmetic and shuffles"},
    {Round::Loads, "loads"},
    {Round::Addresses, "address chains"}};

/// A plan may overrate what it saves at the peak, so a round gets a few tries.
constexpr unsigned TriesPerRound = 3;

class LoopSinker {
public:
  LoopSinker(Function &F, FunctionAnalysisManager &FAM,
             const SinkIntoLoopsOptions &Options, LaneLayout Layout,
             Pressure KeptByCallers)
      : Options(Options), Layout(Layout), KeptByCallers(KeptByCallers),
        Loops(FAM.getResult<LoopAnalysis>(F)),
        Dominators(FAM.getResult<DominatorTreeAnalysis>(F)),
        Cycles(FAM.getResult<CycleAnalysis>(F)),
        Costs(FAM.getResult<TargetIRAnalysis>(F)),
        Uniformity(FAM.getResult<DivergenceAnalysis>(F)),
        Live(FAM.getResult<RegisterPressureAnalysis>(F)),
        Remarks(FAM.getResult<OptimizationRemarkEmitterAnalysis>(F)),
        Order(FAM.getResult<AAManager>(F), Options.MaxScan) {}

  bool run();

private:
  int64_t peakBytes(const Loop &L) const {
    return (Live.peak(L.getBlocks(), Layout).Live + KeptByCallers)
        .bytes(Layout);
  }
  int64_t peakRegisters(const Loop &L) const {
    return divideCeil(peakBytes(L), Layout.RegisterBytes);
  }
  bool keepsLanesTogether(const Loop &L) const;
  Round roundOf(const Instruction &I) const;
  unsigned workOf(const Instruction &I) const;
  SinkPlan plan(const Loop &L, Round Last, int64_t WantedBytes);
  std::vector<Instruction *> blockReadsAndHelpers(Loop &L) const;

  bool attempt(const Loop &L, StringRef What, ArrayRef<Instruction *> Members,
               function_ref<BasicBlock *(Instruction &)> Destination);
  void undoTo(Motion::Mark Start);
  void rescheduleBlockReads(Loop &L);
  bool isWorthStarting(const Loop &L, int64_t Budget);
  void relieve(Loop &L, int64_t Budget);
  void relieveNest(Loop &Nest);

  template <typename Remark>
  static Remark about(const Loop &L, StringRef Name) {
    return Remark(PassName, Name, L.getStartLoc(), L.getHeader());
  }

  const SinkIntoLoopsOptions &Options;
  LaneLayout Layout;
  Pressure KeptByCallers;
  const LoopInfo &Loops;
  const DominatorTree &Dominators;
  const CycleInfo &Cycles;
  const TargetTransformInfo &Costs;
  const Divergence &Uniformity;
  RegisterPressure &Live;
  OptimizationRemarkEmitter &Remarks;
  MemoryOrder Order;
  Motion Moves;
};
} // namespace

static bool isBlockRead(const Instruction &I) {
  return asPrimitive(I) == Primitive::Block2DRead;
}

static bool hasBlockReads(const Loop &L) {
  return any_of(L.blocks(), [](auto *B) { return any_of(*B, isBlockRead); });
}

/// A block read is made by all the lanes of a sub-group at once, so it may only
/// change blocks where they can't part.
bool LoopSinker::keepsLanesTogether(const Loop &L) const {
  const BasicBlock *Before = L.getLoopPredecessor();
  auto Diverges = [&](const BasicBlock *Block) {
    return Uniformity.hasDivergentTerminator(*Block);
  };
  return Before && !Diverges(Before) && none_of(L.blocks(), Diverges);
}

Round LoopSinker::roundOf(const Instruction &I) const {
  if (I.mayReadFromMemory() || asPrimitive(I) == Primitive::ImageSample)
    return Round::Loads;
  bool IsAddress = I.getType()->isPointerTy() || !Live.isDivergent(I);
  return IsAddress && !isShuffle(I) ? Round::Addresses : Round::Arithmetic;
}

unsigned LoopSinker::workOf(const Instruction &I) const {
  if (isShuffle(I))
    return 0;
  if (roundOf(I) == Round::Loads)
    return TargetTransformInfo::TCC_Expensive;
  return Costs.getInstructionCost(&I, TargetTransformInfo::TCK_SizeAndLatency)
      .getValue()
      .value_or(TargetTransformInfo::TCC_Expensive);
}

/// A second `freeze` may choose another value, and a function's cost is
/// unknown.
static bool isRepeatable(const Instruction &I) {
  if (isa<CallBase>(I) && !isa<IntrinsicInst>(I) && !asPrimitive(I))
    return false;
  return isMovable(I) && !isa<FreezeInst>(I);
}

SinkPlan LoopSinker::plan(const Loop &L, Round Last, int64_t WantedBytes) {
  // What an inner loop uses stays alive throughout it, and so at a peak there.
  const Instruction *Peak = Live.peak(L.getBlocks(), Layout).At;
  auto Inner = find_if(L, [&](Loop *Each) { return Each->contains(Peak); });
  auto IsNeededAtPeak = [&](const Use &U) {
    return Inner != L.end() && (*Inner)->contains(readingBlock(U));
  };
  const BasicBlock *BlockReadSource =
      keepsLanesTogether(L) ? L.getLoopPredecessor() : nullptr;

  auto WorkOf = [&](const Instruction &I) -> std::optional<unsigned> {
    bool MayEnter =
        isBlockRead(I) ? I.getParent() == BlockReadSource : isRepeatable(I);
    if (!MayEnter || roundOf(I) > Last || any_of(I.uses(), IsNeededAtPeak) ||
        Order.mayChange(I, *L.getHeader()))
      return std::nullopt;
    return workOf(I);
  };
  return planSinking(
      {L, Live, Layout, Options.Thresholds, WorkOf, WantedBytes});
}

/// The loop's own block reads, the shuffles of what they give and the
/// arithmetic that only they use; users first.
std::vector<Instruction *> LoopSinker::blockReadsAndHelpers(Loop &L) const {
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Loops);
  std::vector<Instruction *> Body, Members;
  SmallPtrSet<const Value *, 32> Data, Addressing;
  for (BasicBlock *Block : Blocks)
    if (Loops.getLoopFor(Block) == &L)
      append_range(Body, make_pointer_range(*Block));
  for (Instruction *I : Body)
    if (isBlockRead(*I) ||
        (isShuffle(*I) && any_of(I->operands(), [&](auto &U) {
           return Data.contains(U.get());
         })))
      Data.insert(I);
  for (Instruction *I : reverse(Body)) {
    if (isBlockRead(*I) ||
        (isMovable(*I) && !I->mayReadFromMemory() &&
         all_of(I->users(), [&](User *U) { return Addressing.contains(U); })))
      Addressing.insert(I);
    if (Data.contains(I) || Addressing.contains(I))
      Members.push_back(I);
  }
  return Members;
}

void LoopSinker::undoTo(Motion::Mark Start) {
  Live.update(Moves.movedSince(Start), [&] { Moves.undoTo(Start); });
}

/// Moves each member toward its uses, in the block that Destination gives or
/// else its own, and keeps the result only if the peak falls.
bool LoopSinker::attempt(
    const Loop &L, StringRef What, ArrayRef<Instruction *> Members,
    function_ref<BasicBlock *(Instruction &)> Destination) {
  if (Members.empty())
    return false;
  Motion::Mark Start = Moves.mark();
  int64_t BeforeBytes = peakBytes(L);
  Live.update(Members, [&] {
    for (Instruction *I : Members)
      if (BasicBlock *To = Destination(*I); To && To != I->getParent())
        Moves.moveToStart(*I, *To);
    placeNearUses(Members, Options.Space, Order, Moves);
  });
  int64_t AfterBytes = peakBytes(L);
  bool Keep = Options.Force || AfterBytes < BeforeBytes;
  Remarks.emit([&] {
    return about<OptimizationRemarkAnalysis>(L, "Round")
           << What << ": moving " << ore::NV("Instructions", Members.size())
           << " instruction(s) takes the peak from "
           << ore::NV("Before", BeforeBytes) << " to "
           << ore::NV("After", AfterBytes) << " bytes"
           << (Keep ? "" : "; rolled back");
  });
  if (!Keep)
    undoTo(Start);
  return Keep;
}

void LoopSinker::rescheduleBlockReads(Loop &L) {
  bool Together = keepsLanesTogether(L);
  attempt(L, "2D block reads", blockReadsAndHelpers(L), [&](Instruction &I) {
    BasicBlock *To = latestBlock(I, *I.getParent(), Dominators, Cycles);
    bool MayGo = Together && To && To != I.getParent() && L.contains(To) &&
                 !Order.mayChange(I, *To);
    return MayGo ? To : nullptr;
  });
}

bool LoopSinker::isWorthStarting(const Loop &L, int64_t Budget) {
  int64_t Peak = peakRegisters(L), Excess = Peak - Budget;
  if (Excess <= Options.StartRegisters)
    return false;
  int64_t Covered =
      plan(L, Round::Addresses, INT64_MAX).SavedBytes / Layout.RegisterBytes;
  if (Covered && Covered * 100 >= Excess * Options.MinCoverPercent)
    return true;
  Remarks.emit([&] {
    return about<OptimizationRemarkMissed>(L, "TooFewCandidates")
           << "nothing sunk: the loop needs " << ore::NV("Peak", Peak)
           << " registers of " << ore::NV("Budget", Budget)
           << ", and recomputing values would free only "
           << ore::NV("Covered", Covered);
  });
  return false;
}

void LoopSinker::relieve(Loop &L, int64_t Budget) {
  if (hasBlockReads(L))
    rescheduleBlockReads(L);
  else if (!Options.Force && !isWorthStarting(L, Budget))
    return;
  int64_t GoalBytes = (Budget - Options.MarginRegisters) * Layout.RegisterBytes;
  auto IntoLoop = [&](Instruction &I) {
    return latestBlock(I, *L.getHeader(), Dominators, Cycles);
  };
  for (auto [Kinds, Name] : Rounds)
    for (unsigned Try = 0; Try < TriesPerRound; ++Try) {
      int64_t WantedBytes =
          Options.Force ? INT64_MAX : peakBytes(L) - GoalBytes;
      if (WantedBytes <= 0)
        return;
      if (!attempt(L, Name, plan(L, Kinds, WantedBytes).UsersFirst, IntoLoop))
        break;
    }
}

/// Outer loops go first, because what they repeat runs less often.
void LoopSinker::relieveNest(Loop &Nest) {
  Motion::Mark Start = Moves.mark();
  int64_t Before = peakRegisters(Nest);
  for (int64_t Budget : Options.Budgets) {
    if (Before <= Budget && !Options.Force && !hasBlockReads(Nest))
      return;
    for (Loop *L : Nest.getLoopsInPreorder())
      relieve(*L, Budget);
    if (Moves.mark() == Start)
      continue;
    int64_t After = peakRegisters(Nest);
    if (Options.Force || Budget == Options.Budgets.back() ||
        After <= Budget + Options.GiveUpRegisters) {
      Remarks.emit([&] {
        return about<OptimizationRemark>(Nest, "Sunk")
               << "sank "
               << ore::NV("Instructions", Moves.movedSince(Start).size())
               << " instruction(s): the loop needs " << ore::NV("After", After)
               << " registers instead of " << ore::NV("Before", Before)
               << " at SIMD" << ore::NV("Width", Layout.SimdWidth);
      });
      return;
    }
    undoTo(Start);
    Remarks.emit([&] {
      return about<OptimizationRemarkMissed>(Nest, "LargerMode")
             << "rolled back: the loop would still need "
             << ore::NV("After", After) << " registers of "
             << ore::NV("Budget", Budget) << ", and there is a larger mode";
    });
  }
}

bool LoopSinker::run() {
  for (Loop *Nest : reverse(Loops))
    relieveNest(*Nest);
  Moves.repairDebugValues(Dominators);
  return !Moves.empty();
}

PreservedAnalyses SinkIntoLoopsPass::run(Module &M,
                                         ModuleAnalysisManager &MAM) {
  if (Options.Disable)
    return PreservedAnalyses::all();
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  std::vector<Function *> Bodies;
  for (Function &F : M)
    if (!F.isDeclaration())
      Bodies.push_back(&F);

  CallerPressure Callers(Options.Layout);
  DenseMap<const Function *, LaneLayout> Layouts;
  for (Function *F : callersFirst(Bodies)) {
    PressurePeak Kept = Callers.of(*F);
    LaneLayout Layout = Kept.At ? Layouts.lookup(Kept.At->getFunction())
                                : layoutOfKernel(*F, Options.Layout);
    Layouts[F] = Layout;
    bool IsSmall = F->getInstructionCount() < Options.MinInstructions;
    if ((Options.Force || !IsSmall) &&
        !FAM.getResult<LoopAnalysis>(*F).empty() &&
        LoopSinker(*F, FAM, Options, Layout, Kept.Live).run())
      FAM.invalidate(*F, PreservedAnalyses::allInSet<CFGAnalyses>());
    Callers.addCallsOf(*F, FAM);
  }
  // The functions that changed have been dealt with, and no others need be.
  auto Preserved = PreservedAnalyses::allInSet<AllAnalysesOn<Function>>();
  Preserved.preserve<FunctionAnalysisManagerModuleProxy>();
  return Preserved;
}
