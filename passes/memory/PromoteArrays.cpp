#include "passes/memory/PromoteArrays.h"
#include "passes/Diagnostics.h"
#include "passes/memory/ElementChoice.h"
#include "passes/memory/MoveToRegisters.h"
#include "passes/memory/RegisterStorage.h"
#include "passes/pressure/ProgramPressure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace kernelcc;

static constexpr char PassName[] = "promote-arrays";

namespace {
struct Candidate {
  Promotion Plan;
  uint64_t Weight = 0;
  bool IsIndexedAtRunTime = false;
};

/// Decides which groups go to registers, and tells the user.
class Planner {
public:
  Planner(Function &F, FunctionAnalysisManager &FAM, const Machine &Hardware,
          PromotionFigures Figures);
  SmallVector<Promotion> choose(ArrayRef<ArrayGroup> Groups,
                                const PointerOrigins &Origins);

private:
  Candidate assess(const ArrayGroup &Group, const PointerOrigins &Origins);
  uint64_t bytesFor(const Promotion &Plan) const;
  uint64_t registersFor(const Promotion &Plan) const;
  size_t vectorsFor(const Promotion &Plan) const;
  std::string whyTooLarge(const Promotion &Plan, uint64_t UsedRegisters) const;
  std::string whyCrowded(const Candidate &C, uint64_t UsedBytes);
  void remarkMissed(const ArrayGroup &Group, StringRef Reason);

  Function &F;
  FunctionAnalysisManager &FAM;
  std::optional<Pressure> Peak;
  const Machine &Hardware;
  PromotionFigures Figures;
  const LoopInfo &Loops;
  OptimizationRemarkEmitter &Remarks;
};
} // namespace

Planner::Planner(Function &F, FunctionAnalysisManager &FAM,
                 const Machine &Hardware, PromotionFigures Figures)
    : F(F), FAM(FAM), Hardware(Hardware), Figures(Figures),
      Loops(FAM.getResult<LoopAnalysis>(F)),
      Remarks(FAM.getResult<OptimizationRemarkEmitterAnalysis>(F)) {
  this->Figures.SimdWidth =
      layoutOfKernel(F, {Figures.SimdWidth, Hardware.RegisterBytes}).SimdWidth;
}

/// An alloca has no line, but the start of its lifetime has its declaration's.
/// Failing that, the first use is the nearest.
static const Instruction &declarationOf(const ArrayGroup &Group) {
  for (User *U : Group.Arrays.front()->users())
    if (auto *Marker = dyn_cast<IntrinsicInst>(U);
        Marker && Marker->getIntrinsicID() == Intrinsic::lifetime_start)
      return *Marker;
  if (Group.Uses.empty())
    return *Group.Arrays.front();
  return *cast<Instruction>(Group.Uses.front()->getUser());
}

static std::string nameOf(const ArrayGroup &Group) {
  SmallVector<std::string> Names;
  for (AllocaInst *Array : Group.Arrays)
    Names.push_back("'" + sourceName(*Array) + "'");
  return join(Names, " with ");
}

uint64_t Planner::bytesFor(const Promotion &Plan) const {
  return Plan.Group->Bytes * divideCeil(8 * Hardware.MinLaneBytes,
                                        Plan.Element->getScalarSizeInBits());
}

uint64_t Planner::registersFor(const Promotion &Plan) const {
  return divideCeil(bytesFor(Plan) * Figures.SimdWidth, Hardware.RegisterBytes);
}

size_t Planner::vectorsFor(const Promotion &Plan) const {
  uint64_t Bytes = std::min<uint64_t>(Plan.Group->Bytes, MaxPromotedBytes);
  uint64_t Lanes = divideCeil(Bytes * 8, Plan.Element->getScalarSizeInBits());
  return vectorLengthsFor(Lanes, Hardware).size();
}

Candidate Planner::assess(const ArrayGroup &Group,
                          const PointerOrigins &Origins) {
  Candidate C;
  ElementChoice Choice(*Group.Arrays.front(), /*IsShared=*/false,
                       Origins.dataLayout());
  for (Use *U : Group.Uses) {
    auto &I = *cast<Instruction>(U->getUser());
    auto *Copy = dyn_cast<MemIntrinsic>(&I);
    if (!Copy && !addressOperand(I))
      continue;
    const Origin &From = Origins.of(*U);
    C.Weight += loopWeight(I, Loops);
    C.IsIndexedAtRunTime |= !From.soleObject() || !From.Offset.exactBytes() ||
                            (Copy && !isa<Constant>(Copy->getLength()));
    if (isa<LoadInst, StoreInst>(I)) {
      Choice.add(accessedType(I),
                 From.Offset.assuming(getLoadStoreAlignment(&I)),
                 isa<StoreInst>(I), loopWeight(I, Loops));
    } else if (!Copy) {
      bool IsScatter = I.getType()->isVoidTy();
      Choice.add((IsScatter ? I.getOperand(0) : &I)->getType()->getScalarType(),
                 From.Offset, IsScatter, loopWeight(I, Loops));
    }
  }
  Machine Scalars = Hardware;
  Scalars.VectorLengths.clear();
  C.Plan = {&Group, Choice.best(Scalars)};
  if (C.Plan.Element->getScalarSizeInBits() < 32 &&
      (vectorsFor(C.Plan) > Figures.MaxVectors ||
       (bytesFor(C.Plan) > Group.Bytes &&
        registersFor(C.Plan) > Figures.ArrayRegisters)))
    C.Plan.Element = Type::getInt32Ty(C.Plan.Element->getContext());
  return C;
}

