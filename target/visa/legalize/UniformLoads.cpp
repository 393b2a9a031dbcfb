#include "passes/legalize/Rewriter.h"
#include "target/visa/legalize/Passes.h"
#include "target/visa/select/ControlFlow.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {
namespace {

struct Load {
  CallInst *Call;
  int64_t OffsetBytes;
  /// Its place among the block's instructions.
  unsigned Position;

  int64_t end() const {
    return OffsetBytes + 4 * elementCount(Call->getType());
  }
};

/// A memory, an argument, and what is added to a constant to give an address.
using Base = std::tuple<Value *, Value *, Value *>;
using LoadsByBase = MapVector<Base, SmallVector<Load>>;

} // namespace

/// Notes \p Call if it is a load of dwords that a block message could do.
static void noteLoad(CallInst &Call, unsigned Position, LoadsByBase &Loads,
                     const VisaFigures &Figures) {
  auto From = constantOperand<Memory>(Call, MemoryOperand);
  Value *Address = Call.getArgOperand(AddressOperand), *Start = nullptr;
  if (Call.getType()->getScalarSizeInBits() != 32 ||
      (!Figures.hasLsc() && From != Memory::Buffer) ||
      (From == Memory::Flat &&
       !(Figures.hasInt64() && match(Address, m_BitCast(m_Value(Address))) &&
         Address->getType()->isIntegerTy(64))))
    return;
  ConstantInt *Offset = dyn_cast<ConstantInt>(Address);
  if (Offset)
    Start = Constant::getNullValue(Address->getType());
  else if (!match(Address, m_AddLike(m_Value(Start), m_ConstantInt(Offset))))
    Start = Address;
  Loads[{Call.getArgOperand(MemoryOperand), Call.getArgOperand(ArgumentOperand),
         Start}]
      .push_back({&Call, Offset ? Offset->getSExtValue() : 0, Position});
}

static void merge(const Base &From, ArrayRef<Load> Run, unsigned Words) {
  auto [Kind, Argument, Start] = From;
  CallInst *First = std::min_element(Run.begin(), Run.end(),
                                     [](const Load &L, const Load &R) {
                                       return L.Position < R.Position;
                                     })
                        ->Call;
  IRBuilder<> B(First);
  int64_t OffsetBytes = Run.front().OffsetBytes;
  Value *Address =
      !OffsetBytes ? Start
                   : B.CreateAdd(Start, ConstantInt::getSigned(Start->getType(),
                                                               OffsetBytes));
  Address =
      B.CreateBitCast(Address, First->getArgOperand(AddressOperand)->getType());
  Value *All = createPrimitive(B, Primitive::VisaLoad,
                               FixedVectorType::get(B.getInt32Ty(), Words),
                               {Kind, Argument, Address});
  for (const Load &L : Run) {
    Type *Ty = L.Call->getType();
    Value *Part = B.CreateShuffleVector(
        All, createSequentialMask((L.OffsetBytes - OffsetBytes) / 4,
                                  elementCount(Ty), 0));
    L.Call->replaceAllUsesWith(B.CreateBitCast(Part, Ty));
  }
}

/// The loads at the start of \p Sorted that cover exactly \p Words.
static ArrayRef<Load> runOf(ArrayRef<Load> Sorted, unsigned Words) {
  int64_t End = Sorted.front().OffsetBytes, Wanted = End + 4 * Words;
  size_t Count = 0;
  while (End < Wanted && Count < Sorted.size() &&
         Sorted[Count].OffsetBytes == End)
    End = Sorted[Count++].end();
  return Sorted.take_front(End == Wanted ? Count : 0);
}

static void mergeAll(LoadsByBase &Loads) {
  for (auto &[From, Group] : Loads) {
    sort(Group, [](const Load &L, const Load &R) {
      return std::tie(L.OffsetBytes, L.Position) <
             std::tie(R.OffsetBytes, R.Position);
    });
    for (ArrayRef Rest(Group); !Rest.empty();) {
      unsigned Words = runOf(Rest, 16).empty() ? 8 : 16;
      ArrayRef<Load> Run = runOf(Rest, Words);
      if (!Run.empty())
        merge(From, Run, Words);
      Rest = Rest.drop_front(std::max<size_t>(Run.size(), 1));
    }
  }
  Loads.clear();
}

void mergeUniformLoads(Function &F, const Settings &S) {
  ControlFlow Flow(F, false);
  LoadsByBase Loads;
  for (BasicBlock &Block : F) {
    unsigned Position = 0;
    for (Instruction &I : Block)
      if (I.mayWriteToMemory() || I.isTerminator())
        mergeAll(Loads);
      else if (asPrimitive(I) == Primitive::VisaLoad && !Flow.isDivergent(&I))
        noteLoad(cast<CallInst>(I), Position++, Loads, S.T.Visa);
  }
  eraseDeadCode(F);
}

} // namespace kernelcc::visa
