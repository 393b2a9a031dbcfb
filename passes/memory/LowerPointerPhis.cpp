#include "passes/memory/LowerPointerPhis.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "passes/memory/AddressMap.h"
#include "passes/memory/MemoryIntrinsics.h"
#include "passes/memory/PointerOffsets.h"
#include "passes/memory/StoredPointers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace kernelcc;

namespace {
/// Rewrites one function. A pointer is the tag of its object and an offset;
/// its address is their sum.
class PointerLowering {
public:
  PointerLowering(Function &F, const PointerOrigins &Origins, AddressMap Map);
  void run();

private:
  Value *rootTag(IRBuilderBase &B, Value *Root);
  Value *rootOffset(IRBuilderBase &B, Value *Root);
  Value *unknownAddress(IRBuilderBase &B, Value *Root);
  SmallVector<Value *> candidates(const Value *Pointer) const;
  Value *hasTag(IRBuilderBase &B, Value *Tag, Value *Object);
  Value *start(IRBuilderBase &B, Value *Pointer);

  Value *lowerQuestion(Instruction &I);
  Value *lowerAddress(IRBuilderBase &B, Value *Pointer, Type *Ty);
  Value *lowerCompare(IRBuilderBase &B, ICmpInst &Compare);
  Value *lowerSpaceOf(IRBuilderBase &B, Value *Pointer);

  void lowerOperands(Instruction &I, unsigned First);
  Instruction &copyUnder(Value *Condition, Instruction &I);
  void pointAt(Use &Operand, Value *Object);

  Function &F;
  const PointerOrigins &Origins;
  AddressMap Map;
  PointerTags Tags;
  PointerOffsets Offsets;
};
} // namespace

/// Whether a variable outlives a launch, and so has one address in the module.
static bool isModuleWide(const Value *Object) {
  return isa<GlobalVariable>(Object) && addressSpaceOf(Object) != LocalSpace;
}

PointerLowering::PointerLowering(Function &F, const PointerOrigins &Origins,
                                 AddressMap ModuleMap)
    : F(F), Origins(Origins), Map(std::move(ModuleMap)),
      Tags(Origins, Map.addressType(),
           [this](auto &B, Value *Root) { return rootTag(B, Root); }),
      Offsets(Origins, Map.addressType(),
              [this](auto &B, Value *Root) { return rootOffset(B, Root); }) {
  Map.place(to_vector(make_filter_range(Origins.objects(), [&](Value *Object) {
    return !isModuleWide(Object) && Origins.escapes(Object);
  })));
}

Value *PointerLowering::unknownAddress(IRBuilderBase &B, Value *Root) {
  return B.CreateZExtOrTrunc(
      cast<IntToPtrInst>(Root)->getOperand(0),
      Root->getType()->getWithNewType(Map.addressType()));
}

Value *PointerLowering::rootTag(IRBuilderBase &B, Value *Root) {
  if (Value *Object = Origins.of(Root).soleObject())
    return Map.tag(Object);
  if (!isa<IntToPtrInst>(Root))
    return ConstantInt::get(Map.addressType(), 0);
  return Map.decode(B, unknownAddress(B, Root), addressSpaceOf(Root));
}

Value *PointerLowering::rootOffset(IRBuilderBase &B, Value *Root) {
  if (!isa<IntToPtrInst>(Root))
    return ConstantInt::get(Map.addressType(), 0);
  // The tag is decoded after the cast, so this may go anywhere after that.
  Value *Tag = Tags.tag(B, Root);
  if (auto *Decoded = dyn_cast<Instruction>(Tag))
    B.SetInsertPoint(Decoded->getNextNode());
  return B.CreateSub(unknownAddress(B, Root), Tag);
}

SmallVector<Value *> PointerLowering::candidates(const Value *Pointer) const {
  const Origin &From = Origins.of(Pointer);
  SetVector<Value *> Objects(From.Objects.begin(), From.Objects.end());
  if (From.MayBeUnknown)
    Objects.set_union(Map.placedIn(addressSpaceOf(Pointer)));
  return SmallVector<Value *>(Objects.getArrayRef());
}

Value *PointerLowering::hasTag(IRBuilderBase &B, Value *Tag, Value *Object) {
  return B.CreateICmpEQ(
      Tag,
      ConstantInt::get(Tag->getType(), Map.tag(Object)->getUniqueInteger()));
}

/// The pointer's tag, but 0 for an argument that the host left null.
Value *PointerLowering::start(IRBuilderBase &B, Value *Pointer) {
  Value *Tag = Tags.tag(B, Pointer);
  for (Value *Object : candidates(Pointer)) {
    Value *IsNull = isLeftNull(B, Object);
    if (!IsNull)
      continue;
    Value *Zero = Constant::getNullValue(Tag->getType());
    Tag = B.CreateSelect(
        IsNull, B.CreateSelect(hasTag(B, Tag, Object), Zero, Tag), Tag);
  }
  return Tag;
}

