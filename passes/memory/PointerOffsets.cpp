#include "passes/memory/PointerOffsets.h"
#include "llvm/IR/PatternMatch.h"
#include <numeric>

using namespace llvm;
using namespace kernelcc;

// Phis are still open while these run, so LLVM's simplifier can't be used.

static Value *constant(Type *Ty, int64_t N) {
  return ConstantInt::get(
      Ty,
      APInt(64, N, /*isSigned=*/true).sextOrTrunc(Ty->getScalarSizeInBits()));
}

static Value *times(IRBuilderBase &B, Value *V, int64_t Factor) {
  if (Factor == 0)
    return constant(V->getType(), 0);
  return Factor == 1 ? V : B.CreateMul(V, constant(V->getType(), Factor));
}

static Value *plus(IRBuilderBase &B, Value *X, Value *Y) {
  if (PatternMatch::match(X, PatternMatch::m_Zero()))
    return Y;
  return PatternMatch::match(Y, PatternMatch::m_Zero()) ? X : B.CreateAdd(X, Y);
}

/// Converts a signed integer to \p Ty, repeating a scalar in each lane.
static Value *convert(IRBuilderBase &B, Value *V, Type *Ty) {
  V = B.CreateSExtOrTrunc(
      V, V->getType()->getWithNewBitWidth(Ty->getScalarSizeInBits()));
  if (V->getType() == Ty)
    return V;
  return B.CreateVectorSplat(cast<VectorType>(Ty)->getElementCount(), V);
}

ScaledOffset ScaledOffset::ofBytes(Value *Bytes) {
  const APInt *C;
  if (PatternMatch::match(Bytes, PatternMatch::m_APInt(C)))
    return {constant(Bytes->getType(), 0), 0, C->getSExtValue()};
  return {Bytes, 1, 0};
}

Value *ScaledOffset::inUnits(IRBuilderBase &B, Align Unit) const {
  Type *Ty = Index->getType();
  // In `table[bits - 0x3f800000]` the two parts only make sense once they have
  // wrapped around together.
  if (ScaleBytes && Unit > 1 && !isInt<24>(ConstantBytes))
    return B.CreateAShr(inBytes(B), Log2(Unit));
  Align Shared = commonAlignment(Unit, ScaleBytes);
  Value *Units = times(B, Index, ScaleBytes >> Log2(Shared));
  if (Shared < Unit) {
    int64_t Carried = (ConstantBytes & (Unit.value() - 1)) >> Log2(Shared);
    Units = B.CreateAShr(plus(B, Units, constant(Ty, Carried)),
                         Log2(Unit) - Log2(Shared));
  }
  return plus(B, Units, constant(Ty, ConstantBytes >> Log2(Unit)));
}

Type *PointerMirror::typeFor(const Value *Pointer) const {
  return Pointer->getType()->getWithNewType(Ty);
}

KnownOffset PointerMirror::knownOffset(Value *Pointer) const {
  return AddsGEPs ? Origins.of(Pointer).Offset.coarse() : KnownOffset();
}

/// Whether the origin alone gives the integer, however the pointer was made.
bool PointerMirror::isForegone(const Origin &From) const {
  if (From.MayBeNull)
    return false;
  return AddsGEPs ? From.Offset.exactBytes().has_value() : !!From.soleObject();
}

/// The sources whose integers that of \p Pointer is made from.
SmallVector<Use *, 2> PointerMirror::needs(Value *Pointer) const {
  const Origin &From = Origins.of(Pointer);
  if (From.isUndefined() || isForegone(From))
    return {};
  return PointerOrigins::sources(Pointer);
}

ScaledOffset PointerMirror::buildRoot(Value *Pointer) {
  const Origin &From = Origins.of(Pointer);
  ScaledOffset Zero = ScaledOffset::ofBytes(constant(typeFor(Pointer), 0));
  if (AddsGEPs && isForegone(From))
    return Zero + *From.Offset.exactBytes();
  if (!Root || From.isUndefined())
    return Zero;
  IRBuilder<> B(Pointer->getContext());
  if (auto *I = dyn_cast<Instruction>(Pointer)) {
    B.SetInsertPoint(*I->getInsertionPointAfterDef());
    B.SetCurrentDebugLocation(I->getDebugLoc());
  } else if (auto *Arg = dyn_cast<Argument>(Pointer)) {
    B.SetInsertPointPastAllocas(Arg->getParent());
  }
  Value *Object = From.soleObject();
  return ScaledOffset::ofBytes(
      convert(B, Root(B, Object ? Object : Pointer), typeFor(Pointer)));
}

