//===----------------------------------------------------------------------===//
// A pointer's value is 64 bits in every address space, so that casts between
// spaces do nothing and null is 0: a global address, or an offset in local or
// scratch memory under a tag in the top bits. An access whose object is known
// uses a 32-bit offset instead, and the value then often goes unused.
//===----------------------------------------------------------------------===//

#include "passes/Diagnostics.h"
#include "passes/legalize/Rewriter.h"
#include "passes/memory/PointerOffsets.h"
#include "target/visa/esimd/Wide.h"
#include "target/visa/legalize/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace kernelcc::visa {

static constexpr unsigned TagShift = 61;
static constexpr uint64_t PrivateTag = 1, LocalTag = 2;
/// The driver and the finalizer have their own uses for the higher slots.
static constexpr unsigned MaxBoundArgument = 200;

static unsigned spaceOf(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}

static bool isOnChip(unsigned Space) {
  return Space == PrivateSpace || Space == LocalSpace;
}

Argument *boundBuffer(const Origin &From, const Settings &S) {
  auto *Arg = dyn_cast_or_null<Argument>(From.soleObject());
  bool IsBound = Arg && S.T.Visa.BindingTable && !S.Options.LargeBuffers &&
                 !isOnChip(spaceOf(Arg)) && Arg->getArgNo() < MaxBoundArgument;
  return IsBound ? Arg : nullptr;
}

namespace {
class PointerLowering {
public:
  PointerLowering(Function &F, const Settings &S)
      : F(F), S(S), DL(F.getDataLayout()), B(F.getContext()), Origins(F),
        Offsets(Origins, B.getInt32Ty()) {}
  void run();

private:
  Value *startOf(Value *Object);
  Value *valueOfObject(Value *Object);
  Value *valueOf(Value *Pointer);
  Value *computeValue(Instruction &Pointer);
  bool hasOffset(const Value *Pointer) const;
  SmallVector<Value *, 6> addressOf(Value *Pointer, bool MayBind);
  Value *lowerAtomic(Instruction &Access);
  Value *lowerEsimdAccess(Instruction &Access);
  Value *lowerAccess(Instruction &Access);
  Value *lowerCompare(ICmpInst &Compare);
  Value *lowerUser(Instruction &I);

  Function &F;
  const Settings &S;
  const DataLayout &DL;
  IRBuilder<> B;
  PointerOrigins Origins;
  PointerOffsets Offsets;
  DenseMap<Value *, Value *> Values;
  DenseMap<Value *, unsigned> LocalOffsets;
  uint64_t LocalBytes = 0;
};
} // namespace

/// The offset of a local or private object.
Value *PointerLowering::startOf(Value *Object) {
  if (auto *Arg = dyn_cast<Argument>(Object))
    return createInput(B, B.getInt32Ty(), InputKind::Argument, Arg->getArgNo());
  auto *Variable = dyn_cast<GlobalVariable>(Object);
  if (!Variable || Variable->getAddressSpace() != LocalSpace)
    return createPrimitive(B, Primitive::VisaPrivate, B.getInt32Ty(), Object);
  uint64_t Start =
      alignTo(LocalBytes, std::max(DL.getPreferredAlign(Variable), Align(4)));
  auto [Entry, IsNew] = LocalOffsets.try_emplace(Variable, Start);
  if (IsNew) {
    LocalBytes = Start + DL.getTypeAllocSize(Variable->getValueType());
    F.addFnAttr(LocalBytesAttribute, utostr(LocalBytes));
  }
  return B.getInt32(Entry->second);
}

Value *PointerLowering::valueOfObject(Value *Object) {
  if (unsigned Space = spaceOf(Object); isOnChip(Space))
    return B.CreateOr(B.CreateZExt(startOf(Object), B.getInt64Ty()),
                      (Space == LocalSpace ? LocalTag : PrivateTag)
                          << TagShift);
  if (auto *Arg = dyn_cast<Argument>(Object))
    return createInput(B, B.getInt64Ty(), InputKind::Argument, Arg->getArgNo());
  return B.CreateBitCast(
      createPrimitive(B, Primitive::VisaVariable, wordPairType(B), Object),
      B.getInt64Ty());
}

