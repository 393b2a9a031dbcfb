#include "passes/pressure/RegisterPressure.h"
#include "passes/Machine.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// The room for one work-item's value of this type, as LaneBytes and Flags.
static Pressure laneSize(Type *Ty, const DataLayout &DL) {
  auto Times = [&](Type *Element, int64_t Count) {
    Pressure One = laneSize(Element, DL);
    return Pressure{0, One.LaneBytes * Count, One.Flags * Count};
  };
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Times(Vector->getElementType(), Vector->getNumElements());
  if (Ty->isArrayTy())
    return Times(Ty->getArrayElementType(), Ty->getArrayNumElements());
  if (Ty->isStructTy()) {
    Pressure Sum;
    for (Type *Member : Ty->subtypes())
      Sum += laneSize(Member, DL);
    return Sum;
  }
  if (Ty->isIntegerTy(1))
    return {0, 0, 1};
  // Private and local addresses are offsets into small memories.
  if (Ty->isPointerTy() &&
      is_contained({PrivateSpace, LocalSpace}, Ty->getPointerAddressSpace()))
    return {0, 4, 0};
  // Images and samplers are slots in a table.
  if (!Ty->isSized() || Ty->isTargetExtTy())
    return {};
  return {0, int64_t(PowerOf2Ceil(DL.getTypeStoreSize(Ty))), 0};
}

static bool isVariable(const Value &V) { return isa<Instruction, Argument>(V); }

const BasicBlock *kernelcc::readingBlock(const Use &U) {
  if (const auto *Phi = dyn_cast<PHINode>(U.getUser()))
    return Phi->getIncomingBlock(U);
  return cast<Instruction>(U.getUser())->getParent();
}

static const BasicBlock *definingBlock(const Value &V) {
  if (const auto *Arg = dyn_cast<Argument>(&V))
    return &Arg->getParent()->getEntryBlock();
  return cast<Instruction>(V).getParent();
}

static void forEachVariable(const Function &F,
                            function_ref<void(const Value &)> Visit) {
  for (const Argument &Arg : F.args())
    Visit(Arg);
  for (const Instruction &I : instructions(F))
    if (!I.getType()->isVoidTy())
      Visit(I);
}

RegisterPressure::RegisterPressure(const Function &F,
                                   const Divergence &Uniformity)
    : F(F), Blocks(F.size()) {
  for (const auto &[Number, Block] : enumerate(F))
    Numbers[&Block] = Number;
  for (const BasicBlock &Block : F)
    for (const BasicBlock *Next : successors(&Block))
      Blocks[Numbers[Next]].Predecessors.push_back(Numbers[&Block]);
  forEachVariable(F, [&](const Value &V) {
    if (Uniformity.isDivergent(&V))
      Divergent.insert(&V);
    account(V, /*Add=*/true);
  });
}

Pressure RegisterPressure::sizeOf(const Value &V) const {
  if (!isVariable(V))
    return {};
  Pressure Size = laneSize(V.getType(), F.getParent()->getDataLayout());
  if (!isDivergent(V))
    std::swap(Size.UniformBytes, Size.LaneBytes);
  return Size;
}

/// Walks back from the uses of \p V to its definition, and returns the blocks
/// at whose end it is alive.
SmallVector<unsigned> RegisterPressure::walkRange(const Value &V) const {
  ++Walk;
  unsigned Home = Numbers.lookup(definingBlock(V));
  SmallVector<unsigned> Ends;
  auto AliveAtEnd = [&](unsigned Block) {
    if (std::exchange(Blocks[Block].OutWalk, Walk) != Walk)
      Ends.push_back(Block);
  };
  auto AliveWithin = [&](unsigned Block) {
    if (Block != Home && std::exchange(Blocks[Block].InWalk, Walk) != Walk)
      for_each(Blocks[Block].Predecessors, AliveAtEnd);
  };
  for (const Use &U : V.uses()) {
    unsigned Block = Numbers.lookup(readingBlock(U));
    isa<PHINode>(U.getUser()) ? AliveAtEnd(Block) : AliveWithin(Block);
  }
  for (size_t Next = 0; Next < Ends.size(); ++Next)
    AliveWithin(Ends[Next]);
  return Ends;
}

