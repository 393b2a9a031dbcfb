#include "passes/memory/MemoryIntrinsics.h"
#include "passes/Machine.h"
#include "passes/memory/PointerOffsets.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace kernelcc;

static constexpr Align WidestChunk = Align::Constant<16>();

static Type *chunkType(IRBuilderBase &B, Align Size) {
  if (Size.value() <= 4)
    return B.getIntNTy(Size.value() * 8);
  return FixedVectorType::get(B.getInt32Ty(), Size.value() / 4);
}

/// What the call writes to the chunk at \p Index, among chunks of \p Size.
static Value *readChunk(IRBuilderBase &B, MemIntrinsic &Call, Align Size,
                        Value *Index) {
  Type *Ty = chunkType(B, Size);
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    return B.CreateAlignedLoad(
        Ty, B.CreateInBoundsGEP(Ty, Copy->getRawSource(), Index),
        std::min(Size, Copy->getSourceAlign().valueOrOne()), Call.isVolatile());
  Value *Word = B.CreateMul(
      B.CreateZExt(cast<MemSetInst>(Call).getValue(), B.getInt32Ty()),
      B.getInt32(0x01010101));
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    return B.CreateVectorSplat(Vector->getElementCount(), Word);
  return B.CreateTrunc(Word, Ty);
}

static void writeChunk(IRBuilderBase &B, MemIntrinsic &Call, Align Size,
                       Value *Index, Value *Chunk) {
  B.CreateAlignedStore(
      Chunk, B.CreateInBoundsGEP(Chunk->getType(), Call.getRawDest(), Index),
      std::min(Size, Call.getDestAlign().valueOrOne()), Call.isVolatile());
}

static void expandInLine(MemIntrinsic &Call) {
  IRBuilder<> B(&Call);
  // The ranges of a move may overlap, so it reads all before it writes.
  SmallVector<std::tuple<Align, Value *, Value *>> Unwritten;
  uint64_t Bytes = cast<ConstantInt>(Call.getLength())->getZExtValue();
  for (uint64_t At = 0; At < Bytes;) {
    Align Size = std::min(WidestChunk, Align(bit_floor(Bytes - At)));
    Value *Index = B.getInt32(At / Size.value());
    Value *Chunk = readChunk(B, Call, Size, Index);
    if (isa<MemMoveInst>(Call))
      Unwritten.push_back({Size, Index, Chunk});
    else
      writeChunk(B, Call, Size, Index, Chunk);
    At += Size.value();
  }
  for (auto [Size, Index, Chunk] : Unwritten)
    writeChunk(B, Call, Size, Index, Chunk);
}

static void expandAsLoop(MemIntrinsic &Call, Value *Backwards) {
  IRBuilder<> B(&Call);
  KnownBits Length = computeKnownBits(Call.getLength(), Call.getDataLayout());
  unsigned Shift = std::min(Length.countMinTrailingZeros(), Log2(WidestChunk));
  Align Size(uint64_t(1) << Shift);
  Value *Count = B.CreateZExtOrTrunc(B.CreateLShr(Call.getLength(), Shift),
                                     B.getInt32Ty());
  Instruction *Before = &Call;
  if (!isa<Constant>(Count))
    Before = SplitBlockAndInsertIfThen(B.CreateIsNotNull(Count), &Call,
                                       /*Unreachable=*/false);
  auto [Body, Index] = SplitBlockAndInsertSimpleForLoop(Count, Before);
  B.SetInsertPoint(Body);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  if (Backwards)
    Index = B.CreateSelect(Backwards, B.CreateAdd(Count, B.CreateNot(Index)),
                           Index);
  writeChunk(B, Call, Size, Index, readChunk(B, Call, Size, Index));
}

/// Whether a move has to start at its end. Offsets decide where they are known,
/// which is also right for two arguments that are one buffer.
static Value *goesBackwards(MemMoveInst &Move, const PointerOrigins &Origins,
                            PointerOffsets &Offsets) {
  IRBuilder<> B(&Move);
  Value *From = Move.getRawSource(), *To = Move.getRawDest();
  auto MayMeetUnknown = [&](const Origin &One, const Origin &Other) {
    return One.MayBeUnknown &&
           (Other.MayBeUnknown || any_of(Other.Objects, [&](Value *Object) {
              return Origins.escapes(Object);
            }));
  };
  if (!MayMeetUnknown(Origins.of(From), Origins.of(To)) &&
      !MayMeetUnknown(Origins.of(To), Origins.of(From))) {
    Value *FromBytes = Offsets.bytes(B, From);
    return B.CreateICmpSLT(FromBytes, Offsets.bytes(B, To));
  }
  unsigned FromSpace = Move.getSourceAddressSpace(),
           ToSpace = Move.getDestAddressSpace();
  if (FromSpace == ConstantSpace ||
      (FromSpace != ToSpace &&
       !is_contained({FromSpace, ToSpace}, GenericSpace)))
    return nullptr;
  Type *Common = FromSpace == GenericSpace ? From->getType() : To->getType();
  auto Position = [&](Value *Pointer) {
    Instruction *Cast =
        B.Insert(new PtrToIntInst(B.CreateAddrSpaceCast(Pointer, Common),
                                  Move.getDataLayout().getIntPtrType(Common)));
    Cast->setMetadata(OffsetSuffices, MDNode::get(B.getContext(), {}));
    return Cast;
  };
  Value *FromPosition = Position(From);
  return B.CreateICmpULT(FromPosition, Position(To));
}

static bool expandsToLoop(const MemIntrinsic &Call, unsigned UnrollBytes) {
  auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  return !Length || Length->getValue().ugt(UnrollBytes);
}

void kernelcc::expandMemoryIntrinsics(ArrayRef<MemIntrinsic *> Calls,
                                      const PointerOrigins &Origins,
                                      unsigned UnrollBytes) {
  if (Calls.empty())
    return;
  PointerOffsets Offsets(Origins, Type::getInt32Ty(Calls[0]->getContext()));
  // Last first, so that splitting a block moves few instructions.
  for (MemIntrinsic *Call : reverse(Calls)) {
    auto *Move = dyn_cast<MemMoveInst>(Call);
    if (expandsToLoop(*Call, UnrollBytes))
      expandAsLoop(*Call,
                   Move ? goesBackwards(*Move, Origins, Offsets) : nullptr);
    else
      expandInLine(*Call);
    Call->eraseFromParent();
  }
}