Value *PointerLowering::valueOf(Value *Pointer) {
  Value *&Known = Values[Pointer];
  if (Known)
    return Known;
  if (!isa<Argument, GlobalVariable>(Pointer))
    return B.getInt64(0);
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(F.getEntryBlock().begin());
  return Known = valueOfObject(Pointer);
}

Value *PointerLowering::computeValue(Instruction &Pointer) {
  switch (Pointer.getOpcode()) {
  case Instruction::Alloca:
    B.SetInsertPoint(Pointer.getNextNode());
    return valueOfObject(&Pointer);
  case Instruction::GetElementPtr: {
    Value *Base = valueOf(Pointer.getOperand(0));
    return B.CreateAdd(Base, emitGEPOffset(&B, DL, &Pointer));
  }
  case Instruction::IntToPtr:
    return B.CreateZExtOrTrunc(Pointer.getOperand(0), B.getInt64Ty());
  case Instruction::AddrSpaceCast:
  case Instruction::BitCast:
    return valueOf(Pointer.getOperand(0));
  case Instruction::Freeze:
    return B.CreateFreeze(valueOf(Pointer.getOperand(0)));
  case Instruction::Select: {
    Value *IfSet = valueOf(Pointer.getOperand(1));
    return B.CreateSelect(Pointer.getOperand(0), IfSet,
                          valueOf(Pointer.getOperand(2)));
  }
  case Instruction::PHI:
    return B.CreatePHI(B.getInt64Ty(), Pointer.getNumOperands(),
                       Pointer.getName());
  default:
    if (pointerUse(Pointer))
      return lowerAccess(Pointer);
    // This keeps the pointer in use, for the verifier to report.
    B.SetInsertPoint(Pointer.getNextNode());
    return B.CreatePtrToInt(&Pointer, B.getInt64Ty());
  }
}

/// Whether \p Pointer is in one object, whose offsets fit 32 bits.
bool PointerLowering::hasOffset(const Value *Pointer) const {
  const Origin &From = Origins.of(Pointer);
  return From.soleObject() &&
         (isOnChip(spaceOf(From.soleObject())) || boundBuffer(From, S));
}

/// A shared virtual memory pointer may be in the middle of its surface, with
/// room before it, or be less aligned than a surface can.
static bool needsBufferOffset(Value *Pointer, const Argument &Buffer) {
  while (auto *GEP = dyn_cast<GetElementPtrInst>(Pointer)) {
    if (any_of(GEP->indices(), [&](const Value *Index) {
          return !isKnownNonNegative(Index, GEP->getDataLayout());
        }))
      return true;
    Pointer = GEP->getPointerOperand();
  }
  return Pointer != &Buffer || Buffer.getParamAlign().valueOrOne() < 4;
}

/// The first operands of a message primitive.
SmallVector<Value *, 6> PointerLowering::addressOf(Value *Pointer,
                                                   bool MayBind) {
  const Origin &From = Origins.of(Pointer);
  if (unsigned Space = spaceOf(Pointer); isOnChip(Space)) {
    Value *Object = From.soleObject(), *Offset = nullptr;
    if (Object && spaceOf(Object) == Space) {
      Offset = startOf(Object);
      Offset = B.CreateAdd(Offsets.bytes(B, Pointer), Offset);
    } else {
      Offset = B.CreateTrunc(valueOf(Pointer), B.getInt32Ty());
    }
    return {
        enumerator(B, Space == LocalSpace ? Memory::Local : Memory::Scratch),
        B.getInt32(0), Offset};
  }
  Argument *Buffer = MayBind ? boundBuffer(From, S) : nullptr;
  if (!Buffer)
    return {enumerator(B, Memory::Flat), B.getInt32(0),
            B.CreateBitCast(valueOf(Pointer), wordPairType(B))};
  // The constant goes last, so that neighbouring accesses share the rest.
  ScaledOffset Whole = Offsets.of(Pointer);
  Value *Offset = (Whole + -Whole.ConstantBytes).inBytes(B);
  if (needsBufferOffset(Pointer, *Buffer))
    Offset = B.CreateAdd(Offset,
                         createInput(B, B.getInt32Ty(), InputKind::BufferOffset,
                                     Buffer->getArgNo()));
  if (Whole.ConstantBytes)
    Offset = B.CreateAdd(Offset, B.getInt32(uint32_t(Whole.ConstantBytes)));
  return {enumerator(B, Memory::Buffer), B.getInt32(Buffer->getArgNo()),
          Offset};
}