bool RegisterPressure::lastWalkLeft(const BasicBlock &Block) const {
  return Blocks[Numbers.lookup(&Block)].OutWalk == Walk;
}

void RegisterPressure::account(const Value &V, bool Add) {
  SmallVector<unsigned> Ends = walkRange(V);
  if (Ends.empty())
    return;
  Pressure Change = Add ? sizeOf(V) : -sizeOf(V);
  for (unsigned Block : Ends)
    Blocks[Block].LiveOut += Change;

  auto Record = [&](const BasicBlock *Block) {
    if (!Add)
      Outliving.erase({&V, Block});
    else if (lastWalkLeft(*Block))
      Outliving.insert({&V, Block});
  };
  Record(definingBlock(V));
  for (const Use &U : V.uses())
    Record(readingBlock(U));
}

void RegisterPressure::update(ArrayRef<Instruction *> Moved,
                              function_ref<void()> Move) {
  SetVector<const Value *> Affected(Moved.begin(), Moved.end());
  for (const Instruction *I : Moved)
    for (const Value *Operand : I->operands())
      if (isVariable(*Operand))
        Affected.insert(Operand);
  for (const Value *V : Affected)
    account(*V, /*Add=*/false);
  Move();
  for (const Value *V : Affected)
    account(*V, /*Add=*/true);
}

Pressure RegisterPressure::liveOut(const BasicBlock &Block) const {
  return Blocks[Numbers.lookup(&Block)].LiveOut;
}

bool RegisterPressure::reaches(const Value &V, const BasicBlock &Block) const {
  walkRange(V);
  return Blocks[Numbers.lookup(&Block)].InWalk == Walk;
}

void RegisterPressure::scan(const BasicBlock &Block, Visitor Visit) const {
  SmallVector<std::pair<const Instruction *, Pressure>> Points;
  SmallPtrSet<const Value *, 32> DieHere;
  Pressure Live = liveOut(Block);
  for (const Instruction &I : reverse(Block)) {
    if (isa<PHINode>(I))
      break;
    if (DieHere.contains(&I) || outlives(I, Block))
      Live -= sizeOf(I);
    for (const Value *Operand : I.operands())
      if (isVariable(*Operand) && !outlives(*Operand, Block) &&
          DieHere.insert(Operand).second)
        Live += sizeOf(*Operand);
    Points.emplace_back(&I, Live);
  }
  for (auto &[I, Before] : reverse(Points))
    Visit(*I, Before);
}

PressurePeak RegisterPressure::peak(ArrayRef<BasicBlock *> Within,
                                    LaneLayout Layout) const {
  PressurePeak Peak;
  for (const BasicBlock *Block : Within)
    scan(*Block, [&](const Instruction &I, Pressure Live) {
      Peak.raise({Live, &I}, Layout);
    });
  return Peak;
}

std::vector<const Value *>
RegisterPressure::liveAt(const Instruction &At) const {
  const BasicBlock &Block = *At.getParent();
  SmallPtrSet<const Value *, 32> UsedLater, DefinedLater;
  for (const Instruction &I : make_range(At.getIterator(), Block.end())) {
    DefinedLater.insert(&I);
    UsedLater.insert(I.value_op_begin(), I.value_op_end());
  }
  std::vector<const Value *> Live;
  forEachVariable(F, [&](const Value &V) {
    walkRange(V);
    if (!DefinedLater.contains(&V) &&
        (UsedLater.contains(&V) || lastWalkLeft(Block)))
      Live.push_back(&V);
  });
  return Live;
}

AnalysisKey RegisterPressureAnalysis::Key;

RegisterPressure RegisterPressureAnalysis::run(Function &F,
                                               FunctionAnalysisManager &FAM) {
  return {F, FAM.getResult<DivergenceAnalysis>(F)};
}
