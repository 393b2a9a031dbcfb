#include "passes/pressure/BlockSchedule.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// Originals are this far apart, which leaves a gap before and after each.
static constexpr unsigned Stride = 3;

bool kernelcc::isLaneType(const Type *Ty) {
  if (Ty->isIntegerTy())
    return is_contained({8u, 16u, 32u, 64u}, Ty->getIntegerBitWidth());
  return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

static Type *accessType(const Instruction &Access) {
  return isa<LoadInst>(Access) ? Access.getType()
                               : Access.getOperand(0)->getType();
}

static uint64_t accessBytes(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(accessType(Access));
}

BlockSchedule::BlockSchedule(BasicBlock &Block, AddressTable Table,
                             const MemoryOrder &Order, unsigned MaxDistance)
    : Order(Order), MaxDistance(MaxDistance) {
  unsigned Position = 0;
  for (Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end())) {
    Positions[&I] = Position += Stride;
    if (I.mayReadOrWriteMemory() || I.mayHaveSideEffects())
      Effects[Position] = &I;
    if (isa<LoadInst, StoreInst>(I) && !I.isVolatile() && !I.isAtomic())
      Addresses[&I] = Table.lookup(*getLoadStorePointerOperand(&I));
  }
}

unsigned BlockSchedule::position(const Value *V) const {
  auto Found = Positions.find(V);
  return Found == Positions.end() ? UINT_MAX : Found->second;
}

bool BlockSchedule::isOriginal(const Value *V) const {
  return Positions.count(V) && position(V) % Stride == 0;
}

std::optional<LinearAddress> BlockSchedule::addressOf(const Value *V) const {
  auto Found = Addresses.find(V);
  if (Found == Addresses.end() ||
      !isLaneType(accessType(*cast<Instruction>(V))))
    return std::nullopt;
  return Found->second;
}

SmallVector<Instruction *>
BlockSchedule::relatives(const Instruction &Anchor) const {
  SmallVector<Instruction *> Found;
  unsigned Base = addressOf(&Anchor)->Base;
  auto Search = [&](auto Next, auto End) {
    for (unsigned Passed = 0; Passed <= MaxDistance && Next != End; ++Passed) {
      Instruction *Other = Next++->second;
      if (auto Address = addressOf(Other);
          Address && Address->Base == Base &&
          Other->getOpcode() == Anchor.getOpcode() &&
          accessBytes(*Other) == accessBytes(Anchor))
        Found.push_back(Other);
    }
  };
  auto Own = Effects.find(position(&Anchor));
  if (isa<LoadInst>(Anchor))
    Search(std::next(Own), Effects.end());
  else
    Search(std::make_reverse_iterator(Own), Effects.rend());
  return Found;
}

bool BlockSchedule::conflicts(const Instruction &Access,
                              const Instruction &Other) const {
  if (!isGuaranteedToTransferExecutionToSuccessor(&Other))
    return true;
  LinearAddress Own = Addresses.lookup(&Access);
  auto Theirs = Addresses.find(&Other);
  if (Theirs == Addresses.end() || Theirs->second.Base != Own.Base)
    return Order.conflicts(Access, Other);
  // Offsets may have wrapped at 32 bits, so only those are compared.
  uint32_t Ahead = uint64_t(Theirs->second.OffsetBytes) - Own.OffsetBytes;
  return (isa<StoreInst>(Access) || isa<StoreInst>(Other)) &&
         (Ahead < accessBytes(Access) || -Ahead < accessBytes(Other));
}

bool BlockSchedule::canJoin(const Instruction &Access,
                            const Instruction &Anchor) const {
  unsigned From = position(&Access), To = position(&Anchor), Passed = 0;
  for (auto Next = Effects.upper_bound(std::min(From, To));
       Next != Effects.end() && Next->first < std::max(From, To); ++Next)
    if (++Passed > MaxDistance || conflicts(Access, *Next->second))
      return false;
  return true;
}

void BlockSchedule::addBefore(Instruction &I, const Instruction &Anchor) {
  unsigned Gap = position(&Anchor) - 1;
  Positions[&I] = Gap;
}

void BlockSchedule::moveAfter(ArrayRef<Instruction *> Sequence,
                              Instruction &Anchor) {
  unsigned Gap = position(&Anchor) + 1;
  for (Instruction *I : reverse(Sequence)) {
    I->moveAfter(&Anchor);
    Positions[I] = Gap;
  }
}

void BlockSchedule::addAccess(Instruction &Merged, const Instruction &Lowest,
                              const Instruction &Anchor) {
  LinearAddress Start = Addresses.lookup(&Lowest);
  Addresses[&Merged] = Start;
  Effects[position(&Anchor) - 1] = &Merged;
}

void BlockSchedule::erase(Instruction &I) {
  Effects.erase(position(&I));
  Positions.erase(&I);
  Addresses.erase(&I);
  I.eraseFromParent();
}