ScaledOffset PointerMirror::buildGEP(IRBuilderBase &B, GEPOperator &GEP) {
  Type *IndexType = typeFor(&GEP);
  ScaledOffset Sum = Built.lookup(GEP.getPointerOperand());
  Sum.Index = convert(B, Sum.Index, IndexType);
  if (!AddsGEPs)
    return Sum;
  GEPTerms Added(GEP, Origins.dataLayout());
  for (auto [Index, ScaleBytes] : Added.Terms) {
    int64_t Shared = std::gcd(Sum.ScaleBytes, ScaleBytes);
    Value *Earlier = times(B, Sum.Index, Sum.ScaleBytes / Shared);
    Value *Term = times(B, convert(B, Index, IndexType), ScaleBytes / Shared);
    Sum = {plus(B, Earlier, Term), Shared, Sum.ConstantBytes};
  }
  return Sum + Added.ConstantBytes;
}

/// The integer of \p Source, in the units that its user counts in.
Value *PointerMirror::asOperandOf(IRBuilderBase &B, const Use &Source) {
  return Built.lookup(Source).inUnits(B, knownOffset(Source.getUser()).Modulus);
}

/// Does to integers what \p Merge does to pointers. They count in the largest
/// unit that suits every source, so a walk over an array counts elements.
ScaledOffset PointerMirror::buildMerge(IRBuilderBase &B, Instruction &Merge) {
  Instruction *Copy;
  if (auto *Phi = dyn_cast<PHINode>(&Merge)) {
    Copy = PHINode::Create(typeFor(Phi), Phi->getNumIncomingValues());
    OpenPhis.push_back(Phi);
  } else {
    Copy = Merge.clone();
    Copy->mutateType(typeFor(&Merge));
    for (Use *Source : PointerOrigins::sources(&Merge))
      Copy->setOperand(Source->getOperandNo(), asOperandOf(B, *Source));
  }
  B.Insert(Copy, Merge.getName() + (AddsGEPs ? ".offset" : ".object"));
  KnownOffset Known = knownOffset(&Merge);
  return {Copy, int64_t(Known.Modulus.value()), int64_t(Known.Remainder)};
}

ScaledOffset PointerMirror::build(Value *Pointer) {
  if (needs(Pointer).empty())
    return buildRoot(Pointer);
  IRBuilder<> B(Pointer->getContext());
  if (auto *I = dyn_cast<Instruction>(Pointer))
    B.SetInsertPoint(I);
  if (auto *GEP = dyn_cast<GEPOperator>(Pointer))
    return buildGEP(B, *GEP);
  if (isa<AddrSpaceCastOperator, BitCastOperator>(Pointer))
    return Built.lookup(cast<User>(Pointer)->getOperand(0));
  return buildMerge(B, cast<Instruction>(*Pointer));
}

/// Builds \p Pointer after its sources. A phi is left open, which breaks
/// cycles.
void PointerMirror::resolve(Value *Pointer) {
  SmallVector<Value *> Stack = {Pointer};
  while (!Stack.empty()) {
    Value *Top = Stack.back();
    if (Built.contains(Top)) {
      Stack.pop_back();
      continue;
    }
    if (!isa<PHINode>(Top))
      for (Use *Source : needs(Top))
        if (!Built.contains(*Source))
          Stack.push_back(*Source);
    if (Stack.back() == Top)
      Built.try_emplace(Top, build(Top));
  }
}

void PointerMirror::completePhi(PHINode &Phi) {
  auto *Copy = cast<PHINode>(Built.lookup(&Phi).Index);
  SmallDenseMap<BasicBlock *, Value *> FromBlock;
  for (Use &Source : Phi.incoming_values()) {
    BasicBlock *Block = Phi.getIncomingBlock(Source);
    Value *&Incoming = FromBlock[Block];
    if (!Incoming) {
      resolve(Source);
      IRBuilder<> B(Block->getTerminator());
      Incoming = asOperandOf(B, Source);
    }
    Copy->addIncoming(Incoming, Block);
  }
}

ScaledOffset PointerMirror::of(Value *Pointer) {
  resolve(Pointer);
  while (!OpenPhis.empty())
    completePhi(*OpenPhis.pop_back_val());
  return Built.lookup(Pointer);
}
