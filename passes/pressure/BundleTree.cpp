#include "passes/pressure/BundleTree.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace kernelcc;

static Type *laneType(const Value *Lane) {
  const auto *Store = dyn_cast<StoreInst>(Lane);
  return (Store ? Store->getValueOperand() : Lane)->getType();
}

static unsigned laneBytes(const Value *Lane) {
  return laneType(Lane)->getScalarSizeInBits() / 8;
}

static FixedVectorType *vectorType(const Bundle &Lanes) {
  return FixedVectorType::get(laneType(Lanes.front()), Lanes.size());
}

/// The operands that become vectors, which come first.
static unsigned countInputs(const Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return isa<StoreInst>(I);
  return I.getNumOperands() - isa<CallInst>(I);
}

static Bundle inputs(const Bundle &Lanes, unsigned Index) {
  Bundle Inputs;
  for (Value *Lane : Lanes)
    Inputs.push_back(cast<Instruction>(Lane)->getOperand(Index));
  return Inputs;
}

static bool isLanewise(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool Known = Call ? is_contained({Intrinsic::fma, Intrinsic::fmuladd},
                                   Call->getIntrinsicID())
                    : isa<BinaryOperator, UnaryOperator, CastInst>(I);
  return Known && isLaneType(I.getType()) &&
         isLaneType(I.getOperand(0)->getType());
}

static bool areAlike(const Instruction &A, const Instruction &B) {
  const auto *Call = dyn_cast<CallInst>(&A);
  return A.getOpcode() == B.getOpcode() && A.getType() == B.getType() &&
         A.getOperand(0)->getType() == B.getOperand(0)->getType() &&
         (!Call ||
          Call->getCalledOperand() == cast<CallInst>(B).getCalledOperand());
}

/// The vector that the lanes were taken from, if they are all of it in order.
static Value *commonSource(const Bundle &Lanes) {
  Value *Source = nullptr;
  if (!match(Lanes.front(), m_ExtractElt(m_Value(Source), m_Value())) ||
      Source->getType() != vectorType(Lanes))
    return nullptr;
  for (auto [Index, Lane] : enumerate(Lanes))
    if (!match(Lane, m_ExtractElt(m_Specific(Source), m_SpecificInt(Index))))
      return nullptr;
  return Source;
}

bool kernelcc::isVectorLength(size_t Lanes, const Machine &Hardware) {
  return Lanes > 1 && (Hardware.VectorLengths.empty() ||
                       is_contained(Hardware.VectorLengths, Lanes));
}

MaybeAlign kernelcc::mergedAlignment(ArrayRef<Value *> Accesses,
                                     const SLPOptions &Options) {
  uint64_t LaneBytes = laneBytes(Accesses.front());
  uint64_t Bytes = LaneBytes * Accesses.size();
  if (!isVectorLength(Accesses.size(), Options.Hardware) ||
      Bytes > Options.Hardware.MaxAccessBytes ||
      (Bytes % 4 && !isPowerOf2_64(Bytes)))
    return std::nullopt;
  Align Known;
  for (auto [Index, Access] : enumerate(Accesses))
    Known = std::max(Known, commonAlignment(getLoadStoreAlignment(Access),
                                            Index * LaneBytes));
  if (Known.value() < std::min<uint64_t>(Bytes, Options.MinAlignBytes))
    return std::nullopt;
  return Known;
}

BundleTree::BundleTree(const Bundle &Root, ArrayRef<Instruction *> Delayed,
                       BlockSchedule &Schedule, const Loop *Around,
                       const SLPOptions &Options)
    : Schedule(Schedule), Around(Around), Options(Options), Delayed(Delayed) {
  auto [Index, Cost] = grow(Root, {}, 0);
  Gain = Nodes[Index].Anchor ? -Cost : 0;
}

size_t BundleTree::size() const {
  return count_if(Nodes, [](const Node &N) { return N.Anchor; });
}

Instruction *BundleTree::anchorOfAccesses(const Bundle &Lanes) const {
  std::optional<LinearAddress> Start = Schedule.addressOf(Lanes.front());
  auto *Anchor = cast<Instruction>(Lanes.front());
  for (auto [Index, Lane] : enumerate(Lanes)) {
    std::optional<LinearAddress> Own = Schedule.addressOf(Lane);
    if (!Own || Own->Base != Start->Base ||
        uint64_t(Own->OffsetBytes) - Start->OffsetBytes !=
            Index * laneBytes(Lane))
      return nullptr;
    bool IsEarlier = Schedule.position(Lane) < Schedule.position(Anchor);
    if (IsEarlier == isa<LoadInst>(Lane))
      Anchor = cast<Instruction>(Lane);
  }
  bool CanMerge =
      mergedAlignment(Lanes, Options) && all_of(Lanes, [&](Value *Lane) {
        return Schedule.canJoin(*cast<Instruction>(Lane), *Anchor);
      });
  return CanMerge ? Anchor : nullptr;
}

