#include "passes/memory/PointerOrigins.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace kernelcc;

AnalysisKey PointerOriginsAnalysis::Key;

/// Short of all its bits, no more of an offset is known than these.
static constexpr unsigned CoarseBits = 30, ExactBits = 62;

static KnownOffset withLowBits(uint64_t Bytes, unsigned Bits) {
  Align Modulus(uint64_t(1)
                << (Bits == ExactBits ? Bits : std::min(Bits, CoarseBits)));
  return {Modulus, Bytes % Modulus.value()};
}

KnownOffset KnownOffset::exactly(int64_t Bytes) {
  return withLowBits(Bytes, ExactBits);
}

std::optional<int64_t> KnownOffset::exactBytes() const {
  if (Log2(Modulus) < ExactBits)
    return std::nullopt;
  return SignExtend64<ExactBits>(Remainder);
}

KnownOffset KnownOffset::coarse() const {
  return withLowBits(Remainder, std::min(Log2(Modulus), CoarseBits));
}

KnownOffset KnownOffset::operator+(int64_t Bytes) const {
  return withLowBits(Remainder + Bytes, Log2(Modulus));
}

KnownOffset KnownOffset::merge(KnownOffset Other) const {
  Align Shared = commonAlignment(std::min(Modulus, Other.Modulus),
                                 Remainder ^ Other.Remainder);
  return withLowBits(Remainder, Log2(Shared));
}

KnownOffset KnownOffset::assuming(Align Promised) const {
  return Remainder == 0 && Promised > Modulus ? withLowBits(0, Log2(Promised))
                                              : *this;
}

/// Moves a constant factor of the index into the scale, if the product can't
/// have wrapped.
static GEPTerms::Term factorize(Value *Index, int64_t ScaleBytes) {
  Value *Inner;
  const APInt *C;
  int64_t Factor, Product;
  if (match(Index, m_NSWShl(m_Value(Inner), m_APInt(C))) && C->ult(31))
    Factor = int64_t(1) << C->getZExtValue();
  else if (match(Index, m_NSWMul(m_Value(Inner), m_APInt(C))) &&
           C->isSignedIntN(31) && !C->isZero())
    Factor = C->getSExtValue();
  else
    return {Index, ScaleBytes};
  if (MulOverflow(ScaleBytes, Factor, Product))
    return {Index, ScaleBytes};
  return {Inner, Product};
}

GEPTerms::GEPTerms(const GEPOperator &GEP, const DataLayout &DL) {
  uint64_t Sum = 0;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    Value *Index = It.getOperand();
    if (StructType *Struct = It.getStructTypeOrNull()) {
      unsigned Field = cast<Constant>(Index)->getUniqueInteger().getZExtValue();
      Sum += DL.getStructLayout(Struct)->getElementOffset(Field);
      continue;
    }
    uint64_t StrideBytes = It.getSequentialElementStride(DL);
    const APInt *C;
    if (match(Index, m_APInt(C)))
      Sum += C->sextOrTrunc(64).getZExtValue() * StrideBytes;
    else if (StrideBytes)
      Terms.push_back(factorize(Index, StrideBytes));
  }
  ConstantBytes = SignExtend64(Sum, DL.getIndexTypeSizeInBits(GEP.getType()));
}

static KnownOffset advance(KnownOffset Known, const GEPOperator &GEP,
                           const DataLayout &DL) {
  GEPTerms Added(GEP, DL);
  for (auto [Index, ScaleBytes] : Added.Terms) {
    KnownBits Bits = computeKnownBits(Index, DL).sextOrTrunc(64);
    unsigned LowBits =
        (Bits.Zero | Bits.One).countr_one() + countr_zero(uint64_t(ScaleBytes));
    Known = withLowBits(Known.Remainder + Bits.One.getZExtValue() * ScaleBytes,
                        std::min(LowBits, Log2(Known.coarse().Modulus)));
  }
  return Known + Added.ConstantBytes;
}

Use *kernelcc::addressOperand(Instruction &I) {
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I) ||
      match(&I, m_Intrinsic<Intrinsic::masked_gather>()))
    return &I.getOperandUse(0);
  if (isa<StoreInst>(I) || match(&I, m_Intrinsic<Intrinsic::masked_scatter>()))
    return &I.getOperandUse(1);
  return nullptr;
}

bool kernelcc::canPointTo(unsigned PointerSpace, const Value &Object) {
  unsigned Space = addressSpaceOf(&Object);
  return Space == PointerSpace || Space == GenericSpace ||
         (PointerSpace == GenericSpace && Space != ConstantSpace);
}

static bool isDerived(const Value *V) {
  return holdsPointers(V) &&
         isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator, PHINode,
             SelectInst, FreezeInst, InsertElementInst, ExtractElementInst,
             ShuffleVectorInst>(V);
}

SmallVector<Use *, 2> PointerOrigins::sources(Value *Pointer) {
  SmallVector<Use *, 2> Sources;
  if (isDerived(Pointer))
    for (Use &Operand : cast<User>(Pointer)->operands())
      if (holdsPointers(Operand))
        Sources.push_back(&Operand);
  return Sources;
}

/// Starts the entry of a root, or completes that of a constant.
void PointerOrigins::add(Value *Pointer) {
  if (isa<Argument, GlobalVariable, AllocaInst>(Pointer)) {
    if (ObjectNumbers.try_emplace(Pointer, Objects.size()).second) {
      Objects.push_back(Pointer);
      Origins[Pointer].Objects = {Pointer};
    }
    return;
  }
  Origin &Entry = Origins[Pointer];
  if (isa<ConstantPointerNull, ConstantAggregateZero>(Pointer))
    Entry.MayBeNull = true;
  else if (!isDerived(Pointer) && !isa<UndefValue>(Pointer))
    Entry = Unknown;
  for (Use *Source : sources(Pointer)) {
    if (isa<Constant>(*Source))
      add(*Source);
    absorb(*Source);
  }
}

