#include "passes/legalize/Scalarize.h"
#include "passes/legalize/Rewriter.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

// Each operation becomes a chain of insertelements of its lanes. Its users look
// through that chain, which is then dead.

using namespace llvm;
using namespace kernelcc;

static unsigned laneCount(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

static Value *laneOf(IRBuilderBase &B, Value *V, unsigned Index) {
  if (!V->getType()->isVectorTy())
    return V;
  Value *Known = findScalarElement(V, Index);
  return Known ? Known : B.CreateExtractElement(V, B.getInt32(Index));
}

static Value *fromLanes(IRBuilderBase &B, Type *Ty,
                        function_ref<Value *(unsigned)> Lane) {
  if (!Ty->isVectorTy())
    return Lane(0);
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Index : seq(laneCount(Ty)))
    Result = B.CreateInsertElement(Result, Lane(Index), B.getInt32(Index));
  return Result;
}

Value *kernelcc::bitCastByLanes(IRBuilderBase &B, Value *From, Type *To) {
  unsigned FromBits = From->getType()->getScalarSizeInBits();
  unsigned ToBits = To->getScalarSizeInBits();
  return fromLanes(B, To, [&](unsigned Index) {
    unsigned Start = Index * ToBits;
    Value *Result = B.getIntN(ToBits, 0);
    for (unsigned Source = Start / FromBits; Source * FromBits < Start + ToBits;
         ++Source) {
      Value *Lane = laneOf(B, From, Source);
      if (isa<UndefValue>(Lane)) // It must not spoil the lanes beside it.
        continue;
      unsigned At = Source * FromBits;
      Value *Piece = B.CreateBitCast(Lane, B.getIntNTy(FromBits));
      if (At < Start)
        Piece = B.CreateLShr(Piece, Start - At);
      Piece = B.CreateZExtOrTrunc(Piece, Result->getType());
      Result = At > Start ? B.CreateOr(Result, B.CreateShl(Piece, At - Start))
                          : Piece;
    }
    return B.CreateBitCast(Result, To->getScalarType());
  });
}

static Value *splitPhi(IRBuilderBase &B, PHINode &Phi) {
  SmallVector<Value *> Lanes;
  for (unsigned Index : seq(laneCount(Phi.getType()))) {
    PHINode *Lane =
        B.CreatePHI(Phi.getType()->getScalarType(), Phi.getNumIncomingValues());
    // A predecessor that comes twice must bring one value.
    SmallDenseMap<BasicBlock *, Value *> Brought;
    for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
      IRBuilder<> AtEnd(From->getTerminator());
      Value *&Known = Brought[From];
      Known = Known ? Known : laneOf(AtEnd, Incoming, Index);
      Lane->addIncoming(Known, From);
    }
    Lanes.push_back(Lane);
  }
  B.SetInsertPoint(Phi.getParent()->getFirstInsertionPt());
  return fromLanes(B, Phi.getType(),
                   [&](unsigned Index) { return Lanes[Index]; });
}

static Value *splitAccess(IRBuilderBase &B, Instruction &Access) {
  Type *Ty = getLoadStoreType(&Access), *LaneTy = Ty->getScalarType();
  Value *Address = getLoadStorePointerOperand(&Access);
  auto *Store = dyn_cast<StoreInst>(&Access);
  Align Known = getLoadStoreAlignment(&Access);
  const DataLayout &DL = Access.getDataLayout();
  uint64_t LaneBits = DL.getTypeSizeInBits(LaneTy);
  if (LaneBits % 8) {
    Type *Packed = B.getIntNTy(DL.getTypeSizeInBits(Ty));
    if (Store)
      return B.CreateAlignedStore(
          B.CreateBitCast(Store->getValueOperand(), Packed), Address, Known,
          Access.isVolatile());
    return B.CreateBitCast(
        B.CreateAlignedLoad(Packed, Address, Known, Access.isVolatile()), Ty);
  }
  return fromLanes(B, Ty, [&](unsigned Index) -> Value * {
    uint64_t OffsetBytes = Index * LaneBits / 8;
    Value *At =
        B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Address, OffsetBytes);
    Align Alignment = commonAlignment(Known, OffsetBytes);
    if (!Store)
      return B.CreateAlignedLoad(LaneTy, At, Alignment, Access.isVolatile());
    B.CreateAlignedStore(laneOf(B, Store->getValueOperand(), Index), At,
                         Alignment, Access.isVolatile());
    return PoisonValue::get(LaneTy);
  });
}