Instruction *BundleTree::anchorOfOperations(const Bundle &Lanes,
                                            const Bundle &Users) const {
  auto *Last = cast<Instruction>(*max_element(Lanes, [&](Value *A, Value *B) {
    return Schedule.position(A) < Schedule.position(B);
  }));
  if (!isLanewise(*Last))
    return nullptr;
  for (auto [Index, Lane] : enumerate(Lanes)) {
    if (!areAlike(*Last, *cast<Instruction>(Lane)) || count(Lanes, Lane) > 1)
      return nullptr;
    // No lane exists until the last one does, and only these users can wait.
    for (User *U : Lane->users())
      if (Schedule.position(U) <= Schedule.position(Last) &&
          !(Users.empty() ? is_contained(Delayed, U) : U == Users[Index]))
        return nullptr;
  }
  return Last;
}

/// The end of the block before the outermost loop in which no lane changes.
BasicBlock *BundleTree::hoistingBlock(const Bundle &Lanes) const {
  BasicBlock *Before = nullptr;
  for (const Loop *L = Around;
       L && L->getLoopPredecessor() &&
       all_of(Lanes, [&](Value *Lane) { return L->isLoopInvariant(Lane); });
       L = L->getParentLoop())
    Before = L->getLoopPredecessor();
  return Before;
}

int BundleTree::gatherCost(const Bundle &Lanes) const {
  if (commonSource(Lanes) || hoistingBlock(Lanes))
    return 0;
  size_t Moves = Lanes.size() - count_if(Lanes, IsaPred<Constant>);
  return Options.LaneMoveCost * (Moves && all_equal(Lanes) ? 1 : Moves);
}

int BundleTree::ownCost(const Bundle &Lanes, const Bundle &Users) const {
  int Count = Lanes.size(), Extracts = 0;
  for (auto [Index, Lane] : enumerate(Lanes))
    Extracts += any_of(Lane->users(), [&, Index = Index](User *U) {
      return Users.empty() || U != Users[Index];
    });
  const auto &First = *cast<Instruction>(Lanes.front());
  int Moves = Options.LaneMoveCost;
  if (isa<LoadInst, StoreInst>(First)) {
    // Loads below a root would be merged on their own anyway. The tree only
    // saves taking their lanes out.
    return Users.empty() ? Extracts * Moves - (Count - 1) * Options.MessageCost
                         : (Extracts - Count) * Moves;
  }
  unsigned Widest = std::max(laneBytes(&First), laneBytes(First.getOperand(0)));
  int Operations = divideCeil(Count, std::max(1u, Options.AluBytes / Widest));
  return Operations - Count + Extracts * Moves;
}

void BundleTree::dropNodesFrom(size_t First) {
  for (; Nodes.size() > First; Nodes.pop_back())
    if (Nodes.back().Anchor)
      for (Value *Lane : Nodes.back().Lanes)
        Owners.erase(Lane);
}

/// Vectorises the lanes if that can be done and is cheaper than gathering.
BundleTree::Grown BundleTree::grow(const Bundle &Lanes, const Bundle &Users,
                                   unsigned Depth) {
  if (auto Known = Owners.find(Lanes.front());
      Known != Owners.end() && Nodes[Known->second].Lanes == Lanes)
    return {Known->second, 0};

  auto IsFree = [&](Value *Lane) {
    return Schedule.isOriginal(Lane) && !Owners.count(Lane);
  };
  Node New{Lanes};
  if (Depth <= Options.MaxDepth && all_of(Lanes, IsFree))
    New.Anchor =
        all_of(Lanes, IsaPred<LoadInst>) || all_of(Lanes, IsaPred<StoreInst>)
            ? anchorOfAccesses(Lanes)
            : anchorOfOperations(Lanes, Users);

  size_t FirstOperand = Nodes.size();
  int Cost = New.Anchor ? ownCost(Lanes, Users) : 0;
  for (unsigned I = 0; New.Anchor && I < countInputs(*New.Anchor); ++I) {
    Grown Operand = grow(inputs(Lanes, I), Lanes, Depth + 1);
    New.Operands.push_back(Operand.Index);
    Cost += Operand.Cost;
  }
  int Gathering = Depth ? gatherCost(Lanes) : 0;
  // A lane may also feed another lane, and so have been taken by an operand.
  if (!New.Anchor || Cost >= Gathering || !all_of(Lanes, IsFree)) {
    dropNodesFrom(FirstOperand);
    Nodes.push_back({Lanes});
    return {FirstOperand, Gathering};
  }
  for (Value *Lane : Lanes)
    Owners[Lane] = Nodes.size();
  Nodes.push_back(std::move(New));
  return {Nodes.size() - 1, Cost};
}

