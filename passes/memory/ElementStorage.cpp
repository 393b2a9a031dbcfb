#include "passes/memory/ElementStorage.h"
#include "passes/memory/Repack.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace kernelcc;

static Align promisedAlignment(Instruction &Access) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&Access))
    return Update->getAlign();
  if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&Access))
    return Exchange->getAlign();
  return getLoadStoreAlignment(&Access);
}

ObjectAccess kernelcc::locateAccess(Instruction &Access,
                                    const PointerOrigins &Origins,
                                    PointerOffsets &Offsets) {
  Value *Address = *addressOperand(Access);
  return {&Access, Offsets.of(Address),
          Origins.of(Address).Offset.assuming(promisedAlignment(Access))};
}

BitField::BitField(IRBuilderBase &B, Align WordSize, const ScaledOffset &Offset,
                   KnownOffset Known, Type *Field)
    : Word(B.getIntNTy(WordSize.value() * 8)),
      Bits(B.getIntNTy(Field->getPrimitiveSizeInBits())), Field(Field) {
  Value *Byte = Known.Modulus >= WordSize ? B.getInt32(Known.coarse().Remainder)
                                          : Offset.inBytes(B);
  Shift = B.CreateZExtOrTrunc(
      B.CreateShl(B.CreateAnd(Byte, WordSize.value() - 1), 3), Word);
}

Value *BitField::extract(IRBuilderBase &B, Value *Whole) const {
  Value *Low = B.CreateLShr(B.CreateBitCast(Whole, Word), Shift);
  return B.CreateBitCast(B.CreateTrunc(Low, Bits), Field);
}

Value *BitField::inPlace(IRBuilderBase &B, Value *Part) const {
  return B.CreateShl(B.CreateZExt(B.CreateBitCast(Part, Bits), Word), Shift);
}

Value *BitField::otherBits(IRBuilderBase &B) const {
  return B.CreateNot(inPlace(B, Constant::getAllOnesValue(Bits)));
}

Value *BitField::insert(IRBuilderBase &B, Value *Whole, Value *Part) const {
  Value *Mask = otherBits(B);
  Value *Others = B.CreateAnd(B.CreateBitCast(Whole, Word), Mask);
  return B.CreateBitCast(B.CreateOr(Others, inPlace(B, Part)),
                         Whole->getType());
}

Type *ElementStorage::wholePiece(const AccessRest &Rest) const {
  return Rest.Bytes >= ElementSize.value() && Rest.Alignment >= ElementSize
             ? Element
             : nullptr;
}

Type *ElementStorage::nextPiece(const AccessRest &Rest) const {
  if (Type *Whole = wholePiece(Rest))
    return Whole;
  uint64_t Bytes = std::min(bit_floor(Rest.Bytes), Rest.Alignment.value());
  uint64_t LaneBytes = DL.getTypeStoreSize(Rest.Lane);
  if (isPowerOf2_64(LaneBytes) && LaneBytes <= Bytes &&
      !Rest.Lane->isPointerTy() && (LaneBytes == Bytes || LaneBytes >= 4))
    return Rest.Lane;
  return IntegerType::get(Element->getContext(),
                          std::min<uint64_t>(Bytes, 4) * 8);
}

Value *ElementStorage::readPart(IRBuilderBase &B, Type *Ty,
                                const ScaledOffset &At, KnownOffset Known) {
  Value *Whole = read(B, Element, At);
  if (Known.Modulus >= ElementSize)
    return repack(B, DL, Whole, Ty, Known.Remainder % ElementSize.value());
  return BitField(B, ElementSize, At, Known, Ty).extract(B, Whole);
}

void ElementStorage::writePart(IRBuilderBase &B, Value *Part,
                               const ScaledOffset &At, KnownOffset Known) {
  // The element may never have been written.
  Value *Whole = B.CreateFreeze(read(B, Element, At));
  if (Known.Modulus < ElementSize) {
    BitField Field(B, ElementSize, At, Known, Part->getType());
    return write(B, Field.insert(B, Whole, Part), At);
  }
  ByteImage Image(B, DL);
  Image.place(Whole, 0);
  Image.place(Part, Known.Remainder % ElementSize.value());
  write(B, Image.read(Element, 0), At);
}

void ElementStorage::rewrite(const ObjectAccess &A) {
  auto Emit = [&](IRBuilderBase &B, const AccessPiece &Piece,
                  Value *Stored) -> Value * {
    ScaledOffset At = A.Offset + Piece.OffsetBytes;
    KnownOffset Known = A.Known + Piece.OffsetBytes;
    bool IsWhole = DL.getTypeStoreSize(Piece.Ty) >= ElementSize.value() ||
                   offers(Piece.Ty);
    if (!Stored)
      return IsWhole ? read(B, Piece.Ty, At) : readPart(B, Piece.Ty, At, Known);
    if (IsWhole)
      write(B, Stored, At);
    else if (!isa<UndefValue>(Stored))
      writePart(B,
                isGuaranteedNotToBePoison(Stored) ? Stored
                                                  : B.CreateFreeze(Stored),
                At, Known);
    return nullptr;
  };
  replaceByPieces(*A.Access,
                  planPieces(*A.Access, A.Known,
                             [&](auto &Rest) { return nextPiece(Rest); }),
                  Emit);
}
