#include "passes/pressure/SinkCode.h"
#include "passes/pressure/Motion.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace kernelcc;

static constexpr char PassName[] = "sink-code";

/// Flag registers are few, and a widened value takes more room than its source.
static bool hasCostlyRange(const Instruction &I) {
  return isa<CmpInst>(I) ||
         (isa<ZExtInst, SExtInst, FPExtInst>(I) &&
          !I.getOperand(0)->getType()->isIntOrIntVectorTy(1));
}

namespace {
class Sinker {
public:
  Sinker(Function &F, FunctionAnalysisManager &FAM,
         const SinkCodeOptions &Options)
      : F(F), FAM(FAM), Options(Options),
        Dominators(FAM.getResult<DominatorTreeAnalysis>(F)),
        PostDominators(FAM.getResult<PostDominatorTreeAnalysis>(F)),
        Cycles(FAM.getResult<CycleAnalysis>(F)),
        Remarks(FAM.getResult<OptimizationRemarkEmitterAnalysis>(F)),
        Order(FAM.getResult<AAManager>(F), Options.MaxScan) {}

  bool run();

private:
  RegisterPressure &pressure() {
    return FAM.getResult<RegisterPressureAnalysis>(F);
  }
  bool leavesCycle(const Instruction &I, const BasicBlock &To) const;
  bool losesUniformity(const Instruction &I);
  BasicBlock *destination(Instruction &I);
  Pressure liveOutGrowth(const BasicBlock &Block, ArrayRef<Instruction *> Gone);
  void sinkFrom(BasicBlock &Block);
  void shortenCostlyRanges(BasicBlock &Block);

  Function &F;
  FunctionAnalysisManager &FAM;
  const SinkCodeOptions &Options;
  const DominatorTree &Dominators;
  const PostDominatorTree &PostDominators;
  const CycleInfo &Cycles;
  OptimizationRemarkEmitter &Remarks;
  MemoryOrder Order;
  Motion Moves;
};
} // namespace

bool Sinker::leavesCycle(const Instruction &I, const BasicBlock &To) const {
  const Cycle *Around = Cycles.getCycle(I.getParent());
  return Around && !Around->contains(&To);
}

/// Lanes may leave a cycle at different times, so after it each of them would
/// need its own copy of an operand that is uniform inside.
bool Sinker::losesUniformity(const Instruction &I) {
  return any_of(I.operands(), [&](const Value *Operand) {
    const auto *Source = dyn_cast<Instruction>(Operand);
    return Source && Cycles.getCycle(Source->getParent()) &&
           !pressure().isDivergent(*Source);
  });
}

BasicBlock *Sinker::destination(Instruction &I) {
  BasicBlock &From = *I.getParent();
  BasicBlock *To =
      isMovable(I) ? latestBlock(I, From, Dominators, Cycles) : nullptr;
  if (!To || To == &From)
    return nullptr;
  if (leavesCycle(I, *To)
          ? losesUniformity(I)
          : PostDominators.dominates(To, &From) && !hasCostlyRange(I))
    return nullptr;
  if (!Order.mayChange(I, *To))
    return To;
  Remarks.emit([&] {
    return OptimizationRemarkMissed(PassName, "MayBeWritten", &I)
           << "load not sunk: its memory may be written before its use";
  });
  return nullptr;
}

/// Blocks are done after those that they dominate, and moves out of those
/// change nothing that leaves this one: the analysis needs no update.
Pressure Sinker::liveOutGrowth(const BasicBlock &Block,
                               ArrayRef<Instruction *> Gone) {
  const RegisterPressure &Live = pressure();
  SmallPtrSet<const Value *, 16> Counted(Gone.begin(), Gone.end());
  Pressure Growth;
  for (const Instruction *I : Gone) {
    if (Live.outlives(*I, Block))
      Growth -= Live.sizeOf(*I);
    for (const Value *Operand : I->operands())
      if (!Live.outlives(*Operand, Block) && Counted.insert(Operand).second)
        Growth += Live.sizeOf(*Operand);
  }
  return Growth;
}

void Sinker::sinkFrom(BasicBlock &Block) {
  Motion::Mark Start = Moves.mark();
  for (Instruction &I : make_early_inc_range(reverse(Block)))
    if (BasicBlock *To = destination(I)) {
      // Measured before the first move, and never if there is none.
      pressure();
      Moves.moveToStart(I, *To);
    }
  std::vector<Instruction *> Gone = Moves.movedSince(Start);
  if (Gone.empty())
    return;

  int64_t Growth = liveOutGrowth(Block, Gone).registers(Options.Layout);
  if (Growth <= Options.MaxGrowthRegisters) {
    Remarks.emit([&] {
      return OptimizationRemark(PassName, "Sunk", Gone.front())
             << "sank " << ore::NV("Instructions", Gone.size())
             << " instruction(s) toward their uses";
    });
    return;
  }
  Moves.undoTo(Start);
  Remarks.emit([&] {
    return OptimizationRemarkMissed(PassName, "PressureGrows", Gone.front())
           << "not sunk: the operands would keep "
           << ore::NV("Registers", Growth) << " more register(s) alive";
  });
}

void Sinker::shortenCostlyRanges(BasicBlock &Block) {
  SmallVector<Instruction *> Costly;
  for (Instruction &I : reverse(Block))
    if (hasCostlyRange(I) && any_of(I.uses(), [&](const Use &U) {
          return readingBlock(U) == &Block;
        }))
      Costly.push_back(&I);
  placeNearUses(Costly, Spacing(), Order, Moves);
}

bool Sinker::run() {
  for (BasicBlock *Block : post_order(&F))
    sinkFrom(*Block);
  for (BasicBlock *Block : post_order(&F))
    shortenCostlyRanges(*Block);
  Moves.repairDebugValues(Dominators);
  return !Moves.empty();
}

PreservedAnalyses SinkCodePass::run(Function &F, FunctionAnalysisManager &FAM) {
  return Sinker(F, FAM, Options).run()
             ? PreservedAnalyses::allInSet<CFGAnalyses>()
             : PreservedAnalyses::all();
}
