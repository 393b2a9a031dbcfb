#include "passes/memory/Atomics.h"
#include "passes/memory/MemoryIntrinsics.h"
#include "passes/memory/PointerOrigins.h"
#include "target/visa/esimd/Wide.h"
#include "target/visa/legalize/Passes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace kernelcc::visa {

/// Copies and fills up to this size are not made into loops.
static constexpr unsigned UnrollBytes = 256;

Type *messagePiece(const AccessRest &Rest, const TargetDescription &T) {
  LLVMContext &Context = Rest.Access.getContext();
  if (Type *Whole = kernelcc::accessedType(Rest.Access);
      isEsimd(*Rest.Access.getFunction()) && Whole->isVectorTy() &&
      makesRows(Whole, T))
    return Whole;
  uint64_t Room = std::min<uint64_t>(Rest.Bytes, T.Hardware.MaxAccessBytes);
  if (Room < 4 || Rest.Alignment < 4)
    return IntegerType::get(
        Context, 8 * std::min(bit_floor(Room), Rest.Alignment.value()));
  unsigned LaneBits = Rest.Lane->getScalarSizeInBits();
  bool KeepsLanes = LaneBits == 32 || (LaneBits == 64 && Rest.Alignment >= 8 &&
                                       T.Visa.hasLsc() && T.Visa.hasInt64());
  Type *Lane = KeepsLanes ? Rest.Lane : Type::getInt32Ty(Context);
  unsigned Count =
      std::min<uint64_t>(8 * Room / Lane->getScalarSizeInBits(), 4);
  return Count == 1 ? Lane : FixedVectorType::get(Lane, Count);
}

Use *pointerUse(Instruction &I) {
  std::optional<Primitive> P = asPrimitive(I);
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I) ||
      P == Primitive::BlockRead || P == Primitive::BlockWrite ||
      asWideMessage(I))
    return &I.getOperandUse(0);
  return isa<StoreInst>(I) ? &I.getOperandUse(1) : nullptr;
}

static unsigned spaceOf(Instruction &Access) {
  return pointerUse(Access)->get()->getType()->getPointerAddressSpace();
}

/// The accesses that \p Wanted picks, last first: splitting their blocks then
/// moves few instructions.
static SmallVector<Instruction *>
findAccesses(Function &F, function_ref<bool(Instruction &)> Wanted) {
  SmallVector<Instruction *> Found;
  for (Instruction &I : instructions(F))
    if (pointerUse(I) && Wanted(I))
      Found.push_back(&I);
  std::reverse(Found.begin(), Found.end());
  return Found;
}

static SmallVector<unsigned, 3> possibleSpaces(const Origin &From) {
  SmallVector<unsigned, 3> Spaces;
  for (unsigned Space : {PrivateSpace, LocalSpace, GlobalSpace})
    if (From.MayBeUnknown || any_of(From.Objects, [&](const Value *Object) {
          return canPointTo(Space, *Object);
        }))
      Spaces.push_back(Space);
  if (Spaces.empty())
    Spaces.push_back(GlobalSpace);
  return Spaces;
}

/// Repeats an access for each of \p Spaces, under branches.
static void dispatch(Instruction &Access, ArrayRef<unsigned> Spaces) {
  IRBuilder<> B(&Access);
  Value *Pointer = pointerUse(Access)->get();
  auto Narrow = [&](Instruction &I, unsigned Space) {
    pointerUse(I)->set(
        IRBuilder<>(&I).CreateAddrSpaceCast(Pointer, B.getPtrTy(Space)));
  };
  Value *Actual =
      createPrimitive(B, Primitive::SpaceOf, B.getInt32Ty(), Pointer);
  for (unsigned Space : Spaces.drop_back()) {
    B.SetInsertPoint(&Access);
    Instruction *Then = nullptr, *Else = nullptr, *Copy = Access.clone();
    SplitBlockAndInsertIfThenElse(B.CreateICmpEQ(Actual, B.getInt32(Space)),
                                  &Access, &Then, &Else);
    if (!Access.getType()->isVoidTy()) {
      B.SetInsertPoint(&Access);
      PHINode *Result = B.CreatePHI(Access.getType(), 2);
      Access.replaceAllUsesWith(Result);
      Result->addIncoming(Copy, Then->getParent());
      Result->addIncoming(&Access, Else->getParent());
    }
    Copy->insertBefore(Then->getIterator());
    Access.moveBefore(*Else->getParent(), Else->getIterator());
    Narrow(*Copy, Space);
  }
  Narrow(Access, Spaces.back());
}

static Value *createExchange(IRBuilderBase &B, Value *Pointer, Value *Expected,
                             Value *New) {
  return B.CreateAtomicCmpXchg(Pointer, Expected, New, MaybeAlign(),
                               AtomicOrdering::Monotonic,
                               AtomicOrdering::Monotonic);
}

