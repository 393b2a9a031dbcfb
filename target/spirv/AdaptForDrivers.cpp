#include "target/spirv/AdaptForDrivers.h"
#include "passes/Machine.h"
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

/// The types that a pointer is likely to have in SPIR-V: what it was made for,
/// then what it is used for.
static SmallVector<Type *, 2> likelyPointees(GetElementPtrInst &Address) {
  SmallVector<Type *, 2> Types;
  Value *Base = Address.getPointerOperand();
  if (auto *Variable = dyn_cast<AllocaInst>(Base))
    Types.push_back(Variable->getAllocatedType());
  else if (auto *Global = dyn_cast<GlobalVariable>(Base))
    Types.push_back(Global->getValueType());
  else if (auto *Inner = dyn_cast<GEPOperator>(Base))
    Types.push_back(Inner->getResultElementType());
  for (User *U : Address.users())
    if (getLoadStorePointerOperand(U) == &Address) {
      Types.push_back(getLoadStoreType(U));
      break;
    }
  return Types;
}

/// LLVM turns every constant index into a count of bytes. Drivers keep an array
/// in registers only if it is indexed by its elements.
static Value *retypeByteOffset(IRBuilderBase &B, GetElementPtrInst &Address) {
  auto *Bytes = dyn_cast<ConstantInt>(Address.operands().end()[-1]);
  if (!Bytes || !Address.getSourceElementType()->isIntegerTy(8))
    return nullptr;
  for (Type *Pointee : likelyPointees(Address)) {
    Type *Reached = Pointee;
    APInt Rest = Bytes->getValue();
    if (Pointee->isIntegerTy(8) || !Pointee->isSized())
      continue;
    SmallVector<Value *> Indices;
    for (const APInt &Index :
         Address.getDataLayout().getGEPIndicesForOffset(Reached, Rest))
      Indices.push_back(B.getInt(Index));
    bool StaysInside =
        Address.isInBounds() && (Indices.size() == 1 || !Bytes->isNegative());
    if (Rest.isZero())
      return B.Insert(GetElementPtrInst::Create(
          Pointee, Address.getPointerOperand(), Indices,
          StaysInside ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none()));
  }
  return nullptr;
}

/// The translator drops a move of unknown length between address spaces.
static Value *adaptMove(IRBuilderBase &B, MemMoveInst &Move) {
  unsigned To = Move.getDestAddressSpace(), From = Move.getSourceAddressSpace();
  if (To == From)
    return nullptr;
  if (From == ConstantSpace || (To != GenericSpace && From != GenericSpace))
    return B.CreateMemCpy(Move.getRawDest(), Move.getDestAlign(),
                          Move.getRawSource(), Move.getSourceAlign(),
                          Move.getLength(), Move.isVolatile());
  Type *Generic = B.getPtrTy(GenericSpace);
  return B.CreateMemMove(
      B.CreateAddrSpaceCast(Move.getRawDest(), Generic), Move.getDestAlign(),
      B.CreateAddrSpaceCast(Move.getRawSource(), Generic),
      Move.getSourceAlign(), Move.getLength(), Move.isVolatile());
}

static Value *adapt(IRBuilderBase &B, Instruction &I) {
  if (isa<FreezeInst>(I))
    return isa<UndefValue>(I.getOperand(0))
               ? Constant::getNullValue(I.getType())
               : I.getOperand(0);
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return adaptSelect(B, *Select);
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return retypeByteOffset(B, *Address);
  if (auto *Move = dyn_cast<MemMoveInst>(&I))
    return adaptMove(B, *Move);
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