/// Adds what \p Source may be to its user, and says whether that changed.
bool PointerOrigins::absorb(const Use &Source) {
  const Origin &From = of(Source);
  Origin &Into = Origins.find(Source.getUser())->second;
  if (From.isUndefined())
    return false;

  Origin Merged;
  std::set_union(Into.Objects.begin(), Into.Objects.end(), From.Objects.begin(),
                 From.Objects.end(), std::back_inserter(Merged.Objects),
                 [&](Value *A, Value *B) {
                   return ObjectNumbers.lookup(A) < ObjectNumbers.lookup(B);
                 });
  unsigned Space = addressSpaceOf(Source.getUser());
  erase_if(Merged.Objects,
           [&](Value *Object) { return !canPointTo(Space, *Object); });
  Merged.MayBeNull = Into.MayBeNull || From.MayBeNull;
  Merged.MayBeUnknown = Into.MayBeUnknown || From.MayBeUnknown;
  Merged.Offset = From.Offset;
  if (auto *GEP = dyn_cast<GEPOperator>(Source.getUser()))
    Merged.Offset = advance(Merged.Offset, *GEP, DL);
  if (!Into.isUndefined())
    Merged.Offset = Merged.Offset.merge(Into.Offset);

  auto Summary = [](const Origin &O) {
    return std::tuple(O.Objects.size(), O.MayBeNull, O.MayBeUnknown,
                      O.Offset.Modulus);
  };
  bool Changed = Summary(Merged) != Summary(Into);
  Into = std::move(Merged);
  return Changed;
}

/// After one sweep in order, only what phis get along back edges is missing.
void PointerOrigins::propagate(ArrayRef<Instruction *> Reachable) {
  SmallPtrSet<const User *, 32> Derived;
  SetVector<Use *> Work;
  for (Instruction *I : Reachable) {
    if (isDerived(I))
      Derived.insert(I);
    if (isa<PHINode>(I))
      for (Use *Source : sources(I))
        Work.insert(Source);
  }
  while (!Work.empty()) {
    Use *Source = Work.pop_back_val();
    if (absorb(*Source))
      for (Use &Next : Source->getUser()->uses())
        if (Derived.contains(Next.getUser()))
          Work.insert(&Next);
  }
}

PointerOrigins::PointerOrigins(Function &F) : DL(F.getDataLayout()) {
  Unknown.MayBeUnknown = true;
  Unknown.Offset = {};
  for (Argument &Arg : F.args())
    if (holdsPointers(&Arg))
      add(&Arg);
  if (F.isDeclaration())
    return;
  for (Instruction &I : instructions(F))
    if (holdsPointers(&I))
      Origins[&I];

  std::vector<Instruction *> Reachable;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    append_range(Reachable, make_pointer_range(*Block));
  for (Instruction *I : Reachable) {
    for (Value *Operand : I->operands())
      if (holdsPointers(Operand) && isa<Constant>(Operand))
        add(Operand);
    if (holdsPointers(I))
      add(I);
  }
  propagate(Reachable);

  for (Instruction *I : Reachable)
    for (Use &Operand : I->operands())
      if (holdsPointers(Operand) && letsEscape(Operand))
        Escaped.insert(of(Operand).Objects.begin(), of(Operand).Objects.end());
}

const Origin &PointerOrigins::of(const Value *Pointer) const {
  auto Found = Origins.find(Pointer);
  return Found == Origins.end() ? Unknown : Found->second;
}

bool PointerOrigins::isOnlySubtracted(const Value *V) const {
  auto ObjectOf = [&](const Value *Integer) -> Value * {
    auto *Cast = dyn_cast<PtrToIntInst>(Integer);
    return Cast ? of(Cast->getPointerOperand()).soleObject() : nullptr;
  };
  return ObjectOf(V) && all_of(V->users(), [&](const User *U) {
           return isa<SubOperator>(U) &&
                  ObjectOf(U->getOperand(0)) == ObjectOf(U->getOperand(1));
         });
}

bool PointerOrigins::letsEscape(const Use &U) const {
  auto *I = cast<Instruction>(U.getUser());
  if (isDerived(I) || isa<ICmpInst>(I) || addressOperand(*I) == &U)
    return false;
  if (auto *Call = dyn_cast<CallBase>(I))
    return Call->isArgOperand(&U) && !asPrimitive(*Call) &&
           !Call->doesNotCapture(Call->getArgOperandNo(&U));
  return !isOnlySubtracted(I);
}

/// Whether a constant address is part of an initialiser, or of a constant that
/// isn't a pointer.
static bool isHeldByConstant(const Value *Address) {
  return any_of(Address->users(), [](const User *U) {
    return isa<Constant>(U) && (!isDerived(U) || isHeldByConstant(U));
  });
}

bool PointerOrigins::escapes(const Value *Object) const {
  return Escaped.contains(Object) ||
         (isa<GlobalVariable>(Object) && isHeldByConstant(Object));
}

Align PointerOrigins::alignment(const Value *Pointer) const {
  const Origin &From = of(Pointer);
  Align Result = From.Offset.alignment();
  for (const Value *Object : From.Objects)
    Result = std::min(Result, Object->getPointerAlignment(DL));
  return Result;
}
