#include "passes/memory/LegalizePointerCasts.h"
#include "passes/Diagnostics.h"
#include "passes/memory/AddressMap.h"
#include "passes/memory/Atomics.h"
#include "passes/memory/ElementChoice.h"
#include "passes/memory/FlatObjects.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace kernelcc;

namespace {
/// An object that is an array of one element type.
class ArrayStorage : public ElementStorage {
public:
  ArrayStorage(Value &Object, Type *Element, const DataLayout &DL)
      : ElementStorage(Element, DL), Object(Object) {}

  void rewriteAccess(const ObjectAccess &A);

protected:
  /// The size of the integer that an atomic access of \p Size goes through.
  virtual Align atomicWord(Align Size) const { return ElementSize; }

private:
  Value *address(IRBuilderBase &B, Type *Ty, const ScaledOffset &At) const;
  Value *read(IRBuilderBase &B, Type *Ty, const ScaledOffset &At) override;
  void write(IRBuilderBase &B, Value *V, const ScaledOffset &At) override;
  void writePart(IRBuilderBase &B, Value *Part, const ScaledOffset &At,
                 KnownOffset Known) override;

  Value &Object;
  bool IsVolatile = false;
};

/// An array of words that can also be viewed as any type that \p Views has.
class BufferStorage : public ArrayStorage {
public:
  BufferStorage(Value &Object, const Machine &Views, const DataLayout &DL)
      : ArrayStorage(Object, Type::getInt32Ty(Object.getContext()), DL),
        Views(Views) {}

private:
  Type *wholePiece(const AccessRest &Rest) const override;
  bool offers(Type *Ty) const override {
    return is_contained(Views.IntegerWidths, Ty->getScalarSizeInBits());
  }
  Align atomicWord(Align Size) const override {
    return std::max(Size, ElementSize);
  }

  const Machine &Views;
};

class CastLegalizer {
public:
  CastLegalizer(Module &M, const Machine &Hardware);
  void collect(Function &F, const LoopInfo &Loops);
  void rewrite();

private:
  struct ObjectState {
    std::optional<ElementChoice> Choice;
    Value *Flat = nullptr;
    std::unique_ptr<ArrayStorage> Storage;
  };

  ObjectState &stateOf(Value &Object);
  void declare(Value &Object, ObjectState &State);
  bool check(Instruction &Access, Value *Object) const;

  Module &M;
  const DataLayout &DL;
  /// The types that variables, and that buffers, can be made of.
  Machine Elements, Views;
  MapVector<Value *, ObjectState> Objects;
  std::vector<std::pair<Value *, ObjectAccess>> Accesses;
};
} // namespace

static bool isShared(const Value &Object) {
  return addressSpaceOf(&Object) != PrivateSpace || isa<GlobalVariable>(Object);
}

static bool isByValue(const Value &Object) {
  auto *Arg = dyn_cast<Argument>(&Object);
  return Arg && Arg->hasByValAttr();
}

static bool isBuffer(const Value &Object) {
  return isShared(Object) && addressSpaceOf(&Object) != LocalSpace;
}

Value *ArrayStorage::address(IRBuilderBase &B, Type *Ty,
                             const ScaledOffset &At) const {
  Value *Index = At.inUnits(B, Align(DL.getTypeStoreSize(Ty)));
  return B.Insert(GetElementPtrInst::CreateInBounds(Ty, &Object, Index));
}

Value *ArrayStorage::read(IRBuilderBase &B, Type *Ty, const ScaledOffset &At) {
  return B.CreateLoad(Ty, address(B, Ty, At), IsVolatile);
}

void ArrayStorage::write(IRBuilderBase &B, Value *V, const ScaledOffset &At) {
  B.CreateStore(V, address(B, V->getType(), At), IsVolatile);
}

