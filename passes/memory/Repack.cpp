#include "passes/memory/Repack.h"

using namespace llvm;
using namespace kernelcc;

using LeafVisitor = function_ref<void(Type *, uint64_t, ArrayRef<unsigned>)>;

static void visitLeaves(const DataLayout &DL, Type *Ty, uint64_t OffsetBytes,
                        SmallVectorImpl<unsigned> &Path, LeafVisitor Visit) {
  if (!Ty->isAggregateType())
    return Visit(Ty, OffsetBytes, Path);
  auto *Struct = dyn_cast<StructType>(Ty);
  uint64_t Count =
      Struct ? Struct->getNumElements() : Ty->getArrayNumElements();
  for (unsigned I = 0; I < Count; ++I) {
    Type *Member = ExtractValueInst::getIndexedType(Ty, I);
    uint64_t Start = Struct ? DL.getStructLayout(Struct)->getElementOffset(I)
                            : DL.getTypeAllocSize(Member) * I;
    Path.push_back(I);
    visitLeaves(DL, Member, OffsetBytes + Start, Path, Visit);
    Path.pop_back();
  }
}

void kernelcc::forEachLeaf(const DataLayout &DL, Type *Ty, LeafVisitor Visit) {
  SmallVector<unsigned> Path;
  visitLeaves(DL, Ty, 0, Path, Visit);
}

Type *kernelcc::laneInMemory(const DataLayout &DL, Type *Leaf) {
  if (DL.typeSizeEqualsStoreSize(Leaf->getScalarType()))
    return Leaf->getScalarType();
  return IntegerType::get(Leaf->getContext(), DL.getTypeStoreSizeInBits(Leaf));
}

/// A bitcast that takes pointers too.
static Value *castBits(IRBuilderBase &B, const DataLayout &DL, Value *V,
                       Type *Ty) {
  if (V->getType() == Ty)
    return V;
  if (V->getType()->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, DL.getIntPtrType(V->getType()));
  if (Ty->isPtrOrPtrVectorTy())
    return B.CreateIntToPtr(B.CreateBitCast(V, DL.getIntPtrType(Ty)), Ty);
  return B.CreateBitCast(V, Ty);
}

static Value *asInteger(IRBuilderBase &B, const DataLayout &DL, Value *V) {
  return castBits(B, DL, V, B.getIntNTy(DL.getTypeSizeInBits(V->getType())));
}

// Eight-byte scalars are taken apart and put together as two words: a double
// then needs no 64-bit integers, and a long no shifts.
static Type *wordPair(IRBuilderBase &B) {
  return FixedVectorType::get(B.getInt32Ty(), 2);
}

void ByteImage::place(Value *V, uint64_t OffsetBytes) {
  forEachLeaf(DL, V->getType(), [&](Type *Ty, uint64_t Start, auto Path) {
    Value *Part = Path.empty() ? V : B.CreateExtractValue(V, Path);
    if (Type *Lane = laneInMemory(DL, Ty); Lane != Ty->getScalarType())
      Part = B.CreateZExt(asInteger(B, DL, Part), Lane);
    Start += OffsetBytes;
    uint64_t End = Start + DL.getTypeStoreSize(Ty);
    if (Owners.size() < End)
      Owners.resize(End, -1);
    std::fill(Owners.begin() + Start, Owners.begin() + End, Leaves.size());
    Leaves.push_back({Part, Start});
  });
}

const ByteImage::Leaf *ByteImage::leafAt(uint64_t OffsetBytes) const {
  if (OffsetBytes >= Owners.size() || Owners[OffsetBytes] < 0)
    return nullptr;
  return &Leaves[Owners[OffsetBytes]];
}

const ByteImage::Leaf *ByteImage::soleLeaf(uint64_t OffsetBytes,
                                           uint64_t Bytes) const {
  const Leaf *First = leafAt(OffsetBytes);
  for (uint64_t I = 1; I < Bytes; ++I)
    if (leafAt(OffsetBytes + I) != First)
      return nullptr;
  return First;
}