Value *PointerLowering::lowerAddress(IRBuilderBase &B, Value *Pointer,
                                     Type *Ty) {
  Value *Bytes = Offsets.bytes(B, Pointer);
  // Then only differences are taken, in which the start cancels.
  if (Value *Object = Origins.of(Pointer).soleObject();
      Object && !Origins.escapes(Object))
    return B.CreateSExtOrTrunc(Bytes, Ty);
  return B.CreateZExtOrTrunc(B.CreateAdd(start(B, Pointer), Bytes), Ty);
}

/// Orders pointers by object, then by offset.
Value *PointerLowering::lowerCompare(IRBuilderBase &B, ICmpInst &Compare) {
  Value *Left = Compare.getOperand(0), *Right = Compare.getOperand(1);
  const Origin &LeftFrom = Origins.of(Left), &RightFrom = Origins.of(Right);
  // Neither side has bits below the unit but those that the two share.
  Align Unit = LeftFrom.Offset.merge(RightFrom.Offset).coarse().Modulus;
  Value *LeftOffset = Offsets.of(Left).inUnits(B, Unit);
  Value *RightOffset = Offsets.of(Right).inUnits(B, Unit);
  Value *ByOffset =
      B.CreateICmp(Compare.getSignedPredicate(), LeftOffset, RightOffset);
  if (LeftFrom.soleObject() &&
      LeftFrom.soleObject() == RightFrom.soleObject() && !LeftFrom.MayBeNull &&
      !RightFrom.MayBeNull)
    return ByOffset;

  Value *LeftStart = start(B, Left), *RightStart = start(B, Right);
  Value *ByObject = B.CreateICmp(Compare.getPredicate(), LeftStart, RightStart);
  return B.CreateSelect(B.CreateICmpEQ(LeftStart, RightStart), ByOffset,
                        ByObject);
}

Value *PointerLowering::lowerSpaceOf(IRBuilderBase &B, Value *Pointer) {
  SmallVector<Value *> Objects = candidates(Pointer);
  unsigned Last =
      Objects.empty() ? GlobalSpace : addressSpaceOf(Objects.back());
  Value *Space = B.getInt32(Last);
  for (Value *Object : Objects)
    if (addressSpaceOf(Object) != Last)
      Space = B.CreateSelect(hasTag(B, Tags.tag(B, Pointer), Object),
                             B.getInt32(addressSpaceOf(Object)), Space);
  return Space;
}

/// The answer, if \p I asks something about a pointer without following it.
Value *PointerLowering::lowerQuestion(Instruction &I) {
  IRBuilder<> B(&I);
  if (I.hasMetadata(OffsetSuffices))
    return B.CreateSExtOrTrunc(Offsets.bytes(B, I.getOperand(0)), I.getType());
  if (isa<PtrToIntInst>(I))
    return lowerAddress(B, I.getOperand(0), I.getType());
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return lowerCompare(B, *Compare);
  if (asPrimitive(I) == Primitive::SpaceOf)
    return lowerSpaceOf(B, I.getOperand(0));
  return nullptr;
}

void PointerLowering::pointAt(Use &Operand, Value *Object) {
  auto &I = *cast<Instruction>(Operand.getUser());
  IRBuilder<> B(&I);
  Type *Declared = Operand->getType();
  auto [Index, ScaleBytes, ConstantBytes] = Offsets.of(Operand);
  if (ScaleBytes)
    Object =
        B.CreateGEP(ArrayType::get(B.getInt8Ty(), ScaleBytes), Object, {Index});
  if (ConstantBytes)
    Object = B.CreatePtrAdd(
        Object, ConstantInt::getSigned(Map.addressType(), ConstantBytes));
  // A callee's parameter keeps its type.
  Operand =
      addressOperand(I) ? Object : B.CreateAddrSpaceCast(Object, Declared);
}

/// Makes a copy of \p I that runs in its place when \p Condition holds.
Instruction &PointerLowering::copyUnder(Value *Condition, Instruction &I) {
  Instruction *Then, *Else;
  SplitBlockAndInsertIfThenElse(Condition, &I, &Then, &Else);
  Instruction *Copy = I.clone();
  Copy->insertBefore(Then->getIterator());
  if (!I.use_empty()) {
    PHINode *Result = IRBuilder<>(&I).CreatePHI(I.getType(), 2);
    Result->takeName(&I);
    I.replaceAllUsesWith(Result);
    Result->addIncoming(Copy, Then->getParent());
    Result->addIncoming(&I, Else->getParent());
  }
  I.moveBefore(*Else->getParent(), Else->getIterator());
  return *Copy;
}

static bool isReadOnly(const Value *Object) {
  auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable && Variable->isConstant();
}