Value *BundleTree::gather(const Bundle &Lanes, IRBuilderBase &B) const {
  if (Value *Source = commonSource(Lanes))
    return Source;
  IRBuilderBase::InsertPointGuard Restore(B);
  if (BasicBlock *Before = hoistingBlock(Lanes))
    B.SetInsertPoint(Before->getTerminator());
  if (all_equal(Lanes))
    return B.CreateVectorSplat(Lanes.size(), Lanes.front());
  Value *Vector = PoisonValue::get(vectorType(Lanes));
  for (auto [Index, Lane] : enumerate(Lanes))
    Vector = B.CreateInsertElement(
        Vector, B.CreateBitCast(Lane, Lanes.front()->getType()),
        B.getInt32(Index));
  return Vector;
}

Instruction *BundleTree::emitAccess(const Node &N, ArrayRef<Value *> In,
                                    IRBuilderBase &B) const {
  auto &Lowest = *cast<Instruction>(N.Lanes.front());
  Value *Address = getLoadStorePointerOperand(&Lowest);
  if (Schedule.position(&Lowest) > Schedule.position(N.Anchor)) {
    // Its address may not be known yet.
    Value *Known = getLoadStorePointerOperand(N.Anchor);
    int64_t Back = (N.Lanes.begin() - find(N.Lanes, N.Anchor)) *
                   int64_t(laneBytes(N.Anchor));
    Type *IndexType = Lowest.getDataLayout().getIndexType(Known->getType());
    Address = B.CreatePtrAdd(Known, ConstantInt::getSigned(IndexType, Back));
  }
  MaybeAlign Alignment = mergedAlignment(N.Lanes, Options);
  Instruction *Merged;
  if (In.empty())
    Merged = B.CreateAlignedLoad(vectorType(N.Lanes), Address, Alignment);
  else
    Merged = B.CreateAlignedStore(In.front(), Address, Alignment);
  Schedule.addAccess(*Merged, Lowest, *N.Anchor);
  return Merged;
}

static Instruction *emitOperation(const Bundle &Lanes, ArrayRef<Value *> In,
                                  IRBuilderBase &B) {
  auto &First = *cast<Instruction>(Lanes.front());
  Instruction *Vector;
  if (auto *Call = dyn_cast<IntrinsicInst>(&First)) {
    Vector = B.CreateIntrinsic(Call->getIntrinsicID(), vectorType(Lanes), In);
  } else {
    Vector = First.clone();
    Vector->dropUnknownNonDebugMetadata();
    Vector->mutateType(vectorType(Lanes));
    copy(In, Vector->op_begin());
    B.Insert(Vector);
  }
  Vector->copyIRFlags(&First);
  for (Value *Lane : Lanes)
    Vector->andIRFlags(Lane);
  return Vector;
}

void BundleTree::emit(Node &N, SmallVectorImpl<WeakTrackingVH> &Leftovers) {
  Builder B(N.Anchor->getContext(), ConstantFolder(),
            IRBuilderCallbackInserter([&](Instruction *New) {
              if (New->getParent() == N.Anchor->getParent())
                Schedule.addBefore(*New, *N.Anchor);
              Leftovers.push_back(New);
            }));
  B.SetInsertPoint(N.Anchor);
  SmallVector<Value *, 3> In;
  // Gathers read the operands afresh: some have become lanes of a vector.
  for (auto [I, Operand] : enumerate(N.Operands))
    In.push_back(Nodes[Operand].Anchor ? Nodes[Operand].Vector
                                       : gather(inputs(N.Lanes, I), B));
  Instruction *Vector = isa<LoadInst, StoreInst>(N.Anchor)
                            ? emitAccess(N, In, B)
                            : emitOperation(N.Lanes, In, B);
  N.Vector = propagateMetadata(Vector, N.Lanes);
  for (auto [Index, Lane] : enumerate(N.Lanes)) {
    if (Lane->getType()->isVoidTy())
      continue;
    Value *Part = B.CreateBitCast(
        B.CreateExtractElement(Vector, B.getInt32(Index)), Lane->getType());
    Part->takeName(Lane);
    Lane->replaceAllUsesWith(Part);
  }
}

void BundleTree::commit(SmallVectorImpl<WeakTrackingVH> &Leftovers) {
  Schedule.moveAfter(Delayed, *Nodes.back().Anchor);
  auto Vectorised = make_filter_range(Nodes, [](Node &N) { return N.Anchor; });
  for (Node &N : Vectorised)
    emit(N, Leftovers);
  for (Node &N : Vectorised)
    for (Value *Lane : N.Lanes) {
      auto &Old = *cast<Instruction>(Lane);
      for (Value *Operand :
           make_filter_range(Old.operand_values(), IsaPred<Instruction>))
        Leftovers.push_back(Operand);
      Schedule.erase(Old);
    }
}
