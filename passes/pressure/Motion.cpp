#include "passes/pressure/Motion.h"
#include "passes/Primitives.h"
#include "passes/pressure/RegisterPressure.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace kernelcc;

bool kernelcc::isMovable(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !isa<PHINode, AllocaInst>(I) && !I.isTerminator() && !I.isAtomic() &&
         !I.mayHaveSideEffects() && !(Call && Call->isConvergent());
}

bool kernelcc::isShuffle(const Instruction &I) {
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return isa<Constant>(I.getOperand(I.getNumOperands() - 1));
  return isa<ShuffleVectorInst, BitCastInst>(I);
}

BasicBlock *kernelcc::latestBlock(const Instruction &I, const BasicBlock &Level,
                                  const DominatorTree &Dominators,
                                  const CycleInfo &Cycles) {
  const DomTreeNode *Latest = nullptr;
  for (const Use &U : I.uses()) {
    const DomTreeNode *Reader = Dominators.getNode(readingBlock(U));
    if (!Latest)
      Latest = Reader;
    while (Reader && !Dominators.dominates(Latest, Reader))
      Latest = Latest->getIDom();
  }
  for (; Latest; Latest = Latest->getIDom()) {
    const Cycle *Around = Cycles.getCycle(Latest->getBlock());
    if (!Around || Around->contains(&Level))
      return Latest->getBlock();
  }
  return nullptr;
}

void Motion::move(Instruction &I, Instruction &Before) {
  if (&I == &Before || I.getNextNode() == &Before)
    return;
  Log.push_back({&I, I.getNextNode()});
  I.moveBefore(*Before.getParent(), Before.getIterator());
}

std::vector<Instruction *> Motion::movedSince(Mark Start) const {
  SetVector<Instruction *, std::vector<Instruction *>> Moved;
  for (const Entry &Move : drop_begin(Log, Start))
    Moved.insert(Move.Moved);
  return Moved.takeVector();
}

void Motion::undoTo(Mark Start) {
  for (; Log.size() > Start; Log.pop_back()) {
    auto [Moved, WasBefore] = Log.back();
    Moved->moveBefore(*WasBefore->getParent(), WasBefore->getIterator());
  }
}

/// The debug values of \p I that it doesn't dominate.
static SmallVector<DbgVariableRecord *>
staleRecords(Instruction &I, const DominatorTree &Dominators) {
  SmallVector<DbgVariableIntrinsic *> NoIntrinsics;
  SmallVector<DbgVariableRecord *> Records;
  findDbgUsers(NoIntrinsics, &I, &Records);
  erase_if(Records, [&](DbgVariableRecord *Record) {
    return Dominators.dominates(&I, Record->getInstruction());
  });
  return Records;
}

void Motion::repairDebugValues(const DominatorTree &Dominators) const {
  std::vector<Instruction *> Moved = movedSince(0);
  if (Moved.empty())
    return;
  // A variable that is assigned once can be assigned again at the new place.
  DenseMap<DebugVariable, unsigned> Assignments;
  for (Instruction &I : instructions(Moved.front()->getFunction()))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      ++Assignments[&Record];
  for (Instruction *I : Moved)
    for (DbgVariableRecord *Record : staleRecords(*I, Dominators))
      if (Assignments[Record] == 1 && !Record->hasArgList())
        I->getParent()->insertDbgRecordAfter(Record->clone(), I);
  for (Instruction *I : Moved)
    restateDebugValues(*I, Dominators);
}

void kernelcc::restateDebugValues(Instruction &Moved,
                                  const DominatorTree &Dominators) {
  for (SmallVector<Instruction *> Work = {&Moved}; !Work.empty();) {
    Instruction *I = Work.pop_back_val();
    SmallVector<DbgVariableRecord *> Records = staleRecords(*I, Dominators);
    if (Records.empty())
      continue;
    // They now speak of the operands, which may have moved as well.
    salvageDebugInfoForDbgValues(*I, {}, Records);
    for (Value *Operand : I->operands())
      if (auto *Source = dyn_cast<Instruction>(Operand))
        Work.push_back(Source);
  }
}