static void createLocalFence(IRBuilderBase &B) {
  createPrimitive(
      B, Primitive::Fence, B.getVoidTy(),
      {B.getInt32(FenceLocal), enumerator(B, FenceScope::WorkGroup)});
}

/// Makes a loop of \p Access alone. The caller gives the branch its condition,
/// which is true to leave.
static BranchInst *encloseInLoop(Instruction &Access) {
  BasicBlock *Body =
      Access.getParent()->splitBasicBlock(&Access, "atomic.retry");
  BasicBlock *After =
      Body->splitBasicBlock(Access.getNextNode(), "atomic.done");
  auto *Branch = BranchInst::Create(After, Body,
                                    ConstantInt::getTrue(Access.getContext()));
  ReplaceInstWithInst(Body->getTerminator(), Branch);
  return Branch;
}

/// No message has 64-bit atomics on local memory. The lane that gets the lock
/// gives it back within the iteration, before its thread waits for any other.
static void performUnderLock(Instruction &Access, Value *Lock) {
  BranchInst *Retry = encloseInLoop(Access);
  IRBuilder<> B(&Access);
  Value *Got = B.CreateExtractValue(
      createExchange(B, Lock, B.getInt32(0), B.getInt32(1)), 1);
  Retry->setCondition(Got);
  BasicBlock *Attempt = Access.getParent();
  Instruction *End = SplitBlockAndInsertIfThen(Got, &Access, false);
  if (!Access.getType()->isVoidTy()) {
    B.SetInsertPoint(&Access);
    PHINode *Result = B.CreatePHI(Access.getType(), 2);
    Access.replaceAllUsesWith(Result);
    Result->addIncoming(&Access, End->getParent());
    Result->addIncoming(PoisonValue::get(Access.getType()), Attempt);
  }
  Access.moveBefore(*End->getParent(), End->getIterator());
  B.SetInsertPoint(&Access);
  createLocalFence(B);
  B.SetInsertPoint(End);
  createLocalFence(B);
  B.CreateAtomicRMW(AtomicRMWInst::Xchg, Lock, B.getInt32(0), Align(4),
                    AtomicOrdering::Monotonic);
  dropAtomicity(Access);
}

static Value *createLock(Function &Kernel) {
  IRBuilder<> B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  auto *Lock = new GlobalVariable(
      *Kernel.getParent(), B.getInt32Ty(), false, GlobalValue::InternalLinkage,
      UndefValue::get(B.getInt32Ty()), "atomic_lock", nullptr,
      GlobalValue::NotThreadLocal, LocalSpace);
  B.CreateStore(B.getInt32(0), Lock);
  createPrimitive(B, Primitive::Barrier, B.getVoidTy(), B.getInt32(FenceLocal));
  return Lock;
}

static Type *accessedType(Instruction &Access) {
  return isa<LoadInst, StoreInst>(Access) ? getLoadStoreType(&Access)
                                          : Access.getOperand(1)->getType();
}

static void performByExchange(AtomicRMWInst &Update) {
  BasicBlock *Before = Update.getParent();
  BranchInst *Retry = encloseInLoop(Update);
  IRBuilder<> B(&Update);
  Type *Bits =
      B.getIntNTy(Update.getDataLayout().getTypeSizeInBits(Update.getType()));
  PHINode *Guess = B.CreatePHI(Bits, 2);
  Value *Old = B.CreateBitCast(Guess, Update.getType());
  Value *New = buildAtomicRMWValue(Update.getOperation(), B, Old,
                                   Update.getValOperand());
  Value *Outcome = createExchange(B, Update.getPointerOperand(), Guess,
                                  B.CreateBitCast(New, Bits));
  Guess->addIncoming(Constant::getNullValue(Bits), Before);
  Guess->addIncoming(B.CreateExtractValue(Outcome, 0), Update.getParent());
  Retry->setCondition(B.CreateExtractValue(Outcome, 1));
  Update.replaceAllUsesWith(Old);
  Update.eraseFromParent();
}

static void expandAtomics(Function &F) {
  Value *Lock = nullptr;
  for (Instruction *Access :
       findAccesses(F, std::mem_fn(&Instruction::isAtomic))) {
    auto *Update = dyn_cast<AtomicRMWInst>(Access);
    if (spaceOf(*Access) == PrivateSpace) {
      dropAtomicity(*Access);
    } else if (spaceOf(*Access) == LocalSpace && isKernel(F) &&
               F.getDataLayout().getTypeSizeInBits(accessedType(*Access)) ==
                   64) {
      Lock = Lock ? Lock : createLock(F);
      performUnderLock(*Access, Lock);
    } else if (Update && !atomicKindOf(*Update)) {
      performByExchange(*Update);
    }
  }
}

