//===----------------------------------------------------------------------===//
// Sinking a value frees its registers but keeps its operands alive, so the gain
// may only show further up a chain, or once all that share an operand have
// gone. One sweep from operands to users estimates what each value costs to
// recompute, dividing an operand's room among its users. Values that cost less
// than they take are then grouped, and each group's gain is counted exactly.
//===----------------------------------------------------------------------===//

#include "passes/pressure/SinkPlan.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <map>

using namespace llvm;
using namespace kernelcc;

static constexpr int64_t WordBytes = 4;

namespace {
/// Candidates that share operands, users first. Any prefix can be sunk.
struct Group {
  std::vector<Instruction *> Members;
  /// What sinking the members up to each one saves.
  std::vector<Pressure> Saved;
};

class Planner : SinkRequest {
public:
  explicit Planner(const SinkRequest &Request);
  SinkPlan plan();

private:
  using Candidates = std::vector<Instruction *>;
  Candidates collect(function_ref<bool(const Instruction &)> Accept) const;
  bool isAlreadyAlive(const Value &V);
  DenseSet<const Value *> cheaperToRecompute(const Candidates &Possible);
  std::vector<Group> group(const Candidates &Wanted);
  SinkPlan bestPrefix(const Group &G, int64_t EnoughBytes) const;

  /// The instructions outside the loop that it reads.
  SetVector<Instruction *> Entering;
  DenseMap<const Value *, bool> AliveInLoop;
};
} // namespace

static auto variableOperands(const Instruction &I) {
  return make_filter_range(I.operand_values(), IsaPred<Instruction, Argument>);
}

Planner::Planner(const SinkRequest &Request) : SinkRequest(Request) {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      for (Use &U : I.operands())
        if (auto *Source = dyn_cast<Instruction>(U);
            Source && !L.contains(Source) && L.contains(readingBlock(U)))
          Entering.insert(Source);
}

/// The accepted instructions that only the loop and others of them use. Each
/// comes right after the last of its users, which keeps chains together.
Planner::Candidates
Planner::collect(function_ref<bool(const Instruction &)> Accept) const {
  DenseMap<const Instruction *, unsigned> UsesLeft;
  auto UsesOutside = [&](const Instruction *I) -> unsigned & {
    auto [Entry, IsNew] = UsesLeft.try_emplace(I);
    if (IsNew)
      Entry->second = count_if(
          I->uses(), [&](auto &U) { return !L.contains(readingBlock(U)); });
    return Entry->second;
  };
  Candidates Ready, Taken;
  copy_if(reverse(Entering), std::back_inserter(Ready),
          [&](Instruction *I) { return !UsesOutside(I); });
  while (!Ready.empty()) {
    Instruction *I = Ready.back();
    Ready.pop_back();
    if (!Accept(*I))
      continue;
    Taken.push_back(I);
    for (Value *Operand : I->operands())
      if (auto *Source = dyn_cast<Instruction>(Operand);
          Source && !--UsesOutside(Source))
        Ready.push_back(Source);
  }
  return Taken;
}

bool Planner::isAlreadyAlive(const Value &V) {
  auto [Entry, IsNew] = AliveInLoop.try_emplace(&V);
  if (IsNew)
    Entry->second = Live.reaches(V, *L.getHeader());
  return Entry->second;
}

DenseSet<const Value *>
Planner::cheaperToRecompute(const Candidates &Possible) {
  DenseMap<const Value *, unsigned> Sharers;
  for (const Instruction *I : Possible)
    for (const Value *Operand : variableOperands(*I))
      ++Sharers[Operand];

  // In bytes; work is converted at the rate of Thresholds.MaxWork.
  DenseMap<const Value *, double> Costs;
  DenseSet<const Value *> Cheaper;
  auto Room = [&](const Value *V) { return Live.sizeOf(*V).bytes(Layout); };
  for (const Instruction *I : reverse(Possible)) {
    double WordRoom = WordBytes * (Live.isDivergent(*I) ? Layout.SimdWidth : 1);
    double Cost = *WorkOf(*I) * WordRoom / (Thresholds.MaxWork + 1);
    for (const Value *Operand : variableOperands(*I))
      if (!isAlreadyAlive(*Operand))
        Cost += (Cheaper.contains(Operand) ? Costs[Operand] : Room(Operand)) /
                Sharers[Operand];
    Costs[I] = Cost;
    // A truth value takes no room here, but must follow its users to let go of
    // anything behind it.
    if (Cost < Room(I) || (!Room(I) && Cost < WordRoom))
      Cheaper.insert(I);
  }
  return Cheaper;
}

std::vector<Group> Planner::group(const Candidates &Wanted) {
  EquivalenceClasses<const Value *> Related;
  for (const Instruction *I : Wanted)
    for (const Value *Operand : variableOperands(*I))
      Related.unionSets(I, Operand);

  MapVector<const Value *, Group> Groups;
  SmallPtrSet<const Value *, 16> NowAlive;
  for (Instruction *I : Wanted) {
    Group &G = Groups[Related.getOrInsertLeaderValue(I)];
    Pressure Saved = G.Saved.empty() ? Pressure() : G.Saved.back();
    for (const Value *Operand : variableOperands(*I))
      if (!isAlreadyAlive(*Operand) && NowAlive.insert(Operand).second)
        Saved -= Live.sizeOf(*Operand);
    G.Members.push_back(I);
    G.Saved.push_back(Saved + Live.sizeOf(*I));
  }
  auto All = make_second_range(Groups);
  return {All.begin(), All.end()};
}

/// The shortest prefix that saves enough, or else the one that saves most.
SinkPlan Planner::bestPrefix(const Group &G, int64_t EnoughBytes) const {
  size_t Length = 0;
  int64_t Most = 0;
  for (auto [Index, Saved] : enumerate(G.Saved)) {
    bool IsWorthwhile =
        Saved.LaneBytes >= Thresholds.MinLaneBytes ||
        Saved.UniformBytes >= Thresholds.MinUniformValues * WordBytes;
    if (IsWorthwhile && Most < EnoughBytes && Saved.bytes(Layout) > Most) {
      Most = Saved.bytes(Layout);
      Length = Index + 1;
    }
  }
  return {ArrayRef(G.Members).take_front(Length), Most};
}

SinkPlan Planner::plan() {
  DenseSet<const Value *> Cheaper = cheaperToRecompute(
      collect([&](const Instruction &I) { return WorkOf(I).has_value(); }));
  std::vector<Group> Groups =
      group(collect([&](const Instruction &I) { return Cheaper.count(&I); }));
  // Equal keys keep their order.
  std::multimap<double, const Group *, std::greater<>> ByYield;
  for (const Group &G : Groups)
    ByYield.emplace(double(G.Saved.back().bytes(Layout)) / G.Members.size(),
                    &G);

  SinkPlan Whole;
  for (const Group *G : make_second_range(ByYield)) {
    SinkPlan Part = bestPrefix(*G, WantedBytes - Whole.SavedBytes);
    append_range(Whole.UsersFirst, Part.UsersFirst);
    Whole.SavedBytes += Part.SavedBytes;
  }
  return Whole;
}

SinkPlan kernelcc::planSinking(const SinkRequest &Request) {
  return Planner(Request).plan();
}
