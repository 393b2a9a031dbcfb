#include "passes/memory/ArrayGroups.h"
#include "passes/memory/SplitAccesses.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace kernelcc;

static bool isOnlyAllocas(const Origin &From) {
  return !From.MayBeUnknown && all_of(From.Objects, IsaPred<AllocaInst>);
}

static const char *obstacleAt(const Use &U, const PointerOrigins &Origins) {
  auto &I = *cast<Instruction>(U.getUser());
  const char *Mixed = "a pointer to it may also point to other memory";
  if (!PointerOrigins::sources(&I).empty())
    return isOnlyAllocas(Origins.of(&I)) ? nullptr : Mixed;
  if (isa<ICmpInst>(I))
    return isOnlyAllocas(Origins.of(I.getOperand(1 - U.getOperandNo())))
               ? nullptr
               : "it is compared with other memory";
  if (I.isVolatile() || I.isAtomic())
    return "an access to it is volatile or atomic";
  if (addressOperand(I) == &U)
    return !isa<CallBase>(I) && accessedType(I)->isTargetExtTy()
               ? "it holds opaque values"
               : nullptr;
  if (isa<MemIntrinsic>(I) || I.isLifetimeStartOrEnd() ||
      Origins.isOnlySubtracted(&I))
    return nullptr;
  return "its address escapes";
}

static void addArray(ArrayGroup &Group, AllocaInst &Array) {
  uint64_t Start = alignTo(Group.Bytes, Array.getAlign());
  Group.Arrays.push_back(&Array);
  Group.StartBytes.push_back(Start);
  if (Array.isStaticAlloca())
    Group.Bytes = Start + *Array.getAllocationSize(Array.getDataLayout());
  else
    Group.Obstacle = "its size or lifetime isn't fixed";
}

std::vector<ArrayGroup>
kernelcc::findArrayGroups(Function &F, const PointerOrigins &Origins) {
  auto Arrays = make_filter_range(Origins.objects(), IsaPred<AllocaInst>);
  DenseMap<Value *, unsigned> Numbers;
  for (Value *Array : Arrays)
    Numbers.try_emplace(Array, Numbers.size());

  IntEqClasses Classes(Numbers.size());
  SmallVector<std::pair<Use *, unsigned>> Uses;
  for (Instruction &I : instructions(F)) {
    // The two sides of a copy have nothing to do with each other.
    bool JoinsOperands = !isa<CallBase, StoreInst>(I);
    std::optional<unsigned> First;
    for (Use &Operand : I.operands()) {
      if (!holdsPointers(Operand))
        continue;
      std::optional<unsigned> Own;
      for (Value *Object : Origins.of(Operand).Objects)
        if (auto Found = Numbers.find(Object); Found != Numbers.end())
          Own = Classes.join(Own.value_or(Found->second), Found->second);
      if (Own)
        Uses.push_back({&Operand, *Own});
      if (Own && JoinsOperands)
        First = Classes.join(First.value_or(*Own), *Own);
    }
  }
  Classes.compress();

  std::vector<ArrayGroup> Groups(Classes.getNumClasses());
  for (Value *Array : Arrays)
    addArray(Groups[Classes[Numbers[Array]]], cast<AllocaInst>(*Array));
  for (auto [U, Number] : Uses) {
    ArrayGroup &Group = Groups[Classes[Number]];
    if (!Group.Obstacle)
      Group.Obstacle = obstacleAt(*U, Origins);
    if (PointerOrigins::sources(U->getUser()).empty())
      Group.Uses.push_back(U);
  }
  return Groups;
}

/// Takes a sum apart into the pointers and the plain numbers in it. False if it
/// is too deep to tell.
static bool findAddends(Value *Sum, unsigned Depth,
                        SmallVectorImpl<Value *> &Pointers,
                        SmallVectorImpl<Value *> &Numbers) {
  Value *X, *Y;
  if (Depth > MaxAnalysisRecursionDepth)
    return false;
  if (match(Sum, m_AddLike(m_Value(X), m_Value(Y))))
    return findAddends(X, Depth + 1, Pointers, Numbers) &&
           findAddends(Y, Depth + 1, Pointers, Numbers);
  if (Value *Lane = getSplatValue(Sum))
    return findAddends(Lane, Depth + 1, Pointers, Numbers);
  if (match(Sum, m_PtrToInt(m_Value(X))))
    Pointers.push_back(X);
  else
    Numbers.push_back(Sum);
  return true;
}

/// The integers that an address has had a part in.
static SmallPtrSet<const Value *, 16> findAddressBits(Function &F) {
  SmallPtrSet<const Value *, 16> Found;
  SmallVector<const Value *> Work;
  for (Instruction &I : instructions(F))
    if (isa<PtrToIntInst>(I))
      Work.push_back(&I);
  while (!Work.empty())
    if (const Value *V = Work.pop_back_val();
        V->getType()->isIntOrIntVectorTy() && Found.insert(V).second)
      append_range(Work, V->users());
  return Found;
}

static Value *asGEP(IntToPtrInst &Cast,
                    const SmallPtrSetImpl<const Value *> &AddressBits) {
  SmallVector<Value *> Pointers, Numbers;
  Value *Sum = Cast.getOperand(0);
  if (Sum->getType() != Cast.getDataLayout().getIntPtrType(Cast.getType()) ||
      !findAddends(Sum, 0, Pointers, Numbers) || Pointers.size() != 1 ||
      any_of(Numbers, [&](Value *N) { return AddressBits.contains(N); }))
    return nullptr;
  Value *Pointer = Pointers.front();
  if (addressSpaceOf(Pointer) != addressSpaceOf(&Cast) ||
      !isa<AllocaInst>(getUnderlyingObject(Pointer)))
    return nullptr;
  IRBuilder<> B(&Cast);
  for (Value *Number : Numbers)
    Pointer = B.CreatePtrAdd(Pointer, Number);
  if (Pointer->getType() == Cast.getType())
    return Pointer;
  return B.CreatePtrAdd(Pointer, Constant::getNullValue(Sum->getType()));
}

bool kernelcc::recoverPrivateAddressing(Function &F) {
  SmallPtrSet<const Value *, 16> AddressBits = findAddressBits(F);
  SmallVector<WeakTrackingVH> Replaced;
  for (Instruction &I : instructions(F))
    if (auto *Cast = dyn_cast<IntToPtrInst>(&I))
      if (Value *GEP = asGEP(*Cast, AddressBits)) {
        Cast->replaceAllUsesWith(GEP);
        Replaced.push_back(Cast);
      }
  bool Changed = !Replaced.empty();
  RecursivelyDeleteTriviallyDeadInstructions(Replaced);
  return Changed;
}