/// Loads and stores are atomic messages too, which no cache holds back.
Value *PointerLowering::lowerAtomic(Instruction &Access) {
  auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&Access);
  auto *Update = dyn_cast<AtomicRMWInst>(&Access);
  Value *Given = Exchange ? Exchange->getNewValOperand()
                 : Update ? Update->getValOperand()
                 : isa<StoreInst>(Access)
                     ? Access.getOperand(0)
                     : Constant::getNullValue(Access.getType());
  AtomicKind Kind = Exchange                 ? AtomicKind::CompareExchange
                    : Update                 ? *atomicKindOf(*Update)
                    : isa<StoreInst>(Access) ? AtomicKind::Exchange
                                             : AtomicKind::Or;
  auto Plain = [&](Value *V) {
    return V->getType()->isPointerTy() ? valueOf(V) : V;
  };
  Given = Plain(Given);
  unsigned Bits = Given->getType()->getPrimitiveSizeInBits();
  Value *Pointer = pointerUse(Access)->get();
  if (Bits != 32 && (Bits != 64 || isOnChip(spaceOf(Pointer)))) {
    reportError(Access, "the target has no atomic operation of this size here");
    return PoisonValue::get(Access.getType());
  }
  Type *Words = Bits == 32 ? B.getInt32Ty() : wordPairType(B);
  Value *Expected = Exchange ? Plain(Exchange->getCompareOperand()) : Given;
  SmallVector<Value *, 6> Operands = addressOf(Pointer, Bits == 32);
  Operands.append({enumerator(B, Kind), B.CreateBitCast(Given, Words),
                   B.CreateBitCast(Expected, Words)});
  Value *Old = B.CreateBitCast(
      createPrimitive(B, Primitive::VisaAtomic, Words, Operands),
      Given->getType());
  if (!Exchange)
    return Old;
  Value *Outcome = B.CreateInsertValue(
      PoisonValue::get(Access.getType()),
      B.CreateBitOrPointerCast(Old, Exchange->getNewValOperand()->getType()),
      0);
  return B.CreateInsertValue(Outcome, B.CreateICmpEQ(Old, Expected), 1);
}

Value *PointerLowering::lowerEsimdAccess(Instruction &Access) {
  Value *Pointer = pointerUse(Access)->get();
  if (std::optional<WideMessage> Kind = asWideMessage(Access)) {
    SmallVector<Value *, 6> Operands = addressOf(Pointer, true);
    append_range(Operands, drop_begin(cast<CallInst>(Access).args()));
    return createWideMessage(B, *Kind, Access.getType(), Operands);
  }
  // The legacy block store takes a flat address.
  Align Alignment = getLoadStoreAlignment(&Access);
  bool IsStore = isa<StoreInst>(Access);
  bool IsLegacyBlock = IsStore && !S.T.Visa.hasLsc() && Alignment >= 16 &&
                       Access.getOperand(0)->getType()->isVectorTy();
  SmallVector<Value *, 6> Operands = addressOf(Pointer, !IsLegacyBlock);
  if (IsStore)
    Operands.push_back(Access.getOperand(0));
  CallInst *Call =
      createPrimitive(B,
                      IsStore               ? Primitive::VisaStore
                      : Access.isVolatile() ? Primitive::VisaVolatileLoad
                                            : Primitive::VisaLoad,
                      Access.getType(), Operands);
  Call->addFnAttr(Attribute::get(F.getContext(), AlignmentAttribute,
                                 utostr(Alignment.value())));
  return Call;
}

Value *PointerLowering::lowerAccess(Instruction &Access) {
  if (Access.isAtomic())
    return lowerAtomic(Access);
  if (isEsimd(F))
    return lowerEsimdAccess(Access);
  std::optional<Primitive> Block = asPrimitive(Access);
  bool MayBind = Block != Primitive::BlockWrite || S.T.Visa.hasLsc();
  SmallVector<Value *, 6> Operands =
      addressOf(pointerUse(Access)->get(), MayBind);
  if (Access.getType()->isVoidTy()) {
    Operands.push_back(Access.getOperand(Block ? 1 : 0));
    return createPrimitive(B, Block.value_or(Primitive::VisaStore),
                           B.getVoidTy(), Operands);
  }
  Primitive Load =
      Access.isVolatile() ? Primitive::VisaVolatileLoad : Primitive::VisaLoad;
  return createPrimitive(B, Block.value_or(Load), Access.getType(), Operands);
}

