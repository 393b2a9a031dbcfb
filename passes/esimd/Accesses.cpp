//===----------------------------------------------------------------------===//
// Blocks, gathers, scatters, atomics and 2D blocks, as loads and stores.
//===----------------------------------------------------------------------===//

#include "passes/Primitives.h"
#include "passes/esimd/Builtins.h"
#include "passes/esimd/Expansion.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::esimd;

/// An access of more lanes than this is a loop.
static constexpr unsigned MaxUnrolledLanes = 64;

/// Accesses an address, given one lane of each operand after the mask.
using LaneAccess = function_ref<Value *(Value *Address, ArrayRef<Value *>)>;

/// Expands a call whose operands are a base, offsets, a mask and \p Inputs
/// vectors. An inactive lane yields that of the first of those vectors.
static Value *accessEachLane(IRBuilderBase &B, CallInst &Call, Value *Base,
                             unsigned Inputs, LaneAccess Access) {
  unsigned Count = laneCount(Call.getArgOperand(1));
  bool Loops = Count > MaxUnrolledLanes;
  bool HasResult = !Call.getType()->isVoidTy();
  LaneArray Offsets(B, Call.getArgOperand(1), Loops);
  LaneArray Mask(B, Call.getArgOperand(2), Loops);
  SmallVector<LaneArray, 2> Data;
  for (unsigned Index : seq(Inputs))
    Data.emplace_back(B, Call.getArgOperand(3 + Index), Loops);

  auto AccessLane = [&](Value *Lane) {
    auto Operands = map_to_vector(
        Data, [&](const LaneArray &Input) { return Input.get(Lane); });
    Value *IsActive = B.CreateIsNotNull(Mask.get(Lane));
    Value *Result = emitIf(B, IsActive, HasResult ? Operands[0] : nullptr, [&] {
      return Access(addBytes(B, Base, Offsets.get(Lane)), Operands);
    });
    if (HasResult)
      Data[0].set(Lane, Result);
  };
  if (Loops)
    emitLoop(B, Count, AccessLane);
  else
    for (unsigned Lane : seq(Count))
      AccessLane(B.getInt32(Lane));
  return HasResult ? Data[0].whole() : nullptr;
}

static Value *updateAtomically(IRBuilderBase &B, EsimdAtomic Operation,
                               Value *Address, Value *New, Value *Expected) {
  // In the order of EsimdAtomic.
  using RMW = AtomicRMWInst;
  static constexpr RMW::BinOp Operations[] = {
      RMW::Add,       RMW::Sub,  RMW::Min,  RMW::Max, RMW::UMin,
      RMW::UMax,      RMW::And,  RMW::Or,   RMW::Xor, RMW::Xchg,
      RMW::BAD_BINOP, RMW::FAdd, RMW::FMin, RMW::FMax};
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  RMW::BinOp Op = Operations[unsigned(Operation)];
  Type *Ty = New->getType(), *Bits = B.getIntNTy(Ty->getScalarSizeInBits());
  if (RMW::isFPOperation(Op))
    return B.CreateAtomicRMW(Op, Address, New, {}, Relaxed);
  New = B.CreateBitCast(New, Bits);
  if (Operation != EsimdAtomic::CompareExchange)
    return B.CreateBitCast(B.CreateAtomicRMW(Op, Address, New, {}, Relaxed),
                           Ty);
  Value *Outcome = B.CreateAtomicCmpXchg(
      Address, B.CreateBitCast(Expected, Bits), New, {}, Relaxed, Relaxed);
  return B.CreateBitCast(B.CreateExtractValue(Outcome, 0), Ty);
}

namespace {
/// The operands that 2D loads and stores share.
class Surface {
public:
  Surface(IRBuilderBase &B, CallInst &Call, Type *Ty)
      : Columns(constantOperand(Call, 6)), Rows(constantOperand(Call, 7)),
        ElementBytes(Ty->getScalarSizeInBits() / 8), B(B), Call(Call) {}

  struct Element {
    Value *IsInside, *Offset;
  };

  /// An element by its place in the block.
  Element at(Value *Row, unsigned Column) const {
    Value *Width = B.CreateUDiv(operand(1), B.getInt32(ElementBytes));
    Value *X = B.CreateAdd(operand(4), B.getInt32(Column));
    Value *Y = B.CreateAdd(operand(5), Row);
    Value *InWidth = B.CreateICmpULT(X, Width);
    Value *IsInside = B.CreateAnd(InWidth, B.CreateICmpULT(Y, operand(2)));
    Value *RowStart = product(Y, operand(3));
    return {IsInside,
            B.CreateAdd(RowStart, product(X, B.getInt32(ElementBytes)))};
  }