namespace {
/// Places some instructions of one block among the rest, which stay fixed.
/// Slot N is the gap just before fixed instruction N.
class Placer {
public:
  Placer(BasicBlock &Block, ArrayRef<Instruction *> Members, Spacing Space,
         const MemoryOrder &Order);
  void place(Instruction &I, Motion &Moves);

private:
  void findDpasRuns();
  size_t slotOfFirstUse(const Instruction &I) const;
  size_t slotForRead(const Instruction &Read, size_t Latest) const;

  Spacing Space;
  const MemoryOrder &Order;
  std::vector<Instruction *> Fixed;
  std::vector<const Instruction *> Writes;
  DenseMap<const Value *, size_t> Slots;
  /// For each slot: the first instruction in it, and the slot before the run
  /// of dpas that it is in.
  std::vector<Instruction *> Fronts;
  std::vector<size_t> RunStarts;
};
} // namespace

Placer::Placer(BasicBlock &Block, ArrayRef<Instruction *> Members,
               Spacing Space, const MemoryOrder &Order)
    : Space(Space), Order(Order) {
  SmallPtrSet<Instruction *, 16> Moving(Members.begin(), Members.end());
  for (Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end())) {
    Slots[&I] = Fixed.size();
    if (!Moving.contains(&I))
      Fixed.push_back(&I);
    if (I.mayWriteToMemory())
      Writes.push_back(&I);
  }
  Fronts = Fixed;
  findDpasRuns();
}

static bool isDpas(const Instruction *I) {
  return asPrimitive(*I) == Primitive::Dpas;
}

/// A run ends where a dpas has to wait for the result of one in it.
void Placer::findDpasRuns() {
  size_t Start = 0;
  for (auto [Slot, I] : enumerate(Fixed)) {
    ArrayRef<Instruction *> Run = ArrayRef(Fixed).slice(Start, Slot - Start);
    if (Run.empty() || Run.size() >= Space.DpasRun || !isDpas(I) ||
        !isDpas(Run.front()) || is_contained(Run, I->getOperand(2)))
      Start = Slot;
    RunStarts.push_back(Start);
  }
}

size_t Placer::slotOfFirstUse(const Instruction &I) const {
  size_t First = Fixed.size() - 1;
  for (const User *U : I.users())
    if (auto Found = Slots.find(U); Found != Slots.end())
      First = std::min(First, Found->second);
  return First;
}

/// A dpas takes as long as one instruction for each row of its result.
static unsigned duration(const Instruction *I) {
  auto *Rows = dyn_cast<FixedVectorType>(I->getType());
  return Rows && isDpas(I) ? Rows->getNumElements() : 1;
}

size_t Placer::slotForRead(const Instruction &Read, size_t Latest) const {
  size_t Slot = Latest, Origin = Slots.lookup(&Read);
  for (unsigned Ahead = 0; Ahead < Space.ReadDistance && Slot > Origin &&
                           !Fixed[Slot - 1]->mayWriteToMemory();)
    Ahead += duration(Fixed[--Slot]);

  auto FirstFrom = [&](size_t From) {
    return partition_point(ArrayRef(Writes),
                           [&](auto *I) { return Slots.lookup(I) < From; });
  };
  ArrayRef<const Instruction *> Passed(FirstFrom(Origin), FirstFrom(Slot));
  Passed = Passed.drop_front(Order.countHarmless(Read, Passed));
  return Passed.empty() ? Slot : Slots.lookup(Passed.front());
}

void Placer::place(Instruction &I, Motion &Moves) {
  size_t Slot = slotOfFirstUse(I);
  if (I.mayReadFromMemory())
    Slot = slotForRead(I, Slot);
  Slot = Slots[&I] = std::max(Slots[&I], RunStarts[Slot]);
  Moves.move(I, *std::exchange(Fronts[Slot], &I));
}

void kernelcc::placeNearUses(ArrayRef<Instruction *> UsersFirst, Spacing Space,
                             const MemoryOrder &Order, Motion &Moves) {
  MapVector<BasicBlock *, SmallVector<Instruction *>> ByBlock;
  for (Instruction *I : UsersFirst)
    ByBlock[I->getParent()].push_back(I);
  for (auto &[Block, Members] : ByBlock) {
    Placer InBlock(*Block, Members, Space, Order);
    for (Instruction *I : Members)
      InBlock.place(*I, Moves);
  }
}
