#include "passes/pressure/Divergence.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace kernelcc;

AnalysisKey DivergenceAnalysis::Key;

static constexpr size_t MaxSteps = 1 << 20;

/// LLVM's analysis walks from each branch to where its paths meet.
static bool hasLongForks(Function &F, FunctionAnalysisManager &FAM) {
  if (size_t Blocks = F.size(); Blocks * Blocks <= MaxSteps)
    return false;
  auto &PostDominators = FAM.getResult<PostDominatorTreeAnalysis>(F);
  DenseMap<const BasicBlock *, size_t> Positions;
  size_t Steps = 0;
  for (const BasicBlock *Block : post_order(&F)) {
    size_t Own = Positions.size();
    const BasicBlock *Join = PostDominators[Block]->getIDom()->getBlock();
    if (Block->getTerminator()->getNumSuccessors() > 1)
      Steps += Own - Positions.lookup(Join);
    Positions[Block] = Own;
  }
  return Steps > MaxSteps;
}

/// It also walks a cycle again for each of its exits, or for each of its
/// branches if it is irreducible.
static bool isTangled(const CycleInfo &Cycles) {
  size_t Steps = 0;
  for (const Cycle *Outermost : Cycles.toplevel_cycles())
    for (const Cycle *C : depth_first(Outermost)) {
      Steps += C->getNumBlocks() * count_if(C->blocks(), [&](BasicBlock *B) {
                 return !C->isReducible() ||
                        any_of(successors(B), [&](BasicBlock *Next) {
                          return !C->contains(Next);
                        });
               });
      if (Steps > MaxSteps)
        return true;
    }
  return false;
}

Divergence::Divergence(Function &F, FunctionAnalysisManager &FAM)
    : Cycles(FAM.getResult<CycleAnalysis>(F)) {
  const TargetTransformInfo &Target = FAM.getResult<TargetIRAnalysis>(F);
  // The stock model, which a plug-in may be given, calls every value uniform.
  if (!Target.hasBranchDivergence(&F))
    F.getContext().emitError(
        "this pass needs kernelcc's uniformity information; name it for the "
        "module, outside function(...)");
  if (isTangled(Cycles) || hasLongForks(F, FAM))
    assumeBranchesDiverge(F, Target);
  else
    Exact = &FAM.getResult<UniformityInfoAnalysis>(F);
}

void Divergence::assumeBranchesDiverge(const Function &F,
                                       const TargetTransformInfo &Target) {
  SmallVector<const Value *> Work;
  auto Mark = [&](const Value *V) {
    if (!Target.isAlwaysUniform(V) && Assumed.insert(V).second)
      Work.push_back(V);
  };
  for (const Argument &Arg : F.args())
    if (Target.isSourceOfDivergence(&Arg))
      Mark(&Arg);
  for (const Instruction &I : instructions(F))
    if (isa<PHINode>(I) || Target.isSourceOfDivergence(&I) ||
        any_of(I.operands(), [&](const Use &U) { return isDivergentUse(U); }))
      Mark(&I);
  while (!Work.empty())
    for_each(Work.pop_back_val()->users(), Mark);
}

bool Divergence::isDivergent(const Value *V) const {
  return Exact ? Exact->isDivergent(V) : Assumed.contains(V);
}

bool Divergence::isDivergentUse(const Use &U) const {
  if (Exact)
    return Exact->isDivergentUse(U);
  const auto *Source = dyn_cast<Instruction>(U);
  const Cycle *Around = Source ? Cycles.getCycle(Source->getParent()) : nullptr;
  return Assumed.contains(U) ||
         (Around &&
          !Around->contains(cast<Instruction>(U.getUser())->getParent()));
}

bool Divergence::hasDivergentTerminator(const BasicBlock &Block) const {
  return Exact ? Exact->hasDivergentTerminator(Block)
               : Assumed.contains(Block.getTerminator());
}
