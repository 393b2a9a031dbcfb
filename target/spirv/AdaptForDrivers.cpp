#include "target/spirv/AdaptForDrivers.h"
#include "passes/legalize/Rewriter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

static Value *adaptSelect(IRBuilderBase &B, SelectInst &Select) {
  auto *Ty = dyn_cast<FixedVectorType>(Select.getType());
  Value *Condition = Select.getCondition();
  if (Ty && !Condition->getType()->isVectorTy()) {
    Select.setCondition(B.CreateVectorSplat(Ty->getNumElements(), Condition));
    return nullptr;
  }
  if (!Select.getType()->isAggregateType())
    return nullptr;
  Type *Whole = Select.getType();
  Value *Result = PoisonValue::get(Whole);
  for (unsigned Index :
       seq<unsigned>(Whole->isArrayTy() ? Whole->getArrayNumElements()
                                        : Whole->getStructNumElements())) {
    Value *Chosen = B.CreateExtractValue(Select.getTrueValue(), Index);
    Value *Other = B.CreateExtractValue(Select.getFalseValue(), Index);
    Result = B.CreateInsertValue(
        Result, B.CreateSelect(Condition, Chosen, Other), Index);
  }
  return Result;
}

/// SROA names a slice of a variable by whatever type is as long.
static void adaptVariable(AllocaInst &Variable) {
  Type *Ty = Variable.getAllocatedType();
  uint64_t Bits = Ty->getPrimitiveSizeInBits();
  bool IsOdd = Ty->isIntOrIntVectorTy() &&
               (!isPowerOf2_64(Bits) || Ty->getScalarSizeInBits() < 8 ||
                Ty->getScalarSizeInBits() > 64);
  if (IsOdd)
    Variable.setAllocatedType(
        ArrayType::get(Type::getInt8Ty(Ty->getContext()),
                       Variable.getDataLayout().getTypeAllocSize(Ty)));
}

static Value *adapt(IRBuilderBase &B, Instruction &I) {
  // The translator misplaces the OpLoopMerge that would carry a loop's hints.
  I.setMetadata(LLVMContext::MD_loop, nullptr);
  if (isa<FreezeInst>(I))
    return isa<UndefValue>(I.getOperand(0))
               ? Constant::getNullValue(I.getType())
               : I.getOperand(0);
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return adaptSelect(B, *Select);
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    adaptVariable(*Variable);
  if (isa<ICmpInst>(I) && I.getOperand(0)->getType()->isPointerTy())
    for (Use &Operand : I.operands())
      Operand.set(B.CreatePtrToInt(
          Operand, I.getDataLayout().getIntPtrType(Operand->getType())));
  return nullptr;
}

/// OpPhi names each predecessor once, so a switch that reaches a block by
/// several cases goes through one block on the way.
static void mergeRepeatedEdges(Instruction &Terminator) {
  BasicBlock *From = Terminator.getParent();
  SmallMapVector<BasicBlock *, unsigned, 8> EdgeCounts;
  for (BasicBlock *To : successors(From))
    ++EdgeCounts[To];
  SmallDenseMap<BasicBlock *, BasicBlock *> Stops;
  for (auto [To, Count] : EdgeCounts) {
    if (Count == 1 || !isa<PHINode>(To->front()))
      continue;
    BasicBlock *Stop =
        BasicBlock::Create(To->getContext(), "", To->getParent(), To);
    IRBuilder<>(Stop).CreateBr(To);
    Stops[To] = Stop;
    for (PHINode &Phi : To->phis()) {
      Phi.addIncoming(Phi.getIncomingValueForBlock(From), Stop);
      Phi.removeIncomingValueIf(
          [&](unsigned Index) { return Phi.getIncomingBlock(Index) == From; });
    }
  }
  for (unsigned Index : seq(Terminator.getNumSuccessors()))
    if (BasicBlock *Stop = Stops.lookup(Terminator.getSuccessor(Index)))
      Terminator.setSuccessor(Index, Stop);
}

PreservedAnalyses AdaptForDriversPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  rewriteInstructions(F, adapt);
  for (BasicBlock &Block : F)
    mergeRepeatedEdges(*Block.getTerminator());
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    if (Block != &F.back())
      Block->moveAfter(&F.back());
  return PreservedAnalyses::none();
}
