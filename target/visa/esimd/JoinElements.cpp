//===----------------------------------------------------------------------===//
// promote-arrays reads and writes a vector in a private array element by
// element, as does the software form of a gather. This finds those chains and
// makes each one access of registers.
//===----------------------------------------------------------------------===//

#include "passes/esimd/Builtins.h"
#include "passes/legalize/Rewriter.h"
#include "target/visa/esimd/Wide.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {

/// Whether \p Index is \p Distance more than \p First.
static bool isAfter(Value *Index, Value *First, uint64_t Distance) {
  auto Split = [](Value *V) {
    Value *Base = nullptr;
    uint64_t Added = 0;
    return match(V, m_AddLike(m_Value(Base), m_ConstantInt(Added)))
               ? std::pair(Base, Added)
               : std::pair(V, uint64_t(0));
  };
  auto [Base, Added] = Split(First);
  return Split(Index) == std::pair(Base, Added + Distance);
}

/// Calls a built-in that has no effect.
static Value *createBuiltin(IRBuilderBase &B, StringRef Name, Type *Result,
                            ArrayRef<Value *> Operands) {
  CallInst *Call = createOverloaded(B, Name, Result, Operands);
  Call->getCalledFunction()->setDoesNotAccessMemory();
  return Call;
}

/// The operands for \p Count elements from \p First on. They are kept within
/// \p Whole, for an index may be out of range where its result goes unused.
static void appendRegion(SmallVectorImpl<Value *> &Operands, IRBuilderBase &B,
                         Value *First, unsigned Count, const Value *Whole) {
  Value *Offset = B.CreateZExtOrTrunc(B.CreateFreeze(First), B.getInt32Ty());
  Operands.append(
      {B.CreateBinaryIntrinsic(Intrinsic::umin, Offset,
                               B.getInt32(laneCount(Whole) - Count)),
       B.getInt32(0), B.getInt32(Count), B.getInt32(1)});
}

/// A vector whose lanes, in order, are elements of another.
static Value *joinReads(IRBuilderBase &B, Instruction &Last) {
  unsigned Count = laneCount(&Last);
  SmallVector<Value *> Indices;
  Value *Chain = &Last, *Whole = nullptr;
  for (unsigned Lane : reverse(seq(Count))) {
    Value *From = nullptr, *Index = nullptr;
    if (!match(Chain, m_InsertElt(m_Value(Chain),
                                  m_ExtractElt(m_Value(From), m_Value(Index)),
                                  m_SpecificInt(Lane))) ||
        isa<Constant>(Index) || (Whole && From != Whole))
      return nullptr;
    Whole = From;
    Indices.push_back(Index);
  }
  std::reverse(Indices.begin(), Indices.end());
  SmallVector<Value *, 5> Operands = {Whole};
  if (Count <= laneCount(Whole) && all_of(seq(Count), [&](unsigned Lane) {
        return isAfter(Indices[Lane], Indices.front(), Lane);
      })) {
    appendRegion(Operands, B, Indices.front(), Count, Whole);
    return createBuiltin(B, "__kcc_read_region", Last.getType(), Operands);
  }
  if (Last.getType()->getScalarSizeInBits() > 32)
    return nullptr;
  Value *All = PoisonValue::get(FixedVectorType::get(B.getInt16Ty(), Count));
  for (auto [Lane, Index] : enumerate(Indices))
    All = B.CreateInsertElement(All, B.CreateZExtOrTrunc(Index, B.getInt16Ty()),
                                Lane);
  Operands.push_back(B.CreateFreeze(All));
  return createBuiltin(B, "__kcc_read_indexed", Last.getType(), Operands);
}

/// All the lanes of a vector, written to neighbouring elements of another.
static Value *joinWrites(IRBuilderBase &B, Instruction &Last) {
  Value *Part = nullptr, *Chain = &Last;
  if (!match(Last.getOperand(1), m_ExtractElt(m_Value(Part), m_Value())))
    return nullptr;
  unsigned Count = laneCount(Part);
  SmallVector<Value *> Indices;
  for (unsigned Lane : reverse(seq(Count)))
    if (!match(Chain,
               m_InsertElt(m_Value(Chain),
                           m_ExtractElt(m_Specific(Part), m_SpecificInt(Lane)),
                           m_Value(Indices.emplace_back()))))
      return nullptr;
  if (Count > laneCount(&Last) || !all_of(seq(Count), [&](unsigned Lane) {
        return isAfter(Indices[Count - 1 - Lane], Indices.back(), Lane);
      }))
    return nullptr;
  SmallVector<Value *, 6> Operands = {Chain, Part};
  appendRegion(Operands, B, Indices.back(), Count, &Last);
  return createBuiltin(B, "__kcc_write_region", Last.getType(), Operands);
}

void joinElements(Function &F, const Settings &S) {
  rewriteInstructions(F, [&](IRBuilderBase &B, Instruction &I) -> Value * {
    if (!isa<InsertElementInst>(I) || !makesRows(I.getType(), S.T))
      return nullptr;
    return isa<Constant>(I.getOperand(2)) ? joinReads(B, I) : joinWrites(B, I);
  });
  eraseDeadCode(F);
}

} // namespace kernelcc::visa
