#include "passes/pressure/HoistInvariants.h"
#include "passes/Primitives.h"
#include "passes/pressure/ProgramPressure.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace kernelcc;

static constexpr char PassName[] = "hoist-invariants";

/// Truth values stay, because flag registers are few.
static bool isWorthHoisting(const Instruction &I, const Loop &L) {
  return isa<BinaryOperator>(I) && !I.getType()->isIntOrIntVectorTy(1) &&
         L.hasLoopInvariantOperands(&I) && isSafeToSpeculativelyExecute(&I);
}

/// The blocks of \p L itself that run in every iteration, first to last.
static SmallVector<BasicBlock *> spineOf(const Loop &L, const LoopInfo &Loops,
                                         const DominatorTree &Dominators) {
  SmallVector<BasicBlock *> Spine;
  for (const DomTreeNode *Node = Dominators.getNode(L.getLoopLatch());
       L.contains(Node->getBlock()); Node = Node->getIDom())
    if (Loops.getLoopFor(Node->getBlock()) == &L)
      Spine.push_back(Node->getBlock());
  std::reverse(Spine.begin(), Spine.end());
  return Spine;
}

namespace {
/// Spends one loop nest's spare registers, on its innermost loops first.
struct NestHoister {
  const RegisterPressure &Live;
  LaneLayout Layout;
  int64_t SpareBytes;
  /// The hoisted values that take room in the nest.
  SmallPtrSet<const Value *, 16> Charged = {};
  unsigned Hoisted = 0, Refused = 0;

  void hoist(Instruction &I, BasicBlock &Preheader) {
    auto Room = [&](const Value *V) { return Live.sizeOf(*V).bytes(Layout); };
    int64_t Cost = Charged.contains(&I) ? 0 : Room(&I);
    auto Freed = make_filter_range(I.operand_values(), [&](const Value *V) {
      return V->hasOneUse() && Charged.contains(V);
    });
    for (const Value *V : Freed)
      Cost -= Room(V);
    if (Cost > SpareBytes) {
      ++Refused;
      return;
    }
    SpareBytes -= Cost;
    for (const Value *V : Freed)
      Charged.erase(V);
    Charged.insert(&I);
    I.moveBefore(Preheader, Preheader.getTerminator()->getIterator());
    ++Hoisted;
  }
};
} // namespace

PreservedAnalyses HoistInvariantsPass::run(Function &F,
                                           FunctionAnalysisManager &FAM) {
  const LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  if (!isKernel(F) || Loops.empty())
    return PreservedAnalyses::all();

  // The widest that has a chance, and the peak of each nest there, calls too.
  int64_t Registers = Hardware.RegisterModes.front();
  LaneLayout Layout;
  for (unsigned Width : reverse(Hardware.SimdWidths)) {
    Layout = layoutOfKernel(F, {Width, Hardware.RegisterBytes});
    if (KernelPressure(F, FAM, Layout).peakRegisters() <= Registers)
      break;
  }
  bool HasCalls = callersFirst(&F).size() > 1;
  PressurePeak Overall = KernelPressure(F, FAM, Layout).peak();
  const auto &Live = FAM.getResult<RegisterPressureAnalysis>(F);
  const auto &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  auto &Remarks = FAM.getResult<OptimizationRemarkEmitterAnalysis>(F);

  bool Changed = false;
  for (Loop *Nest : reverse(Loops)) {
    PressurePeak Peak =
        HasCalls ? Overall : Live.peak(Nest->getBlocks(), Layout);
    NestHoister Hoister = {Live, Layout,
                           (Registers - SpareRegisters) * Layout.RegisterBytes -
                               Peak.Live.bytes(Layout)};
    SmallVector<Loop *, 4> OuterFirst = Nest->getLoopsInPreorder();
    for (Loop *L : reverse(OuterFirst))
      if (L->getLoopPreheader() && L->getLoopLatch())
        for (BasicBlock *Block : spineOf(*L, Loops, Dominators))
          for (Instruction &I : make_early_inc_range(*Block))
            if (isWorthHoisting(I, *L))
              Hoister.hoist(I, *L->getLoopPreheader());
    Changed |= Hoister.Hoisted > 0;
    if (Hoister.Hoisted)
      Remarks.emit([&] {
        return OptimizationRemark(PassName, "Hoisted", Nest->getStartLoc(),
                                  Nest->getHeader())
               << "hoisted " << ore::NV("Instructions", Hoister.Hoisted)
               << " instruction(s)";
      });
    if (Hoister.Refused)
      Remarks.emit([&] {
        return OptimizationRemarkMissed(PassName, "NoRoom", Nest->getStartLoc(),
                                        Nest->getHeader())
               << ore::NV("Instructions", Hoister.Refused)
               << " invariant(s) stay in the loop: no registers are spare at "
                  "SIMD"
               << ore::NV("Width", Layout.SimdWidth);
      });
  }
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