  /// The lane of an element within its block.
  Value *lane(Value *Row, unsigned Column, BlockLayout Layout) const {
    // This many rows are interleaved: all of them in a transposed block.
    unsigned Group = Layout == BlockLayout::Transposed ? Rows
                     : Layout == BlockLayout::Packed
                         ? divideCeil(4u, ElementBytes)
                         : 1;
    Value *InGroup = B.CreateURem(Row, B.getInt32(Group));
    Value *GroupStart =
        B.CreateMul(B.CreateSub(Row, InGroup), B.getInt32(Columns));
    return B.CreateAdd(B.CreateAdd(GroupStart, InGroup),
                       B.getInt32(Column * Group));
  }

  const unsigned Columns, Rows, ElementBytes;

private:
  Value *operand(unsigned Index) const { return Call.getArgOperand(Index); }
  Value *product(Value *X, Value *Y) const {
    X = B.CreateZExt(X, B.getInt64Ty());
    return B.CreateMul(X, B.CreateZExt(Y, B.getInt64Ty()));
  }

  IRBuilderBase &B;
  CallInst &Call;
};
} // namespace

static Value *expandLoad2D(IRBuilderBase &B, CallInst &Call, Value *Base) {
  Type *Ty = Call.getType()->getScalarType();
  Surface S(B, Call, Ty);
  LaneArray Result(B, PoisonValue::get(Call.getType()), /*InMemory=*/true);
  emitLoop(B, S.Rows, [&](Value *Row) {
    for (unsigned Column : seq(constantOperand(Call, 8) * S.Columns)) {
      // No surface is empty, so what lies outside can read its first element.
      auto [IsInside, Offset] = S.at(Row, Column);
      Value *Read = B.CreateLoad(
          Ty,
          addBytes(B, Base, B.CreateSelect(IsInside, Offset, B.getInt64(0))));
      Value *Lane =
          B.CreateAdd(S.lane(Row, Column % S.Columns,
                             constantOperand<BlockLayout>(Call, 9)),
                      B.getInt32(Column / S.Columns * S.Columns * S.Rows));
      Result.set(Lane,
                 B.CreateSelect(IsInside, Read, Constant::getNullValue(Ty)));
    }
  });
  return Result.whole();
}

static void expandStore2D(IRBuilderBase &B, CallInst &Call, Value *Base) {
  Surface S(B, Call, Call.getArgOperand(8)->getType());
  LaneArray Values(B, Call.getArgOperand(8), /*InMemory=*/true);
  emitLoop(B, S.Rows, [&](Value *Row) {
    for (unsigned Column : seq(S.Columns)) {
      Surface::Element To = S.at(Row, Column);
      Value *New = Values.get(S.lane(Row, Column, BlockLayout::Rows));
      emitIf(B, To.IsInside, nullptr,
             [&] { return B.CreateStore(New, addBytes(B, Base, To.Offset)); });
    }
  });
}

/// Preparation expands private blocks before their alignment is a constant.
static Align blockAlignment(CallInst &Call, Type *Ty) {
  auto *Bytes = dyn_cast<ConstantInt>(Call.getArgOperand(2));
  if (!Bytes)
    return Align(1);
  // Programs promise more than they keep where the hardware doesn't mind.
  return commonAlignment(naturalAlignment(Ty), Bytes->getZExtValue());
}

Value *esimd::expandAccess(IRBuilderBase &B, CallInst &Call, Value *Base) {
  Type *Ty = Call.getType();
  switch (*asEsimdBuiltin(Call)) {
  case EsimdBuiltin::BlockLoad:
    return B.CreateAlignedLoad(Ty, addBytes(B, Base, Call.getArgOperand(1)),
                               blockAlignment(Call, Ty));
  case EsimdBuiltin::BlockStore: {
    Value *Values = Call.getArgOperand(3);
    B.CreateAlignedStore(Values, addBytes(B, Base, Call.getArgOperand(1)),
                         blockAlignment(Call, Values->getType()));
    return nullptr;
  }
  case EsimdBuiltin::Gather:
    return accessEachLane(B, Call, Base, 1, [&](Value *Address, auto) {
      return B.CreateLoad(Ty->getScalarType(), Address);
    });
  case EsimdBuiltin::Scatter:
    return accessEachLane(B, Call, Base, 1, [&](Value *Address, auto Lanes) {
      return B.CreateStore(Lanes[0], Address);
    });
  case EsimdBuiltin::Atomic:
    return accessEachLane(B, Call, Base, 2, [&](Value *Address, auto Lanes) {
      return updateAtomically(B, constantOperand<EsimdAtomic>(Call, 5), Address,
                              Lanes[0], Lanes[1]);
    });
  case EsimdBuiltin::Load2D:
    return expandLoad2D(B, Call, Base);
  case EsimdBuiltin::Store2D:
    expandStore2D(B, Call, Base);
    return nullptr;
  default:
    llvm_unreachable("not an access");
  }
}