std::optional<AtomicKind> atomicKindOf(const AtomicRMWInst &Update) {
  switch (Update.getOperation()) {
  case AtomicRMWInst::Xchg:
    return AtomicKind::Exchange;
  case AtomicRMWInst::Add:
    return AtomicKind::Add;
  case AtomicRMWInst::Sub:
    return AtomicKind::Sub;
  case AtomicRMWInst::And:
    return AtomicKind::And;
  case AtomicRMWInst::Or:
    return AtomicKind::Or;
  case AtomicRMWInst::Xor:
    return AtomicKind::Xor;
  case AtomicRMWInst::Min:
    return AtomicKind::SMin;
  case AtomicRMWInst::Max:
    return AtomicKind::SMax;
  case AtomicRMWInst::UMin:
    return AtomicKind::UMin;
  case AtomicRMWInst::UMax:
    return AtomicKind::UMax;
  default:
    return std::nullopt;
  }
}

/// Legacy block messages move 16 bytes at least, and the text of the one that
/// reads flat addresses can't say that they are aligned to only 4.
static bool hasBlockMessage(Instruction &Access, const PointerOrigins &Origins,
                            const Settings &S) {
  Value *Pointer = Access.getOperand(0);
  bool Writes = Access.getType()->isVoidTy();
  Type *Ty = Writes ? Access.getOperand(1)->getType() : Access.getType();
  if (Ty->getScalarSizeInBits() == 64 && !S.T.Visa.hasInt64())
    return false;
  return S.T.Visa.hasLsc() ||
         (spaceOf(Access) == GlobalSpace && Ty->getPrimitiveSizeInBits() > 8 &&
          (Writes || boundBuffer(Origins.of(Pointer), S)));
}

static void accessByLane(CallInst &Block) {
  IRBuilder<> B(&Block);
  Value *Stored = Block.arg_size() > 1 ? Block.getArgOperand(1) : nullptr;
  Type *Ty = Stored ? Stored->getType() : Block.getType();
  Type *Element = Ty->getScalarType();
  Value *Index = createPrimitive(B, Primitive::SubGroupLocalId, B.getInt32Ty());
  Value *Step = createPrimitive(B, Primitive::MaxSubGroupSize, B.getInt32Ty());
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Row : seq(elementCount(Ty))) {
    Value *At = B.CreateGEP(Element, Block.getArgOperand(0), Index);
    if (Stored)
      B.CreateStore(
          Ty->isVectorTy() ? B.CreateExtractElement(Stored, Row) : Stored, At);
    else if (Value *Got = B.CreateLoad(Element, At); Ty->isVectorTy())
      Result = B.CreateInsertElement(Result, Got, Row);
    else
      Result = Got;
    Index = B.CreateAdd(Index, Step);
  }
  if (!Stored)
    Block.replaceAllUsesWith(Result);
  Block.eraseFromParent();
}

/// Copies are done by the time their events exist, so those hold nothing.
static void dropEvents(Function &F) {
  auto MovesEvent = [](Instruction &I) {
    return isa<LoadInst, StoreInst>(I) &&
           isOpaque(getLoadStoreType(&I), "spirv.Event");
  };
  for (Instruction *Access : findAccesses(F, MovesEvent)) {
    if (isa<LoadInst>(Access))
      Access->replaceAllUsesWith(PoisonValue::get(Access->getType()));
    Access->eraseFromParent();
  }
}

void expandAccesses(Function &F, const Settings &S) {
  dropEvents(F);
  SmallVector<MemIntrinsic *> Transfers;
  for (Instruction &I : instructions(F))
    if (auto *Transfer = dyn_cast<MemIntrinsic>(&I))
      Transfers.push_back(Transfer);
  if (!Transfers.empty())
    expandMemoryIntrinsics(Transfers, PointerOrigins(F), UnrollBytes);

  SmallVector<Instruction *> Blocks = findAccesses(F, IsaPred<CallInst>);
  if (!Blocks.empty()) {
    PointerOrigins Origins(F);
    erase_if(Blocks, [&](Instruction *Block) {
      return asWideMessage(*Block) || hasBlockMessage(*Block, Origins, S);
    });
    for (Instruction *Block : Blocks)
      accessByLane(*cast<CallInst>(Block));
  }

  SmallVector<Instruction *> Generic = findAccesses(
      F, [](Instruction &I) { return spaceOf(I) == GenericSpace; });
  if (!Generic.empty()) {
    PointerOrigins Origins(F);
    auto Spaces = map_to_vector(Generic, [&](Instruction *Access) {
      return possibleSpaces(Origins.of(pointerUse(*Access)->get()));
    });
    for (auto [Access, Possible] : zip(Generic, Spaces))
      dispatch(*Access, Possible);
  }
  expandAtomics(F);
}

} // namespace kernelcc::visa