Value *PointerLowering::lowerCompare(ICmpInst &Compare) {
  Value *Left = Compare.getOperand(0), *Right = Compare.getOperand(1);
  const Origin &L = Origins.of(Left), &R = Origins.of(Right);
  // A buffer's offsets take all 32 bits, so one below 0 would look large.
  bool ByOffset = hasOffset(Left) && L.soleObject() == R.soleObject() &&
                  !L.MayBeNull && !R.MayBeNull &&
                  (Compare.isEquality() || !boundBuffer(L, S));
  Left = ByOffset ? Offsets.bytes(B, Left) : valueOf(Left);
  Right = ByOffset ? Offsets.bytes(B, Right) : valueOf(Right);
  return B.CreateICmp(ByOffset ? Compare.getSignedPredicate()
                               : Compare.getPredicate(),
                      Left, Right);
}

/// Replaces what takes a pointer and doesn't give one.
Value *PointerLowering::lowerUser(Instruction &I) {
  if (I.getNumOperands() == 0 ||
      (!pointerUse(I) && !I.getOperand(0)->getType()->isPointerTy()))
    return nullptr;
  if (pointerUse(I))
    return lowerAccess(I);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return lowerCompare(*Compare);
  if (isa<PtrToIntInst>(I))
    return B.CreateZExtOrTrunc(valueOf(I.getOperand(0)), I.getType());
  std::optional<Primitive> P = asPrimitive(I);
  if (P == Primitive::SpaceOf) {
    Value *Tag = B.CreateTrunc(B.CreateLShr(valueOf(I.getOperand(0)), TagShift),
                               B.getInt32Ty());
    Value *Space = B.getInt32(GlobalSpace);
    for (auto [Own, Named] :
         {std::pair(PrivateTag, PrivateSpace), {LocalTag, LocalSpace}})
      Space = B.CreateSelect(B.CreateICmpEQ(Tag, B.getInt32(Own)),
                             B.getInt32(Named), Space);
    return Space;
  }
  if (P != Primitive::Block2DRead && P != Primitive::Block2DWrite)
    return nullptr;
  SmallVector<Value *> Operands(cast<CallInst>(I).args());
  Operands.front() =
      B.CreateBitCast(valueOf(Operands.front()), wordPairType(B));
  for (Value *&Size : MutableArrayRef(Operands).slice(1, 3))
    Size = B.CreateSub(Size, B.getInt32(1));
  return createPrimitive(B, *P, I.getType(), Operands);
}

void PointerLowering::run() {
  SmallVector<Instruction *> Original;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    append_range(Original, make_pointer_range(*Block));
  // The analyses go on reading the old instructions, so those change last.
  SmallVector<std::pair<Instruction *, Value *>> Replacements;
  for (Instruction *I : Original) {
    B.SetInsertPoint(I);
    if (I->getType()->isPointerTy()) {
      Value *Computed = computeValue(*I);
      Values[I] = Computed;
      if (pointerUse(*I))
        Replacements.emplace_back(I, PoisonValue::get(I->getType()));
    } else if (Value *New = lowerUser(*I)) {
      Replacements.emplace_back(I, New);
    }
  }
  for (Instruction *I : Original)
    if (auto *Phi = dyn_cast<PHINode>(I); Phi && Phi->getType()->isPointerTy())
      for (auto [Pointer, From] : zip(Phi->incoming_values(), Phi->blocks())) {
        Value *Given = valueOf(Pointer);
        cast<PHINode>(Values[Phi])->addIncoming(Given, From);
      }
  SmallVector<WeakTrackingVH> News(make_second_range(Replacements));
  for (auto [Old, New] : zip(make_first_range(Replacements), News)) {
    if (!Old->getType()->isVoidTy()) {
      Old->replaceAllUsesWith(New);
      if (isa<Instruction>(New) && !New->hasName())
        New->takeName(Old);
    }
    Old->eraseFromParent();
  }
}

void lowerPointers(Function &F, const Settings &S) {
  EliminateUnreachableBlocks(F);
  unfoldConstants(F);
  PointerLowering(F, S).run();
  eraseDeadCode(F);
}

} // namespace kernelcc::visa