/// Empty if the group fits.
std::string Planner::whyTooLarge(const Promotion &Plan,
                                 uint64_t UsedRegisters) const {
  uint64_t Needed = registersFor(Plan);
  if (Figures.Force && Plan.Group->Bytes <= MaxPromotedBytes)
    return "";
  if (Needed > Figures.ArrayRegisters || Plan.Group->Bytes > MaxPromotedBytes)
    return formatv("it needs {0} registers at SIMD{1}, and the budget for one "
                   "array is {2}",
                   Needed, Figures.SimdWidth, Figures.ArrayRegisters);
  if (vectorsFor(Plan) > Figures.MaxVectors)
    return formatv("it needs {0} vectors, and the budget for one array is {1}",
                   vectorsFor(Plan), Figures.MaxVectors);
  if (UsedRegisters + Needed > Figures.TotalRegisters)
    return formatv("it needs {0} registers at SIMD{1}, and other arrays take "
                   "{2} of the budget of {3}",
                   Needed, Figures.SimdWidth, UsedRegisters,
                   Figures.TotalRegisters);
  return "";
}

/// Empty if promoting it would push nothing else out to memory.
std::string Planner::whyCrowded(const Candidate &C, uint64_t UsedBytes) {
  if (!Figures.SpareRegisters || Figures.Force || !C.IsIndexedAtRunTime)
    return "";
  LaneLayout Narrowest =
      layoutOfKernel(F, {Hardware.SimdWidths.front(), Hardware.RegisterBytes});
  if (!Peak) {
    SmallVector<BasicBlock *> Blocks(make_pointer_range(F));
    Peak = RegisterPressure(F, Divergence(F, FAM)).peak(Blocks, Narrowest).Live;
  }
  int64_t Others =
      (*Peak + Pressure{0, int64_t(UsedBytes)}).registers(Narrowest);
  int64_t Needed = Pressure{0, int64_t(bytesFor(C.Plan))}.registers(Narrowest);
  int64_t Budget =
      int64_t(Hardware.RegisterModes.back()) - Figures.SpareRegisters;
  if (Others + Needed <= Budget)
    return "";
  return formatv("it needs {0} registers at SIMD{1}, and other values take {2} "
                 "of the budget of {3}",
                 Needed, Narrowest.SimdWidth, Others, Budget);
}

void Planner::remarkMissed(const ArrayGroup &Group, StringRef Reason) {
  Remarks.emit([&] {
    return OptimizationRemarkMissed(PassName, "InMemory", &declarationOf(Group))
           << nameOf(Group) << " stays in memory: " << Reason;
  });
}

SmallVector<Promotion> Planner::choose(ArrayRef<ArrayGroup> Groups,
                                       const PointerOrigins &Origins) {
  SmallVector<Candidate> Candidates;
  for (const ArrayGroup &Group : Groups) {
    if (Group.Obstacle) {
      remarkMissed(Group, Group.Obstacle);
      continue;
    }
    Candidate C = assess(Group, Origins);
    if (C.IsIndexedAtRunTime && !Hardware.IndirectRegisters && !Figures.Force)
      remarkMissed(Group, "the target can't index registers at run time");
    else
      Candidates.push_back(C);
  }
  sort(Candidates, [](const Candidate &A, const Candidate &B) {
    return std::pair(B.Weight, A.Plan.Group) <
           std::pair(A.Weight, B.Plan.Group);
  });

  SmallVector<Promotion> Chosen;
  uint64_t UsedRegisters = 0, UsedBytes = 0;
  for (const Candidate &C : Candidates) {
    const ArrayGroup &Group = *C.Plan.Group;
    std::string Reason = whyTooLarge(C.Plan, UsedRegisters);
    if (Reason.empty())
      Reason = whyCrowded(C, UsedBytes);
    if (!Reason.empty()) {
      reportWarning(declarationOf(Group), "array-in-memory",
                    nameOf(Group) + " stays in memory: " + Reason);
      continue;
    }
    UsedRegisters += registersFor(C.Plan);
    UsedBytes += bytesFor(C.Plan);
    Chosen.push_back(C.Plan);
    Remarks.emit([&] {
      return OptimizationRemark(PassName, "Promoted", &declarationOf(Group))
             << nameOf(Group) << " is kept in "
             << ore::NV("Registers", registersFor(C.Plan)) << " registers";
    });
  }
  return Chosen;
}

PreservedAnalyses PromoteArraysPass::run(Function &F,
                                         FunctionAnalysisManager &FAM) {
  if (none_of(F.getEntryBlock(), IsaPred<AllocaInst>))
    return PreservedAnalyses::all();
  bool Changed = recoverPrivateAddressing(F);
  PointerOrigins Origins(F);
  std::vector<ArrayGroup> Groups = findArrayGroups(F, Origins);
  SmallVector<Promotion> Chosen =
      Planner(F, FAM, Hardware, Figures).choose(Groups, Origins);
  if (Chosen.empty())
    return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                   : PreservedAnalyses::all();
  moveToRegisters(F, Chosen, Hardware);
  return PreservedAnalyses::none();
}
