#include "passes/pressure/MemoryOrder.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace kernelcc;

static std::optional<MemoryLocation> locationOf(const Instruction &I) {
  if (asPrimitive(I) == Primitive::Block2DRead)
    return MemoryLocation::getBeforeOrAfter(I.getOperand(0));
  return MemoryLocation::getOrNone(&I);
}

static bool readsConstants(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load && Load->getPointerAddressSpace() == ConstantSpace;
}

/// Other work-items' accesses may be ordered around it. Alias analysis knows
/// one thread only, and would let a `restrict` pointer cross a barrier.
static bool synchronizes(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return I.isAtomic() || I.isVolatile() ||
         (Call && Call->isConvergent() && Call->mayWriteToMemory());
}

bool MemoryOrder::conflicts(const Instruction &Access,
                            const Instruction &Other) const {
  bool IsWrite = Access.mayWriteToMemory();
  if (readsConstants(Access) ||
      !(IsWrite ? Other.mayReadOrWriteMemory() : Other.mayWriteToMemory()))
    return false;
  std::optional<MemoryLocation> Own = locationOf(Access);
  if (!Own || synchronizes(Other))
    return true;
  ModRefInfo Effect = AA.getModRefInfo(&Other, Own);
  return IsWrite ? isModOrRefSet(Effect) : isModSet(Effect);
}

size_t MemoryOrder::countHarmless(const Instruction &Read,
                                  ArrayRef<const Instruction *> Writes) const {
  if (readsConstants(Read))
    return Writes.size();
  return Writes.take_front(MaxScan)
      .take_until([&](auto *Write) { return conflicts(Read, *Write); })
      .size();
}

const MemoryOrder::Writes &MemoryOrder::writesIn(const BasicBlock &Block) {
  auto [Entry, IsNew] = WritesByBlock.try_emplace(&Block);
  if (IsNew)
    for (const Instruction &I : Block)
      if (I.mayWriteToMemory())
        Entry->second.push_back(&I);
  return Entry->second;
}

bool MemoryOrder::mayChange(const Instruction &Read, const BasicBlock &To) {
  if (!Read.mayReadFromMemory() || readsConstants(Read))
    return false;
  const BasicBlock *From = Read.getParent();
  SmallSetVector<const BasicBlock *, 16> Between(pred_begin(&To),
                                                 pred_end(&To));
  size_t Scanned = 0;
  for (size_t Next = 0; Next < Between.size(); ++Next) {
    const BasicBlock *Block = Between[Next];
    ArrayRef<const Instruction *> Passed = writesIn(*Block);
    if (Block == From)
      Passed = {partition_point(Passed,
                                [&](auto *I) { return I->comesBefore(&Read); }),
                Passed.end()};
    else
      Between.insert(pred_begin(Block), pred_end(Block));
    Scanned += Passed.size();
    if (Scanned + Between.size() > MaxScan ||
        countHarmless(Read, Passed) < Passed.size())
      return true;
  }
  return false;
}