void ArrayStorage::writePart(IRBuilderBase &B, Value *Part,
                             const ScaledOffset &At, KnownOffset Known) {
  if (!isShared(Object))
    return ElementStorage::writePart(B, Part, At, Known);
  if (auto *Arg = dyn_cast<Argument>(&Object))
    Arg->removeAttr(Attribute::WriteOnly);
  BitField Field(B, ElementSize, At, Known, Part->getType());
  for (auto [Operation, Bits] :
       {std::pair(AtomicRMWInst::And, Field.otherBits(B)),
        std::pair(AtomicRMWInst::Or, Field.inPlace(B, Part))})
    B.CreateAtomicRMW(Operation, address(B, Element, At), Bits, ElementSize,
                      AtomicOrdering::Monotonic);
}

void ArrayStorage::rewriteAccess(const ObjectAccess &A) {
  IsVolatile = A.Access->isVolatile();
  if (!A.Access->isAtomic())
    return rewrite(A);
  IRBuilder<> B(A.Access);
  Align Word = atomicWord(Align(DL.getTypeStoreSize(accessedType(*A.Access))));
  rewriteAtomic(A, address(B, B.getIntNTy(Word.value() * 8), A.Offset), Word);
}

Type *BufferStorage::wholePiece(const AccessRest &Rest) const {
  // A view's elements are aligned to their whole size.
  AccessRest Aligned = Rest;
  Aligned.Bytes = std::min(Rest.Bytes, Rest.Alignment.value());
  // Words move narrow lanes faster, and need no feature for a copy.
  if (DL.getTypeStoreSize(Rest.Lane) < 4
          ? Aligned.Bytes >= 4
          : Rest.Lane->isIntegerTy(64) && onlyCopies(Rest.Access))
    Aligned.Lane = Element;
  Type *Piece = widestPiece(Aligned, Views);
  return offers(Piece) ? Piece : nullptr;
}

CastLegalizer::CastLegalizer(Module &M, const Machine &Hardware)
    : M(M), DL(M.getDataLayout()), Elements(Hardware) {
  Elements.VectorLengths = {2, 4};
  Views = Elements;
  erase_if(Views.IntegerWidths, [&](unsigned Width) {
    return !is_contained(Hardware.StorageWidths, Width);
  });
  for (GlobalVariable &Variable : M.globals())
    if (!Variable.hasAppendingLinkage())
      stateOf(Variable);
}

CastLegalizer::ObjectState &CastLegalizer::stateOf(Value &Object) {
  ObjectState &State = Objects[&Object];
  if (!State.Choice && !isBuffer(Object) && !isByValue(Object))
    State.Choice.emplace(Object, isShared(Object), DL);
  return State;
}

bool CastLegalizer::check(Instruction &Access, Value *Object) const {
  Type *Ty = accessedType(Access);
  const char *Problem = nullptr;
  if (!Object || Ty->isPtrOrPtrVectorTy())
    Problem = "pointers must be lowered before their casts";
  else if (Ty->isTargetExtTy())
    Problem = "this target can't keep an image or sampler in memory";
  else if (Access.isAtomic() && DL.getTypeStoreSize(Ty) > 4 &&
           !is_contained((isBuffer(*Object) ? Views : Elements).IntegerWidths,
                         DL.getTypeStoreSizeInBits(Ty)))
    Problem = "this target has no atomic operation of this width";
  if (Problem)
    reportError(Access, Problem);
  return !Problem;
}

void CastLegalizer::collect(Function &F, const LoopInfo &Loops) {
  PointerOrigins Origins(F);
  PointerOffsets Offsets(Origins, Type::getInt32Ty(F.getContext()));
  for (Value *Object : Origins.objects())
    stateOf(*Object);
  for (Instruction &I : instructions(F)) {
    Use *Address = addressOperand(I);
    if (!Address)
      continue;
    Value *Object = Origins.of(*Address).soleObject();
    if (!check(I, Object))
      continue;
    Accesses.push_back({Object, locateAccess(I, Origins, Offsets)});
    if (auto &Choice = stateOf(*Object).Choice)
      Choice->add(Accesses.back().second, loopWeight(I, Loops));
  }
}

