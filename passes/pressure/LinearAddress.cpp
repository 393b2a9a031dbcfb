#include "passes/pressure/LinearAddress.h"
#include "passes/Machine.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace kernelcc;

namespace {
using Extension = AddressTable::Extension;

/// How many operations deep an address is taken apart.
constexpr unsigned MaxDepth = 8;

/// A sum of scaled variables and a constant, modulo 2 to the power of Bits.
struct LinearSum {
  const DataLayout &DL;
  unsigned Bits;
  AddressTable::Terms Variables = {};
  uint64_t Constant = 0;

  void addPointer(const Value *Pointer);
  void add(const Value *V, uint64_t Factor, Extension Ext, unsigned Depth);
  bool addParts(const Instruction &I, uint64_t Factor, Extension Ext,
                unsigned Depth);
};
} // namespace

void LinearSum::addPointer(const Value *Pointer) {
  for (unsigned Depth = 0; Depth < MaxDepth && isa<GEPOperator>(Pointer);
       ++Depth) {
    const auto *Step = cast<GEPOperator>(Pointer);
    for (auto It = gep_type_begin(Step); It != gep_type_end(Step); ++It)
      if (StructType *Struct = It.getStructTypeOrNull())
        Constant += DL.getStructLayout(Struct)->getElementOffset(
            cast<ConstantInt>(It.getOperand())->getZExtValue());
      else
        add(It.getOperand(), It.getSequentialElementStride(DL),
            Extension::Signed, 0);
    Pointer = Step->getPointerOperand();
  }
  Variables[{Pointer, Extension::None}] = 1;
}

static uint64_t extended(const APInt &Number, Extension Ext) {
  return (Ext == Extension::Unsigned ? Number.zextOrTrunc(64)
                                     : Number.sextOrTrunc(64))
      .getZExtValue();
}

/// Whether extending the result is the same as extending the operands.
static bool commutesWith(const Instruction &I, Extension Ext) {
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&I))
    return Or->isDisjoint();
  return isa<OverflowingBinaryOperator>(I) &&
         (Ext == Extension::None ||
          (Ext == Extension::Signed ? I.hasNoSignedWrap()
                                    : I.hasNoUnsignedWrap()));
}

bool LinearSum::addParts(const Instruction &I, uint64_t Factor, Extension Ext,
                         unsigned Depth) {
  auto Operand = [&](unsigned Index, uint64_t Times, Extension Widened) {
    add(I.getOperand(Index), Factor * Times, Widened, Depth + 1);
    return true;
  };
  const APInt *C = nullptr;
  if (match(&I, m_SExtLike(m_Value())) && Ext != Extension::Unsigned)
    return Operand(0, 1, Extension::Signed);
  if (isa<ZExtInst>(I))
    return Operand(0, 1, Extension::Unsigned);
  bool KeepsLowBits =
      isa<TruncInst>(I) ||
      (match(&I, m_And(m_Value(), m_APInt(C))) && C->countr_one() >= Bits);
  if (KeepsLowBits)
    return Ext == Extension::None && Operand(0, 1, Ext);
  if (!commutesWith(I, Ext))
    return false;
  if (match(&I, m_Mul(m_Value(), m_APInt(C))))
    return Operand(0, extended(*C, Ext), Ext);
  if (match(&I, m_Shl(m_Value(), m_APInt(C))) && C->ult(64))
    return Operand(0, uint64_t(1) << C->getZExtValue(), Ext);
  if (I.getOpcode() == Instruction::Sub)
    return Operand(0, 1, Ext) && Operand(1, -1, Ext);
  return match(&I, m_AddLike(m_Value(), m_Value())) && Operand(0, 1, Ext) &&
         Operand(1, 1, Ext);
}

void LinearSum::add(const Value *V, uint64_t Factor, Extension Ext,
                    unsigned Depth) {
  if (V->getType()->getScalarSizeInBits() >= Bits)
    Ext = Extension::None;
  const auto *I = dyn_cast<Instruction>(V);
  if (const auto *Number = dyn_cast<ConstantInt>(V))
    Constant += Factor * extended(Number->getValue(), Ext);
  else if (!I || Depth == MaxDepth || !addParts(*I, Factor, Ext, Depth))
    Variables[{V, Ext}] += Factor;
}

LinearAddress AddressTable::lookup(const Value &Pointer) {
  unsigned Space = Pointer.getType()->getPointerAddressSpace();
  bool IsSmall = !LargeObjects || Space == PrivateSpace || Space == LocalSpace;
  LinearSum Sum{DL,
                std::min(IsSmall ? 32u : 64u, DL.getIndexSizeInBits(Space))};
  Sum.addPointer(&Pointer);
  Terms Key;
  for (auto [Variable, Factor] : Sum.Variables)
    if (int64_t Wrapped = SignExtend64(Factor, Sum.Bits))
      Key[Variable] = Wrapped;
  unsigned Base = Bases.try_emplace(std::move(Key), Bases.size()).first->second;
  return {Base, SignExtend64(Sum.Constant, Sum.Bits)};
}