/// An extractelement or insertelement whose index is only known at run time.
static Value *splitIndexed(IRBuilderBase &B, Instruction &I) {
  Value *Vector = I.getOperand(0),
        *Index = I.getOperand(I.getNumOperands() - 1);
  if (isa<ConstantInt>(Index))
    return nullptr;
  Index = B.CreateZExtOrTrunc(Index, B.getInt32Ty());
  auto Choose = [&](unsigned Lane, Value *Chosen, Value *Otherwise) {
    return B.CreateSelect(B.CreateICmpEQ(Index, B.getInt32(Lane)), Chosen,
                          Otherwise);
  };
  if (isa<InsertElementInst>(I))
    return fromLanes(B, I.getType(), [&](unsigned Lane) {
      return Choose(Lane, I.getOperand(1), laneOf(B, Vector, Lane));
    });
  Value *Result = laneOf(B, Vector, 0);
  for (unsigned Lane : seq(1u, laneCount(Vector->getType())))
    Result = Choose(Lane, laneOf(B, Vector, Lane), Result);
  return Result;
}

static Value *split(IRBuilderBase &B, Instruction &I) {
  Type *Ty = I.getType();
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return splitPhi(B, *Phi);
  if (isa<LoadInst, StoreInst>(I))
    return splitAccess(B, I);
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return splitIndexed(B, I);
  if (isa<BitCastInst>(I))
    return bitCastByLanes(B, I.getOperand(0), Ty);
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return fromLanes(B, Ty, [&](unsigned Lane) -> Value * {
      int From = Shuffle->getMaskValue(Lane);
      unsigned Length = laneCount(I.getOperand(0)->getType());
      return From < 0 ? PoisonValue::get(Ty->getScalarType())
                      : laneOf(B, I.getOperand(From / Length), From % Length);
    });
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && isTriviallyVectorizable(Call->getIntrinsicID()))
    return fromLanes(B, Ty, [&](unsigned Lane) {
      SmallVector<Value *> Operands;
      for (Value *Operand : Call->args())
        Operands.push_back(laneOf(B, Operand, Lane));
      return B.CreateIntrinsic(Ty->getScalarType(), Call->getIntrinsicID(),
                               Operands);
    });
  if (!isa<UnaryOperator, BinaryOperator, CmpInst, CastInst, SelectInst,
           FreezeInst, GetElementPtrInst>(I))
    return nullptr;
  return fromLanes(B, Ty, [&](unsigned Lane) {
    Instruction *Copy = I.clone();
    Copy->mutateType(Ty->getScalarType());
    for (Use &Operand : Copy->operands())
      Operand.set(laneOf(B, Operand, Lane));
    return B.Insert(Copy);
  });
}

bool kernelcc::scalarizeVectors(
    Function &F, function_ref<bool(FixedVectorType *)> IsUnwanted,
    bool KeepAccesses) {
  auto Unwanted = [&](const Value *V) {
    auto *Ty = dyn_cast<FixedVectorType>(V->getType());
    return Ty && IsUnwanted(Ty);
  };
  return scalarizeInstructions(F, [&](const Instruction &I) {
    bool Stays = KeepAccesses && isa<LoadInst, StoreInst>(I);
    return !Stays && (Unwanted(&I) || any_of(I.operands(), Unwanted));
  });
}

bool kernelcc::scalarizeInstructions(
    Function &F, function_ref<bool(const Instruction &)> ShouldSplit) {
  auto IsVector = [](const Value *V) { return V->getType()->isVectorTy(); };
  auto Touches = [&](const Instruction &I) {
    return (IsVector(&I) || any_of(I.operands(), IsVector)) && ShouldSplit(I);
  };
  if (none_of(instructions(F), Touches))
    return false;
  rewriteInstructions(F, [&](IRBuilderBase &B, Instruction &I) {
    return Touches(I) ? split(B, I) : nullptr;
  });
  // Extracts that came before their vector was split: those of phis, and the
  // program's own.
  rewriteInstructions(F, [&](IRBuilderBase &, Instruction &I) -> Value * {
    if (!isa<ExtractElementInst>(I) || !ShouldSplit(I))
      return nullptr;
    return findScalarElement(
        I.getOperand(0), cast<ConstantInt>(I.getOperand(1))->getZExtValue());
  });
  eraseDeadCode(F);
  return true;
}
