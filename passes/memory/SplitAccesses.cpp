#include "passes/memory/SplitAccesses.h"
#include "passes/memory/Repack.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace kernelcc;

Type *kernelcc::accessedType(const Instruction &Access) {
  if (isa<LoadInst>(Access))
    return Access.getType();
  return Access.getOperand(isa<StoreInst>(Access) ? 0 : 1)->getType();
}

Type *kernelcc::widestPiece(const AccessRest &Rest, const Machine &M) {
  const DataLayout &DL = Rest.Access.getDataLayout();
  uint64_t Room = std::min<uint64_t>(Rest.Bytes, M.MaxAccessBytes);
  uint64_t WidestLane = std::min(bit_floor(Room), Rest.Alignment.value());
  Type *Lane = Rest.Lane;
  uint64_t LaneBytes = DL.getTypeStoreSize(Lane);
  if (LaneBytes > WidestLane || !is_contained(M.IntegerWidths, LaneBytes * 8)) {
    LaneBytes = std::min<uint64_t>(WidestLane, 4);
    Lane = IntegerType::get(Lane->getContext(), LaneBytes * 8);
  }
  if (!is_contained(M.IntegerWidths, LaneBytes * 8))
    return Lane;
  unsigned Lanes = Room / LaneBytes;
  while (Lanes > 1 && !M.VectorLengths.empty() &&
         !is_contained(M.VectorLengths, Lanes))
    --Lanes;
  return Lanes == 1 ? Lane : FixedVectorType::get(Lane, Lanes);
}

SmallVector<AccessPiece> kernelcc::planPieces(const Instruction &Access,
                                              KnownOffset Start,
                                              const PieceChooser &Choose) {
  const DataLayout &DL = Access.getDataLayout();
  SmallVector<AccessPiece> Pieces;
  forEachLeaf(DL, accessedType(Access), [&](Type *Leaf, uint64_t At, auto) {
    for (uint64_t End = At + DL.getTypeStoreSize(Leaf); At < End;) {
      Type *Ty = Choose(
          {Access, laneInMemory(DL, Leaf), End - At, (Start + At).alignment()});
      Pieces.push_back({Ty, At});
      At += DL.getTypeStoreSize(Ty);
    }
  });
  return Pieces;
}

/// A poison lane, such as the fourth of a char3, would spoil the lanes that it
/// shares a piece's lane with.
static bool mayLeakPoison(Value *Stored, ArrayRef<AccessPiece> Pieces,
                          const DataLayout &DL) {
  unsigned WidestBits = 0;
  for (const AccessPiece &Piece : Pieces)
    WidestBits = std::max(WidestBits, Piece.Ty->getScalarSizeInBits());
  bool SharesLanes = false;
  forEachLeaf(DL, Stored->getType(), [&](Type *Leaf, uint64_t, auto) {
    SharesLanes |=
        Leaf->isVectorTy() && Leaf->getScalarSizeInBits() < WidestBits;
  });
  return SharesLanes && !isGuaranteedNotToBePoison(Stored);
}

void kernelcc::replaceByPieces(Instruction &Access,
                               ArrayRef<AccessPiece> Pieces,
                               PieceEmitter Emit) {
  const DataLayout &DL = Access.getDataLayout();
  IRBuilder<InstSimplifyFolder> B(Access.getContext(), InstSimplifyFolder(DL));
  B.SetInsertPoint(&Access);
  ByteImage Image(B, DL);
  if (auto *Store = dyn_cast<StoreInst>(&Access)) {
    Value *Stored = Store->getValueOperand();
    Image.place(
        mayLeakPoison(Stored, Pieces, DL) ? B.CreateFreeze(Stored) : Stored, 0);
    for (const AccessPiece &Piece : Pieces)
      Emit(B, Piece, Image.read(Piece.Ty, Piece.OffsetBytes));
  } else {
    for (const AccessPiece &Piece : Pieces)
      Image.place(Emit(B, Piece, nullptr), Piece.OffsetBytes);
    Value *Loaded = Image.read(Access.getType(), 0);
    if (isa<Instruction>(Loaded) && !Loaded->hasName())
      Loaded->takeName(&Access);
    Access.replaceAllUsesWith(Loaded);
  }
  Access.eraseFromParent();
}

bool kernelcc::splitAccess(Instruction &Access, const PieceChooser &Choose) {
  Type *Ty = accessedType(Access);
  if (Access.isAtomic() || Ty->isTargetExtTy())
    return false;
  Align Alignment = getLoadStoreAlignment(&Access);
  SmallVector<AccessPiece> Pieces = planPieces(Access, {Alignment}, Choose);
  if (Pieces.size() == 1 && Pieces.front().Ty == Ty)
    return false;

  auto Emit = [&](IRBuilderBase &B, const AccessPiece &Piece, Value *Stored) {
    Value *Address = getLoadStorePointerOperand(&Access);
    Type *Index = Access.getDataLayout().getIndexType(Address->getType());
    Address = B.CreateInBoundsPtrAdd(
        Address, ConstantInt::get(Index, Piece.OffsetBytes));
    Align Aligned = commonAlignment(Alignment, Piece.OffsetBytes);
    Instruction *New;
    if (Stored)
      New = B.CreateAlignedStore(Stored, Address, Aligned, Access.isVolatile());
    else
      New =
          B.CreateAlignedLoad(Piece.Ty, Address, Aligned, Access.isVolatile());
    New->copyMetadata(
        Access, {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                 LLVMContext::MD_invariant_load, LLVMContext::MD_nontemporal});
    return New;
  };
  replaceByPieces(Access, Pieces, Emit);
  return true;
}

/// Gives \p Access the alignment that its address proves, if that is more.
template <typename LoadOrStore>
static bool raiseAlignment(LoadOrStore *Access, const PointerOrigins &Origins) {
  if (!Access)
    return false;
  Align Proven = Origins.alignment(Access->getPointerOperand());
  if (Proven <= Access->getAlign())
    return false;
  Access->setAlignment(Proven);
  return true;
}

PreservedAnalyses SplitAccessesPass::run(Function &F,
                                         FunctionAnalysisManager &FAM) {
  const PointerOrigins &Origins = FAM.getResult<PointerOriginsAnalysis>(F);
  bool Changed = false;
  for (Instruction &I : instructions(F))
    Changed |= raiseAlignment(dyn_cast<LoadInst>(&I), Origins) ||
               raiseAlignment(dyn_cast<StoreInst>(&I), Origins);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<LoadInst, StoreInst>(I))
      Changed |= splitAccess(I, Choose);
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}