/// Null unless the bytes are a whole leaf, or a run of one leaf's lanes.
Value *ByteImage::readFromOneLeaf(Type *Ty, uint64_t OffsetBytes) {
  uint64_t Bytes = DL.getTypeStoreSize(Ty);
  const Leaf *From = soleLeaf(OffsetBytes, Bytes);
  if (!From)
    return nullptr;
  Type *FromType = From->V->getType();
  if (Bytes == DL.getTypeStoreSize(FromType))
    return castBits(B, DL, From->V, Ty);

  uint64_t LaneBytes = DL.getTypeStoreSize(FromType->getScalarType());
  uint64_t Start = OffsetBytes - From->OffsetBytes;
  if (Start % LaneBytes || Bytes % LaneBytes)
    return nullptr;
  int First = Start / LaneBytes, Lanes = Bytes / LaneBytes;
  if (Lanes == 1)
    return castBits(B, DL, B.CreateExtractElement(From->V, B.getInt32(First)),
                    Ty);
  // No vector of an unusual length is made that the caller didn't ask for.
  if (!isPowerOf2_32(Lanes) &&
      LaneBytes != DL.getTypeStoreSize(Ty->getScalarType()))
    return nullptr;
  auto Mask = to_vector(seq(First, First + Lanes));
  return castBits(B, DL, B.CreateShuffleVector(From->V, Mask), Ty);
}

/// The lane, or half of an eight-byte lane, that holds a byte.
ByteImage::Leaf ByteImage::integerAt(uint64_t OffsetBytes) {
  Leaf Part = *leafAt(OffsetBytes);
  auto NarrowToLane = [&] {
    uint64_t LaneBytes =
        DL.getTypeStoreSize(Part.V->getType()->getScalarType());
    uint64_t Lane = (OffsetBytes - Part.OffsetBytes) / LaneBytes;
    Part = {B.CreateExtractElement(Part.V, B.getInt32(Lane)),
            Part.OffsetBytes + Lane * LaneBytes};
  };
  if (Part.V->getType()->isVectorTy())
    NarrowToLane();
  if (DL.getTypeStoreSize(Part.V->getType()) == 8) {
    Part.V = castBits(B, DL, Part.V, wordPair(B));
    NarrowToLane();
  }
  return {asInteger(B, DL, Part.V), Part.OffsetBytes};
}

Value *ByteImage::readInteger(IntegerType *Ty, uint64_t OffsetBytes) {
  Value *Result = nullptr;
  uint64_t End = OffsetBytes + Ty->getBitWidth() / 8;
  for (uint64_t At = OffsetBytes, Next; At < End; At = Next) {
    Next = At + 1;
    if (!leafAt(At))
      continue;
    auto [Bits, Start] = integerAt(At);
    uint64_t Limit =
        std::min<uint64_t>(End, Start + DL.getTypeStoreSize(Bits->getType()));
    while (Next < Limit && leafAt(Next) == leafAt(At))
      ++Next;
    if (At > Start)
      Bits = B.CreateLShr(Bits, (At - Start) * 8);
    Bits = B.CreateZExtOrTrunc(Bits, Ty);
    if (Next < Limit)
      Bits = B.CreateAnd(
          Bits, APInt::getLowBitsSet(Ty->getBitWidth(), (Next - At) * 8));
    if (At > OffsetBytes)
      Bits = B.CreateShl(Bits, (At - OffsetBytes) * 8);
    Result = Result ? B.CreateOr(Result, Bits) : Bits;
  }
  return Result ? Result : ConstantInt::get(Ty, 0);
}

Value *ByteImage::readLeaf(Type *Ty, uint64_t OffsetBytes) {
  Type *Lane = laneInMemory(DL, Ty);
  IntegerType *Bits = B.getIntNTy(DL.getTypeSizeInBits(Ty));
  if (Lane != Ty->getScalarType())
    return B.CreateBitCast(B.CreateTrunc(readLeaf(Lane, OffsetBytes), Bits),
                           Ty);
  if (Value *Whole = readFromOneLeaf(Ty, OffsetBytes))
    return Whole;

  uint64_t LaneBytes = DL.getTypeStoreSize(Lane);
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    Value *Result = PoisonValue::get(Ty);
    for (unsigned I = 0; I < Vector->getNumElements(); ++I)
      Result = B.CreateInsertElement(
          Result, readLeaf(Lane, OffsetBytes + I * LaneBytes), B.getInt32(I));
    return Result;
  }
  return castBits(B, DL,
                  LaneBytes == 8 ? readLeaf(wordPair(B), OffsetBytes)
                                 : readInteger(Bits, OffsetBytes),
                  Ty);
}

Value *ByteImage::read(Type *Ty, uint64_t OffsetBytes) {
  Value *Result = PoisonValue::get(Ty);
  forEachLeaf(DL, Ty, [&](Type *LeafType, uint64_t Start, auto Path) {
    Value *Part = readLeaf(LeafType, OffsetBytes + Start);
    Result = Path.empty() ? Part : B.CreateInsertValue(Result, Part, Path);
  });
  return Result;
}

Value *kernelcc::repack(IRBuilderBase &B, const DataLayout &DL, Value *V,
                        Type *Ty, uint64_t OffsetBytes) {
  ByteImage Image(B, DL);
  Image.place(V, 0);
  return Image.read(Ty, OffsetBytes);
}