void CastLegalizer::declare(Value &Object, ObjectState &State) {
  Type *Element = State.Choice ? State.Choice->best(Elements)
                               : Type::getInt32Ty(M.getContext());
  State.Flat = flattenObject(Object, Element);
  if (isBuffer(Object))
    State.Storage = std::make_unique<BufferStorage>(*State.Flat, Views, DL);
  else
    State.Storage = std::make_unique<ArrayStorage>(*State.Flat, Element, DL);
}

static void removeDeadCode(Function &F) {
  SmallVector<WeakTrackingVH> Unused;
  for (Instruction &I : instructions(F))
    if (I.use_empty())
      Unused.push_back(&I);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
}

void CastLegalizer::rewrite() {
  for (auto &[Object, State] : Objects)
    declare(*Object, State);
  // Plain accesses go in order, so that a copy's two repackings cancel. Atomics
  // may split their block, which is cheapest last first.
  SmallVector<std::pair<Value *, ObjectAccess>> Atomics;
  for (auto &[Object, A] : Accesses) {
    if (A.Access->isAtomic())
      Atomics.push_back({Object, A});
    else
      Objects[Object].Storage->rewriteAccess(A);
  }
  for (auto &[Object, A] : reverse(Atomics))
    Objects[Object].Storage->rewriteAccess(A);

  for (auto &[Object, State] : Objects)
    if (State.Flat != Object) {
      Object->replaceAllUsesWith(ConstantExpr::getPointerCast(
          cast<Constant>(State.Flat), Object->getType()));
      cast<GlobalVariable>(Object)->eraseFromParent();
    }
  for (Function &F : M)
    removeDeadCode(F);
}

static bool isOnlyReadAtFixedOffsets(const Value *Pointer) {
  return all_of(Pointer->users(), [](const User *U) {
    auto *GEP = dyn_cast<GetElementPtrInst>(U);
    return GEP ? GEP->hasAllConstantIndices() && isOnlyReadAtFixedOffsets(GEP)
               : isa<LoadInst>(U);
  });
}

/// Arguments can't be written, nor indexed differently by each work-item.
static void copyToPrivate(Argument &Arg) {
  Function &F = *Arg.getParent();
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  uint64_t Words = divideCeil(*objectBytes(Arg, F.getDataLayout()), 4);
  AllocaInst *Copy = B.CreateAlloca(ArrayType::get(B.getInt32Ty(), Words),
                                    nullptr, Arg.getName() + ".copy");
  Arg.replaceAllUsesWith(Copy);
  B.SetInsertPointPastAllocas(&F);
  for (uint64_t I = 0; I < Words; ++I) {
    Value *Word = B.CreateLoad(B.getInt32Ty(),
                               B.CreateConstGEP1_32(B.getInt32Ty(), &Arg, I));
    B.CreateStore(Word, B.CreateConstGEP1_32(B.getInt32Ty(), Copy, I));
  }
}

/// Nothing waits on an event: asynchronous copies are done when they return.
static bool isEvent(Type *Ty) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName() == "spirv.Event";
}

/// Leaves only accesses that the objects can serve, without changing the CFG.
static void prepare(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Use *Address = addressOperand(I);
    if (Address && isEvent(accessedType(I))) {
      if (!I.use_empty())
        I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
      I.eraseFromParent();
    } else if (Address && I.isAtomic() &&
               addressSpaceOf(*Address) == PrivateSpace) {
      dropAtomicity(I);
    }
  }
  for (Argument &Arg : F.args())
    if (isByValue(Arg) && !isOnlyReadAtFixedOffsets(&Arg))
      copyToPrivate(Arg);
}

PreservedAnalyses LegalizePointerCastsPass::run(Module &M,
                                                ModuleAnalysisManager &MAM) {
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  CastLegalizer Legalizer(M, Hardware);
  for (Function &F : M)
    if (!F.isDeclaration()) {
      prepare(F);
      Legalizer.collect(F, FAM.getResult<LoopAnalysis>(F));
    }
  Legalizer.rewrite();
  return PreservedAnalyses::none();
}
