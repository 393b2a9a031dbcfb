//===----------------------------------------------------------------------===//
// dpas as a loop over its depth. Each turn adds a few outer products, of a
// column of A and a row of B, to the whole accumulator.
//===----------------------------------------------------------------------===//

#include "passes/Primitives.h"
#include "passes/esimd/Builtins.h"
#include "passes/esimd/Expansion.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::esimd;

static constexpr unsigned Depth = 8, WordBits = 32;

static unsigned bitsOf(MatrixElement Kind) {
  // In the order of MatrixElement.
  static constexpr unsigned Bits[] = {4, 4, 8, 8, 16, 16, 32};
  return Bits[unsigned(Kind)];
}

/// Element \p Index of each of \p Words, as an int or a float.
static Value *unpack(IRBuilderBase &B, Value *Words, MatrixElement Kind,
                     unsigned Index) {
  Type *Ty = Words->getType(), *Floats = Ty->getWithNewType(B.getFloatTy());
  unsigned Bits = bitsOf(Kind), Spare = WordBits - Bits;
  Value *AtTop = B.CreateShl(Words, Spare - Index * Bits);
  switch (Kind) {
  case MatrixElement::S4:
  case MatrixElement::S8:
    return B.CreateAShr(AtTop, Spare);
  case MatrixElement::U4:
  case MatrixElement::U8:
    return B.CreateLShr(AtTop, Spare);
  case MatrixElement::Half: {
    Value *Halves =
        B.CreateTrunc(B.CreateLShr(AtTop, Spare), Ty->getWithNewBitWidth(Bits));
    return B.CreateFPExt(
        B.CreateBitCast(Halves, Ty->getWithNewType(B.getHalfTy())), Floats);
  }
  case MatrixElement::BFloat16:
    return B.CreateBitCast(B.CreateAnd(AtTop, 0xffff0000), Floats);
  case MatrixElement::TensorFloat32:
    return B.CreateBitCast(B.CreateAnd(AtTop, 0xffffe000), Floats);
  }
  llvm_unreachable("no such matrix element");
}

namespace {
/// Where one turn's elements start in a row of A or a column of B.
struct BitPosition {
  BitPosition(IRBuilderBase &B, Value *Turn, unsigned BitsPerTurn) {
    Value *Bits = B.CreateMul(Turn, B.getInt32(BitsPerTurn));
    Word = B.CreateUDiv(Bits, B.getInt32(WordBits));
    Bit = B.CreateURem(Bits, B.getInt32(WordBits));
  }
  Value *shiftDown(IRBuilderBase &B, Value *Words) const {
    return B.CreateLShr(Words, B.CreateVectorSplat(laneCount(Words), Bit));
  }
  Value *Word, *Bit;
};
} // namespace

static Value *addOuterProduct(IRBuilderBase &B, Value *Sum, Value *Column,
                              Value *Row) {
  unsigned Rows = laneCount(Column), Columns = laneCount(Row);
  Column = B.CreateShuffleVector(Column, createReplicatedMask(Columns, Rows));
  Row = B.CreateShuffleVector(
      Row, map_to_vector(seq(Rows * Columns),
                         [&](unsigned Lane) -> int { return Lane % Columns; }));
  return Sum->getType()->isFPOrFPVectorTy()
             ? B.CreateFAdd(Sum, B.CreateFMul(Column, Row))
             : B.CreateAdd(Sum, B.CreateMul(Column, Row));
}

Value *esimd::expandDpas(IRBuilderBase &B, CallInst &Call) {
  unsigned Rows = constantOperand(Call, 3), Columns = laneCount(&Call) / Rows;
  unsigned WordsPerRow = laneCount(Call.getArgOperand(2)) / Rows;
  auto BKind = constantOperand<MatrixElement>(Call, 4),
       AKind = constantOperand<MatrixElement>(Call, 5);
  unsigned PerTurn = WordBits / std::max(bitsOf(AKind), bitsOf(BKind));
  LaneArray BWords(B, Call.getArgOperand(1), /*InMemory=*/true);
  LaneArray AWords(B, Call.getArgOperand(2), /*InMemory=*/true);

  BasicBlock *Before = B.GetInsertBlock();
  Value *Sum = nullptr;
  emitLoop(B, Depth, [&](Value *Turn) {
    PHINode *SoFar = B.CreatePHI(Call.getType(), 2);
    BitPosition InA(B, Turn, PerTurn * bitsOf(AKind));
    BitPosition InB(B, Turn, PerTurn * bitsOf(BKind));
    Value *FromA = PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), Rows));
    for (unsigned Row : seq(Rows))
      FromA = B.CreateInsertElement(
          FromA,
          AWords.get(B.CreateAdd(InA.Word, B.getInt32(Row * WordsPerRow))),
          Row);
    FromA = InA.shiftDown(B, FromA);
    Value *FromB = InB.shiftDown(
        B, BWords.slice(B.CreateMul(InB.Word, B.getInt32(Columns)), Columns));
    Sum = SoFar;
    for (unsigned Index : seq(PerTurn)) {
      Value *Column = unpack(B, FromA, AKind, Index);
      Sum = addOuterProduct(B, Sum, Column, unpack(B, FromB, BKind, Index));
    }
    SoFar->addIncoming(Call.getArgOperand(0), Before);
    SoFar->addIncoming(Sum, B.GetInsertBlock());
  });
  return Sum;
}
