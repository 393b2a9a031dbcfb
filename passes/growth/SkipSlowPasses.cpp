#include "passes/growth/SkipSlowPasses.h"
#include "passes/Limits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace kernelcc;

static bool isSmallEnough(const Loop *L) {
  return L->getLoopDepth() <= limits::OptimizedLoopDepth &&
         L->getNumBlocks() <= limits::OptimizedLoopBlocks;
}

static size_t countLoops(Function &F, FunctionAnalysisManager &FAM) {
  return FAM.getResult<LoopAnalysis>(F).getTopLevelLoops().size();
}

/// Judged without scalar evolution, which is what takes the time.
static bool looksShort(const Loop &L) {
  using namespace PatternMatch;
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  return any_of(Exiting, [](BasicBlock *Block) {
    ICmpInst::Predicate Test;
    uint64_t Bound = 0;
    return match(Block->getTerminator(),
                 m_Br(m_ICmp(Test, m_Value(), m_ConstantInt(Bound)),
                      m_BasicBlock(), m_BasicBlock())) &&
           Bound <= limits::ShortLoopIterations;
  });
}

static bool shouldOptimize(const Loop &L, FunctionAnalysisManager &FAM) {
  size_t Loops = countLoops(*L.getHeader()->getParent(), FAM);
  return isSmallEnough(&L) &&
         (Loops <= limits::OptimizedLoops ||
          (Loops <= limits::OptimizedShortLoops && looksShort(L)));
}

static bool hasFewAccesses(const BasicBlock &Block) {
  return count_if(Block, IsaPred<LoadInst, StoreInst>) <=
         limits::VectorizedAccesses;
}

/// instcombine holds each test of a value against all the tests before it.
static bool hasFewTestsOfEachValue(const Function &F) {
  DenseMap<const Value *, unsigned> Tests;
  return all_of(F, [&](const BasicBlock &Block) {
    const auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    const auto *Test = Branch && Branch->isConditional()
                           ? dyn_cast<ICmpInst>(Branch->getCondition())
                           : nullptr;
    return !Test || ++Tests[Test->getOperand(0)] <= limits::CombinedTests;
  });
}

static bool shouldRun(StringRef Pass, Function &F,
                      FunctionAnalysisManager &FAM) {
  if (Pass == "GVNPass" || Pass == "DSEPass")
    return F.size() <= limits::SearchedBlocks &&
           F.getInstructionCount() <= limits::SearchedInstructions;
  if (Pass == "InstCombinePass")
    return hasFewTestsOfEachValue(F);
  if (Pass == "LoadStoreVectorizerPass")
    return all_of(F, hasFewAccesses);
  if (Pass == "LoopUnrollPass")
    return countLoops(F, FAM) <= limits::OptimizedLoops &&
           all_of(FAM.getResult<LoopAnalysis>(F), isSmallEnough);
  return true;
}

void kernelcc::skipSlowPasses(PassInstrumentationCallbacks &Callbacks,
                              FunctionAnalysisManager &FAM) {
  Callbacks.registerShouldRunOptionalPassCallback(
      [&FAM](StringRef Pass, const Any &IR) {
        if (const auto *L = any_cast<const Loop *>(&IR))
          return shouldOptimize(**L, FAM);
        const auto *F = any_cast<const Function *>(&IR);
        return !F || shouldRun(Pass, const_cast<Function &>(**F), FAM);
      });
}
