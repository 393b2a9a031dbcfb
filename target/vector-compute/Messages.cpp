#include "target/vector-compute/Messages.h"
#include "target/vector-compute/GenX.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::genx;

static constexpr unsigned LocalSurface = 254;
static constexpr unsigned OwordBytes = 16, MaxBlockBytes = 128;

static unsigned laneBits(Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static bool isLocal(Value *Address) { return laneBits(Address) == 32; }

static Value *withLaneBits(IRBuilderBase &B, Value *V, unsigned Bits) {
  return B.CreateZExtOrTrunc(V, V->getType()->getWithNewBitWidth(Bits));
}

Value *Messages::advance(Value *Address, unsigned Bytes) {
  return Bytes
             ? B.CreateAdd(Address, ConstantInt::get(Address->getType(), Bytes))
             : Address;
}

/// The address of each lane of a vector that lies at \p Address.
Value *Messages::consecutive(Value *Address, Value *Vector) {
  SmallVector<Constant *> Offsets;
  for (unsigned Lane : seq(laneCount(Vector)))
    Offsets.push_back(
        ConstantInt::get(Address->getType(), Lane * laneBits(Vector) / 8));
  return B.CreateAdd(B.CreateVectorSplat(Offsets.size(), Address),
                     ConstantVector::get(Offsets));
}

Value *Messages::allOf(Value *Vector) {
  return ConstantInt::get(Vector->getType()->getWithNewType(B.getInt16Ty()), 1);
}

/// Sends messages of 8 or 16 lanes, and joins their results, if they have any.
Value *Messages::inPieces(Value *Addresses, Value *Mask, ArrayRef<Value *> Data,
                          Message Send) {
  Value *Result = UndefValue::get(Data[0]->getType());
  unsigned Total = laneCount(Addresses);
  for (unsigned First = 0; First < Total; First += 16) {
    unsigned Lanes = Total - First > 8 ? 16 : 8;
    SmallVector<Value *, 2> Pieces;
    for (Value *Whole : Data)
      Pieces.push_back(slice(B, Whole, First, Lanes));
    Value *Active = B.CreateIsNotNull(slice(B, Mask, First, Lanes));
    Value *Piece = Send(slice(B, Addresses, First, Lanes), Active, Pieces);
    if (!Piece->getType()->isVoidTy())
      Result = splice(B, Result, First, Piece);
  }
  return Result;
}

namespace {
/// How a scattered message carries lanes of some size. Each takes a dword or
/// more, which global memory wants as bytes if the lane is narrower.
struct LaneLayout {
  LaneLayout(Value *Addresses, unsigned Bits) {
    bool CountsBytes = isLocal(Addresses) || Bits < 32;
    LogBlocks = CountsBytes ? Log2_32(Bits / 8) : 0;
    CarrierBits = std::max(Bits, 32u);
    BlockBits = Bits < 32 ? 8 : Bits;
  }
  unsigned LogBlocks, CarrierBits, BlockBits;
};
} // namespace

/// The low or high half of each 64-bit lane.
static Region halves(IRBuilderBase &B, Value *Lanes, unsigned Half) {
  return {B.getInt32(Half), 0, laneCount(Lanes), 2};
}

Value *Messages::gather(Value *Addresses, Value *Mask, Value *Otherwise) {
  Value *Unset = UndefValue::get(Otherwise->getType());
  // Older drivers let a message merge into a region that it can't write.
  if (!isa<UndefValue>(Otherwise)) {
    Value *Read = gather(Addresses, Mask, Unset);
    return B.CreateSelect(B.CreateIsNotNull(Mask), Read, Otherwise);
  }
  unsigned Bits = laneBits(Otherwise);
  if (isLocal(Addresses) && Bits == 64) {
    Value *Words = asIntegers(B, Unset, 32);
    for (unsigned Half : {0, 1}) {
      Value *Part = gather(advance(Addresses, 4 * Half), Mask,
                           UndefValue::get(Addresses->getType()));
      Words = writeRegion(B, Words, Part, halves(B, Mask, Half));
    }
    return B.CreateBitCast(Words, Otherwise->getType());
  }
  LaneLayout Layout(Addresses, Bits);
  auto Send = [&](Value *At, Value *Active, ArrayRef<Value *> Data) {
    Value *Blocks = B.getInt32(Layout.LogBlocks);
    Type *Ty = Data[0]->getType();
    if (isLocal(At))
      return call(B, "gather.scaled", Ty,
                  {Active, Blocks, B.getInt16(0), B.getInt32(LocalSurface),
                   B.getInt32(0), At, Data[0]},
                  {Ty, Active->getType(), At->getType()});
    Value *Old = asIntegers(B, Data[0], Layout.BlockBits);
    return B.CreateBitCast(
        call(B, "svm.gather", Old->getType(), {Active, Blocks, At, Old},
             {Old->getType(), Active->getType(), At->getType()}),
        Ty);
  };
  Value *Old =
      UndefValue::get(Mask->getType()->getWithNewBitWidth(Layout.CarrierBits));
  return B.CreateBitCast(
      withLaneBits(B, inPieces(Addresses, Mask, Old, Send), Bits),
      Otherwise->getType());
}

void Messages::scatter(Value *Addresses, Value *Mask, Value *Values) {
  unsigned Bits = laneBits(Values);
  if (isLocal(Addresses) && Bits == 64) {
    Value *Words = asIntegers(B, Values, 32);
    for (unsigned Half : {0, 1}) {
      Value *Part =
          readRegion(B, Words, laneCount(Mask), halves(B, Mask, Half));
      scatter(advance(Addresses, 4 * Half), Mask, Part);
    }
    return;
  }
  LaneLayout Layout(Addresses, Bits);
  auto Send = [&](Value *At, Value *Active, ArrayRef<Value *> Data) {
    Value *Blocks = B.getInt32(Layout.LogBlocks);
    if (isLocal(At))
      return call(B, "scatter.scaled", B.getVoidTy(),
                  {Active, Blocks, B.getInt16(0), B.getInt32(LocalSurface),
                   B.getInt32(0), At, Data[0]},
                  {Active->getType(), At->getType(), Data[0]->getType()});
    Value *New = asIntegers(B, Data[0], Layout.BlockBits);
    return call(B, "svm.scatter", B.getVoidTy(), {Active, Blocks, At, New},
                {Active->getType(), At->getType(), New->getType()});
  };
  inPieces(Addresses, Mask,
           withLaneBits(B, asIntegers(B, Values, Bits), Layout.CarrierBits),
           Send);
}

namespace {
/// Cuts a vector into the blocks that its alignment allows, and a rest that
/// goes lane by lane. Both are counted in the widest units that fit.
struct BlockPlan {
  BlockPlan(Type *Ty, Align Alignment, unsigned BlockAlignment) {
    unsigned Bytes = Ty->getPrimitiveSizeInBits() / 8;
    UnitBits = 8 * MinAlign(MinAlign(Alignment.value(), Bytes), 4);
    for (; Alignment >= BlockAlignment && Bytes - Covered >= OwordBytes;
         Covered += Blocks.back().second)
      Blocks.emplace_back(Covered,
                          std::min(bit_floor(Bytes - Covered), MaxBlockBytes));
    Rest = units(Bytes - Covered);
  }
  unsigned units(unsigned Bytes) const { return Bytes * 8 / UnitBits; }

  /// The offset and size of each, in bytes.
  SmallVector<std::pair<unsigned, unsigned>> Blocks;
  unsigned UnitBits, Covered = 0, Rest;
};
} // namespace

Value *Messages::load(Type *Ty, Value *Address, Align Alignment) {
  // Local memory's blocks are addressed in owords.
  BlockPlan Plan(Ty, Alignment, isLocal(Address) ? OwordBytes : 4);
  Value *Result = asIntegers(B, UndefValue::get(Ty), Plan.UnitBits);
  for (auto [Offset, Bytes] : Plan.Blocks) {
    Type *Piece = FixedVectorType::get(B.getInt32Ty(), Bytes / 4);
    Value *At = advance(Address, Offset);
    Value *Block = isLocal(At)
                       ? call(B, "oword.ld", Piece,
                              {B.getInt32(0), B.getInt32(LocalSurface),
                               B.CreateUDiv(At, B.getInt32(OwordBytes))},
                              Piece)
                       : call(B, "svm.block.ld.unaligned", Piece, At,
                              {Piece, At->getType()});
    Result = splice(B, Result, Plan.units(Offset),
                    asIntegers(B, Block, Plan.UnitBits));
  }
  if (Plan.Rest) {
    Value *Rest = UndefValue::get(
        FixedVectorType::get(B.getIntNTy(Plan.UnitBits), Plan.Rest));
    Rest = gather(consecutive(advance(Address, Plan.Covered), Rest),
                  allOf(Rest), Rest);
    Result = splice(B, Result, Plan.units(Plan.Covered), Rest);
  }
  return B.CreateBitCast(Result, Ty);
}

void Messages::store(Value *Values, Value *Address, Align Alignment) {
  BlockPlan Plan(Values->getType(), Alignment, OwordBytes);
  Values = asIntegers(B, Values, Plan.UnitBits);
  for (auto [Offset, Bytes] : Plan.Blocks) {
    Value *Block = asIntegers(
        B, slice(B, Values, Plan.units(Offset), Plan.units(Bytes)), 32);
    Value *At = advance(Address, Offset);
    if (isLocal(At))
      call(B, "oword.st", B.getVoidTy(),
           {B.getInt32(LocalSurface), B.CreateUDiv(At, B.getInt32(OwordBytes)),
            Block},
           Block->getType());
    else
      call(B, "svm.block.st", B.getVoidTy(), {At, Block},
           {At->getType(), Block->getType()});
  }
  if (Plan.Rest) {
    Value *Rest = slice(B, Values, Plan.units(Plan.Covered), Plan.Rest);
    scatter(consecutive(advance(Address, Plan.Covered), Rest), allOf(Rest),
            Rest);
  }
}

Value *Messages::integerAtomic(StringRef Name, Value *Addresses, Value *Mask,
                               ArrayRef<Value *> Sources) {
  auto Send = [&](Value *At, Value *Active, ArrayRef<Value *> Data) {
    Type *Ty = Data[0]->getType();
    SmallVector<Value *> Operands = {Active, At};
    if (isLocal(At))
      Operands.insert(Operands.begin() + 1, B.getInt32(LocalSurface));
    append_range(Operands, Data);
    Operands.push_back(UndefValue::get(Ty));
    return call(B, (isLocal(At) ? "dword.atomic." : "svm.atomic.") + Name, Ty,
                Operands, {Ty, Active->getType(), At->getType()});
  };
  return inPieces(Addresses, Mask, Sources, Send);
}

namespace {
struct AtomicForm {
  /// Empty if there is no message for it.
  StringLiteral Name;
  AtomicRMWInst::BinOp Operation;
};
} // namespace

/// In the order of EsimdAtomic.
static constexpr AtomicForm AtomicForms[] = {
    {"add", AtomicRMWInst::Add},      {"sub", AtomicRMWInst::Sub},
    {"imin", AtomicRMWInst::Min},     {"imax", AtomicRMWInst::Max},
    {"min", AtomicRMWInst::UMin},     {"max", AtomicRMWInst::UMax},
    {"and", AtomicRMWInst::And},      {"or", AtomicRMWInst::Or},
    {"xor", AtomicRMWInst::Xor},      {"xchg", AtomicRMWInst::Xchg},
    {"cmpxchg", AtomicRMWInst::Xchg}, {"", AtomicRMWInst::FAdd},
    {"", AtomicRMWInst::FMin},        {"", AtomicRMWInst::FMax}};

/// Exchanges the word that holds each lane, until no one has got in between.
Value *Messages::retryAtomic(EsimdAtomic Operation, Value *Addresses,
                             Value *Mask, Value *Values, Value *Expected) {
  unsigned Bits = laneBits(Values), WordBits = std::max(Bits, 32u);
  Type *WordTy = Values->getType()->getWithNewType(B.getIntNTy(WordBits));
  Value *Zero = Constant::getNullValue(WordTy), *Shift = Zero;
  if (Bits < WordBits) {
    Shift = B.CreateShl(B.CreateAnd(withLaneBits(B, Addresses, 32), 3), 3);
    Addresses = B.CreateAnd(Addresses, ~APInt(laneBits(Addresses), 3));
  }
  Value *Guess = gather(Addresses, Mask, Zero);

  Instruction *Next = &*B.GetInsertPoint();
  BasicBlock *Before = Next->getParent();
  BasicBlock *Loop = Before->splitBasicBlock(Next);
  BasicBlock *After = Loop->splitBasicBlock(Next);
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  PHINode *Word = B.CreatePHI(WordTy, 2);
  PHINode *Pending = B.CreatePHI(Mask->getType(), 2);
  Value *OldBits = withLaneBits(B, B.CreateLShr(Word, Shift), Bits);
  Value *Old = B.CreateBitCast(OldBits, Values->getType());
  Value *New = buildAtomicRMWValue(AtomicForms[unsigned(Operation)].Operation,
                                   B, Old, Values);
  if (Operation == EsimdAtomic::CompareExchange)
    New = B.CreateSelect(B.CreateICmpEQ(OldBits, asIntegers(B, Expected, Bits)),
                         New, Old);
  Value *Change =
      withLaneBits(B, B.CreateXor(OldBits, asIntegers(B, New, Bits)), WordBits);
  Value *Found =
      integerAtomic("cmpxchg", Addresses, Pending,
                    {B.CreateXor(Word, B.CreateShl(Change, Shift)), Word});
  Value *Differs = B.CreateICmpNE(Found, Word);
  Value *Failed = B.CreateAnd(B.CreateIsNotNull(Pending), Differs);
  Value *Again = B.CreateZExt(Failed, Mask->getType());
  Word->addIncoming(Guess, Before);
  Word->addIncoming(B.CreateSelect(Failed, Found, Word), Loop);
  Pending->addIncoming(Mask, Before);
  Pending->addIncoming(Again, Loop);
  B.CreateCondBr(B.CreateIsNotNull(B.CreateOrReduce(Again)), Loop, After);
  B.SetInsertPoint(Next);
  return Old;
}

Value *Messages::atomic(EsimdAtomic Operation, Value *Addresses, Value *Mask,
                        Value *Values, Value *Expected) {
  StringRef Name = AtomicForms[unsigned(Operation)].Name;
  unsigned Bits = laneBits(Values);
  if (Name.empty() || Bits < 32)
    return retryAtomic(Operation, Addresses, Mask, Values, Expected);
  SmallVector<Value *, 2> Sources = {asIntegers(B, Values, Bits)};
  if (Operation == EsimdAtomic::CompareExchange)
    Sources.push_back(asIntegers(B, Expected, Bits));
  return B.CreateBitCast(integerAtomic(Name, Addresses, Mask, Sources),
                         Values->getType());
}
