//===----------------------------------------------------------------------===//
// The finalizer can't spill a variable that is indexed at run time. So a vector
// that might not fit is stored to scratch memory for each such access.
//===----------------------------------------------------------------------===//

#include "passes/esimd/Builtins.h"
#include "passes/legalize/Rewriter.h"
#include "target/visa/esimd/Wide.h"

using namespace llvm;

namespace kernelcc::visa {
namespace {

/// An access of some elements of operand 0.
struct Indexing {
  /// What is written, if anything, and which of its lanes, if not all.
  Value *Part = nullptr, *Mask = nullptr;
  SmallVector<Value *> Indices;
};

} // namespace

static Value *laneOf(IRBuilderBase &B, Value *V, unsigned Lane) {
  return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Lane) : V;
}

static Indexing indexingOf(IRBuilderBase &B, Instruction &I) {
  std::optional<EsimdBuiltin> Builtin = asEsimdBuiltin(I);
  bool Writes = isa<InsertElementInst>(I) ||
                Builtin == EsimdBuiltin::WriteRegion ||
                Builtin == EsimdBuiltin::WriteIndexed;
  Indexing Result;
  Result.Part = Writes ? I.getOperand(1) : nullptr;
  Result.Mask =
      Builtin == EsimdBuiltin::WriteIndexed ? I.getOperand(3) : nullptr;
  Value *Where = I.getOperand(Writes + 1);
  bool IsRegion = Builtin == EsimdBuiltin::ReadRegion ||
                  Builtin == EsimdBuiltin::WriteRegion;
  Value *Last = B.getInt32(laneCount(I.getOperand(0)) - 1);
  for (unsigned Lane :
       seq(elementCount((Writes ? Result.Part : &I)->getType()))) {
    Value *Index = B.CreateZExtOrTrunc(laneOf(B, Where, Lane), B.getInt32Ty());
    if (!IsRegion) {
      // It may be out of range where its result goes unused.
      Result.Indices.push_back(B.CreateBinaryIntrinsic(
          Intrinsic::umin, B.CreateFreeze(Index), Last));
      continue;
    }
    auto Number = [&](unsigned After) {
      return constantOperand(cast<CallInst>(I), Writes + 1 + After);
    };
    unsigned RowStride = Number(1), Width = Number(2), Stride = Number(3);
    Result.Indices.push_back(B.CreateAdd(
        Index, B.getInt32(Lane / Width * RowStride + Lane % Width * Stride)));
  }
  return Result;
}

static Value *accessInMemory(IRBuilderBase &B, Instruction &I, Value *Memory) {
  Type *Element = I.getType()->getScalarType();
  Align Alignment = cast<AllocaInst>(Memory)->getAlign();
  B.CreateAlignedStore(I.getOperand(0), Memory, Alignment);
  auto [Part, Mask, Indices] = indexingOf(B, I);
  Value *Result = PoisonValue::get(I.getType());
  for (auto [Lane, Index] : enumerate(Indices)) {
    Value *At = B.CreateGEP(Element, Memory, Index);
    Value *Given = Part ? laneOf(B, Part, Lane) : B.CreateLoad(Element, At);
    if (Mask)
      Given = B.CreateSelect(B.CreateIsNotNull(laneOf(B, Mask, Lane)), Given,
                             B.CreateLoad(Element, At));
    if (Part)
      B.CreateStore(Given, At);
    else
      Result = I.getType()->isVectorTy()
                   ? B.CreateInsertElement(Result, Given, Lane)
                   : Given;
  }
  return Part ? B.CreateAlignedLoad(I.getType(), Memory, Alignment) : Result;
}

/// How many quarters of the registers the vector that \p I indexes may take.
/// Single elements get more, for promote-arrays has found room for those.
static std::optional<unsigned> quartersFor(const Instruction &I) {
  if (asEsimdBuiltin(I))
    return 1;
  if (isa<ExtractElementInst, InsertElementInst>(I) &&
      !isa<Constant>(I.getOperand(I.getNumOperands() - 1)))
    return 3;
  return std::nullopt;
}

void storeLargeVectors(Function &F, const Settings &S) {
  const Machine &Hardware = S.T.Hardware;
  unsigned Registers =
      S.Options.Registers ? S.Options.Registers : Hardware.RegisterModes.back();
  SmallDenseMap<Type *, AllocaInst *> Memories;
  rewriteInstructions(F, [&](IRBuilderBase &B, Instruction &I) -> Value * {
    std::optional<unsigned> Quarters = quartersFor(I);
    if (!Quarters)
      return nullptr;
    Type *Ty = I.getOperand(0)->getType();
    if (Ty->getPrimitiveSizeInBits() / 8 <=
        *Quarters * Registers * Hardware.RegisterBytes / 4)
      return nullptr;
    AllocaInst *&Memory = Memories[Ty];
    if (!Memory) {
      Memory = IRBuilder<>(&F.getEntryBlock().front()).CreateAlloca(Ty);
      Memory->setAlignment(Align(Hardware.RegisterBytes));
    }
    return accessInMemory(B, I, Memory);
  });
}

} // namespace kernelcc::visa
