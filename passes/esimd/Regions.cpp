//===----------------------------------------------------------------------===//
// Reading and writing some of the lanes of a vector.
//===----------------------------------------------------------------------===//

#include "passes/Primitives.h"
#include "passes/esimd/Builtins.h"
#include "passes/esimd/Expansion.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::esimd;

/// Without indirect registers, each pair of a lane of the part and a lane of
/// the whole costs a select. More pairs than this go through memory.
static constexpr unsigned MaxLanePairs = 256;

static LaneArray indexable(IRBuilderBase &B, Value *Whole, unsigned Accesses) {
  return {B, Whole, Accesses > 1 && laneCount(Whole) * Accesses > MaxLanePairs};
}

/// The element that each of \p Count lanes names, in the region whose operands
/// start at \p First.
static SmallVector<Value *> regionIndices(IRBuilderBase &B, CallInst &Call,
                                          unsigned First, unsigned Count) {
  unsigned RowStride = constantOperand(Call, First + 1),
           Width = constantOperand(Call, First + 2),
           Stride = constantOperand(Call, First + 3);
  return map_to_vector(seq(Count), [&](unsigned Lane) {
    return B.CreateAdd(
        Call.getArgOperand(First),
        B.getInt32(Lane / Width * RowStride + Lane % Width * Stride));
  });
}

static SmallVector<Value *> listedIndices(IRBuilderBase &B, Value *Indices) {
  return map_to_vector(seq(laneCount(Indices)), [&](unsigned Lane) {
    return B.CreateZExt(B.CreateExtractElement(Indices, Lane), B.getInt32Ty());
  });
}

static bool areConstants(ArrayRef<Value *> Indices) {
  return all_of(Indices, IsaPred<ConstantInt>);
}

/// A constant index as an element of a shuffle mask.
static int maskElement(Value *Index, Value *Whole) {
  uint64_t Lane = cast<ConstantInt>(Index)->getZExtValue();
  return Lane < laneCount(Whole) ? Lane : PoisonMaskElem;
}

static Value *readLanes(IRBuilderBase &B, Type *Ty, Value *Whole,
                        ArrayRef<Value *> Indices) {
  if (areConstants(Indices))
    return B.CreateShuffleVector(Whole,
                                 map_to_vector(Indices, [&](Value *Index) {
                                   return maskElement(Index, Whole);
                                 }));
  LaneArray From = indexable(B, Whole, Indices.size());
  Value *Part = PoisonValue::get(Ty);
  for (auto [Lane, Index] : enumerate(Indices))
    Part = B.CreateInsertElement(Part, From.get(Index), Lane);
  return Part;
}

static Value *shuffleInto(IRBuilderBase &B, Value *Whole, Value *Part,
                          ArrayRef<Value *> Indices) {
  unsigned Count = laneCount(Whole);
  SmallVector<int, 16> Spread(Count, PoisonMaskElem);
  SmallVector<int, 16> Blend = createSequentialMask(0, Count, 0);
  for (auto [Lane, Index] : enumerate(Indices))
    if (int To = maskElement(Index, Whole); To != PoisonMaskElem) {
      Spread[To] = Lane;
      Blend[To] = Count + To;
    }
  return B.CreateShuffleVector(Whole, B.CreateShuffleVector(Part, Spread),
                               Blend);
}

Value *esimd::expandReadRegion(IRBuilderBase &B, CallInst &Call) {
  return readLanes(B, Call.getType(), Call.getArgOperand(0),
                   regionIndices(B, Call, 1, laneCount(&Call)));
}

Value *esimd::expandReadIndexed(IRBuilderBase &B, CallInst &Call) {
  return readLanes(B, Call.getType(), Call.getArgOperand(0),
                   listedIndices(B, Call.getArgOperand(1)));
}

Value *esimd::expandWriteRegion(IRBuilderBase &B, CallInst &Call) {
  Value *Whole = Call.getArgOperand(0), *Part = Call.getArgOperand(1);
  SmallVector<Value *> Indices = regionIndices(B, Call, 2, laneCount(Part));
  if (areConstants(Indices))
    return shuffleInto(B, Whole, Part, Indices);
  LaneArray To = indexable(B, Whole, Indices.size());
  for (auto [Lane, Index] : enumerate(Indices))
    To.set(Index, B.CreateExtractElement(Part, Lane));
  return To.whole();
}

Value *esimd::expandWriteIndexed(IRBuilderBase &B, CallInst &Call) {
  Value *Part = Call.getArgOperand(1);
  Value *Active = B.CreateIsNotNull(Call.getArgOperand(3));
  LaneArray To = indexable(B, Call.getArgOperand(0), laneCount(Part));
  SmallVector<Value *> Indices = listedIndices(B, Call.getArgOperand(2));
  for (auto [Lane, Listed] : enumerate(Indices)) {
    // An inactive lane, whose index may be anything, rewrites element 0.
    Value *IsActive = B.CreateExtractElement(Active, Lane);
    Value *Index = B.CreateSelect(IsActive, Listed, B.getInt32(0));
    Value *New = B.CreateExtractElement(Part, Lane);
    To.set(Index, B.CreateSelect(IsActive, New, To.get(B.getInt32(0))));
  }
  return To.whole();
}