/// Points each operand of \p I from \p First on at one object.
void PointerLowering::lowerOperands(Instruction &I, unsigned First) {
  auto Rest = drop_begin(I.operands(), First);
  Use *Operand = find_if(
      Rest, [](const Use &U) { return holdsPointers(U) && !isa<Function>(U); });
  if (Operand == Rest.end())
    return;
  unsigned Number = Operand->getOperandNo();
  SmallVector<Value *> Objects = candidates(*Operand);
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    erase_if(Objects, isReadOnly);

  if (Objects.empty() && addressOperand(I)) {
    // It can only be in code that never runs.
    if (!I.use_empty())
      I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
    I.eraseFromParent();
    return;
  }
  for (Value *Object : Objects) {
    IRBuilder<> B(&I);
    Instruction &Access =
        Object == Objects.back()
            ? I
            : copyUnder(hasTag(B, Tags.tag(B, *Operand), Object), I);
    pointAt(Access.getOperandUse(Number), Object);
    lowerOperands(Access, Number + 1);
  }
  if (Objects.empty()) {
    *Operand = Constant::getNullValue((*Operand)->getType());
    lowerOperands(I, Number + 1);
  }
}

void PointerLowering::run() {
  SmallVector<Instruction *> Pointers, Users;
  for (Instruction &I : instructions(F)) {
    if (holdsPointers(&I) && !isa<AllocaInst>(I))
      Pointers.push_back(&I);
    else if (any_of(I.operands(), holdsPointers))
      Users.push_back(&I);
  }
  // Questions stay until all are answered: the analysis looks at their users.
  SmallVector<std::pair<Instruction *, WeakTrackingVH>> Answered;
  erase_if(Users, [&](Instruction *I) {
    Value *Answer = lowerQuestion(*I);
    if (Answer)
      Answered.push_back({I, Answer});
    return Answer;
  });
  for (auto &[Question, Answer] : Answered) {
    Question->replaceAllUsesWith(Answer);
    Question->eraseFromParent();
  }
  // Last first, so that splitting a block moves few instructions.
  for (Instruction *I : reverse(Users))
    lowerOperands(*I, 0);
  for (Instruction *I : Pointers) {
    I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
}

/// Whether the pointers that \p I takes from or gives to a call can be lowered.
static bool checkCall(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return true;
  Function *Callee = Call->getCalledFunction();
  auto IsBad = [&](const Value *Operand) {
    return holdsPointers(Operand) &&
           (Operand->getType()->isVectorTy() || !Callee->isDeclaration());
  };
  if (Callee && !holdsPointers(Call) && none_of(Call->args(), IsBad))
    return true;
  reportError(I, "this target can't pass pointers to or from '" +
                     sourceName(*Call->getCalledOperand()) + "'");
  return false;
}

/// Drops what only serves the optimiser, and keeps allocas out of the blocks
/// that will be split.
static void tidy(Function &F) {
  EliminateUnreachableBlocks(F);
  BasicBlock &Entry = F.getEntryBlock();
  BasicBlock::iterator PastAllocas = find_if_not(Entry, IsaPred<AllocaInst>);
  SmallVector<Instruction *> Allocas, Hints;
  for (Instruction &I : instructions(F)) {
    if (isa<AllocaInst>(I) && isa<Constant>(I.getOperand(0)))
      Allocas.push_back(&I);
    else if (I.isLifetimeStartOrEnd() || isa<AssumeInst>(I))
      Hints.push_back(&I);
  }
  for (Instruction *Alloca : Allocas)
    Alloca->moveBefore(Entry, PastAllocas);
  for (Instruction *Hint : Hints)
    Hint->eraseFromParent();
}

static void expandCopies(Function &F, unsigned UnrollBytes) {
  SmallVector<MemIntrinsic *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<MemIntrinsic>(&I))
      Calls.push_back(Call);
  if (!Calls.empty())
    expandMemoryIntrinsics(Calls, PointerOrigins(F), UnrollBytes);
}

/// The module-wide variables whose address is held anywhere.
static SmallVector<Value *>
escapingVariables(Module &M, ArrayRef<PointerOrigins> Functions) {
  SmallPtrSet<Value *, 8> Escaping;
  for (const PointerOrigins &Origins : Functions)
    for (Value *Object : Origins.objects())
      if (Origins.escapes(Object))
        Escaping.insert(Object);
  SmallVector<Value *> Variables;
  for (GlobalVariable &Variable : M.globals())
    if (isModuleWide(&Variable) &&
        (Escaping.contains(&Variable) ||
         any_of(Variable.users(), IsaPred<Constant>)))
      Variables.push_back(&Variable);
  return Variables;
}

PreservedAnalyses LowerPointerPhisPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  SmallVector<Function *> Functions;
  for (Function &F : M) {
    if (!all_of(instructions(F), checkCall))
      return PreservedAnalyses::all();
    if (!F.isDeclaration())
      Functions.push_back(&F);
  }
  for (Function *F : Functions) {
    tidy(*F);
    expandCopies(*F, UnrollBytes);
  }
  storePointersAsIntegers(M);

  std::vector<PointerOrigins> Origins;
  for (Function *F : Functions)
    Origins.emplace_back(*F);
  AddressMap Map(M);
  Map.place(escapingVariables(M, Origins));
  for (auto [F, OriginsInF] : zip(Functions, Origins))
    PointerLowering(*F, OriginsInF, Map).run();
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() && !Variable.hasAppendingLinkage())
      Variable.setInitializer(Map.relocate(Variable.getInitializer()));
  return PreservedAnalyses::none();
}
