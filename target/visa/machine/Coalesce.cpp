//===----------------------------------------------------------------------===//
// Removes copies by making their two sides the same bytes. Phis, message
// payloads and updates of arrays all come down to this.
//
// Each side of a copy is a cell: a whole variable, or one row of a larger one.
// Cells merge into groups, most deeply nested copies first, unless one is
// written while the other is alive. A group has at most one row, as a row
// can't move.
//
// A lane's values live along that lane's paths. But the thread also runs from
// one side of a branch into the other, so values that it holds once also live
// along the order of the blocks.
//===----------------------------------------------------------------------===//

#include "target/visa/machine/Transforms.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace kernelcc::visa {
namespace {

/// Instruction N reads at position 2N and writes at 2N + 1.
using Position = unsigned;
constexpr unsigned NoCell = ~0u;

struct Access {
  Position At;
  unsigned Block;
  bool Reads, Kills;
};

struct Cell {
  VariableId Var;
  ByteRange Bytes;
  std::vector<Access> Accesses;

  /// The rest describes the group, in the cell that is its own leader.
  unsigned Leader;
  /// The cell whose bytes the group will have.
  unsigned Home;
  unsigned AlignBytes;
  /// Disjoint stretches from a first to a last position.
  std::map<Position, Position> Alive;
  /// Each write, with the cell that it copies, if any.
  std::multimap<Position, unsigned> Writes;
};

struct CopySite {
  Inst *I;
  unsigned Block;
  unsigned To = NoCell, From = NoCell;
};

class Coalescer {
public:
  explicit Coalescer(Kernel &K) : K(K), CellsOf(K.Variables.size()) {}
  void run();

private:
  bool isCopy(const Inst &I) const;
  void findCopies();
  unsigned cellFor(const Inst &I, const Operand &O);
  void recordAccesses();
  void record(const Inst &I, unsigned Index, Position At, unsigned Block,
              unsigned Copied);
  void findPredecessors();
  void computeLife(Cell &C);
  unsigned leader(unsigned C);
  bool isRow(unsigned C) const {
    return Cells[C].Bytes.size() != K.Variables[Cells[C].Var].Size;
  }
  bool interfere(unsigned Small, unsigned Large);
  bool mayJoinRow(const Cell &Row, const Cell &Other, unsigned Block) const;
  void tryMerge(const CopySite &Copy);
  void rewrite();

  Kernel &K;
  std::vector<CopySite> Copies;
  std::vector<Cell> Cells;
  std::vector<SmallVector<unsigned, 1>> CellsOf;
  /// Where each block starts, and where the last ends.
  std::vector<Position> Starts;
  std::vector<SmallVector<unsigned, 2>> LanePredecessors, ThreadPredecessors;
};

} // namespace

static bool isDense(const Inst &I, const Operand &O) {
  return O.Is == Operand::Raw || (O.Is == Operand::Region && !O.Width &&
                                  (O.Stride == 1 || I.Lanes.Count == 1));
}

bool Coalescer::isCopy(const Inst &I) const {
  if ((I.Op != Opcode::Mov && I.Op != Opcode::Copy) || I.Saturate ||
      I.Predicate.Is != Operand::Null)
    return false;
  const Operand &To = I.Operands[0], &From = I.Operands[1];
  if (!isDense(I, To) || !isDense(I, From) || To.Ty != From.Ty ||
      From.Mod != Modifier::None)
    return false;
  Sharing Wanted = I.Lanes.NoMask ? Sharing::PerThread : Sharing::PerLane;
  return K.Variables[To.Var].Shares == Wanted &&
         K.Variables[From.Var].Shares == Wanted;
}

unsigned Coalescer::cellFor(const Inst &I, const Operand &O) {
  ByteRange Bytes = K.extent(I, O);
  for (unsigned C : CellsOf[O.Var])
    if (Cells[C].Bytes.overlaps(Bytes))
      return Bytes.contains(Cells[C].Bytes) && Cells[C].Bytes.contains(Bytes)
                 ? C
                 : NoCell;
  unsigned New = Cells.size();
  Cells.push_back(
      {O.Var, Bytes, {}, New, New, K.Variables[O.Var].AlignBytes, {}, {}});
  CellsOf[O.Var].push_back(New);
  return New;
}

void Coalescer::findCopies() {
  for (auto [Number, B] : enumerate(K.Blocks))
    for (Inst &I : B.Insts)
      if (isCopy(I))
        Copies.push_back({&I, unsigned(Number)});
  // Where cells would overlap, the larger wins.
  auto Priority = [&](const CopySite &Copy) {
    return std::tuple(K.extent(*Copy.I, Copy.I->Operands[0]).size(),
                      K.Blocks[Copy.Block].LoopDepth, ~Copy.Block,
                      K.Blocks[Copy.Block].Insts.data() - Copy.I);
  };
  sort(Copies, [&](const CopySite &A, const CopySite &B) {
    return Priority(A) > Priority(B);
  });
  for (CopySite &Copy : Copies) {
    Copy.To = cellFor(*Copy.I, Copy.I->Operands[0]);
    Copy.From = cellFor(*Copy.I, Copy.I->Operands[1]);
  }
  erase_if(Copies, [](const CopySite &Copy) {
    return Copy.To == NoCell || Copy.From == NoCell;
  });
}

void Coalescer::record(const Inst &I, unsigned Index, Position At,
                       unsigned Block, unsigned Copied) {
  const Operand &O = I.Operands[Index];
  if (!O.hasVariable() || O.Is == Operand::AddressOf)
    return;
  ByteRange Bytes = K.extent(I, O);
  for (unsigned Number : CellsOf[O.Var]) {
    Cell &C = Cells[Number];
    if (!C.Bytes.overlaps(Bytes))
      continue;
    if (Index >= I.results().size()) {
      C.Accesses.push_back({At, Block, true, false});
      continue;
    }
    bool Kills = isDense(I, O) && Bytes.contains(C.Bytes) &&
                 (I.Predicate.Is == Operand::Null || I.Op == Opcode::Sel);
    C.Accesses.push_back({At + 1, Block, !Kills, Kills});
    C.Writes.emplace(At + 1, Copied);
  }
}

void Coalescer::recordAccesses() {
  DenseMap<const Inst *, unsigned> Sources;
  for (const CopySite &Copy : Copies)
    Sources[Copy.I] = Copy.From;
  Position At = 0;
  for (auto [Number, B] : enumerate(K.Blocks)) {
    Starts.push_back(At);
    At += 2;
    for (const Inst &I : B.Insts) {
      auto Source = Sources.find(&I);
      for (unsigned Index = I.Operands.size(); Index--;)
        record(I, Index, At, Number,
               Source == Sources.end() ? NoCell : Source->second);
      At += 2;
    }
    At += 2;
  }
  Starts.push_back(At);
}

void Coalescer::findPredecessors() {
  LanePredecessors.resize(K.Blocks.size());
  for (auto [Number, B] : enumerate(K.Blocks))
    for (unsigned To : B.Successors)
      LanePredecessors[To].push_back(Number);
  ThreadPredecessors = LanePredecessors;
  for (auto [Number, B] : enumerate(K.Blocks))
    if (!B.IsEntry)
      ThreadPredecessors[Number].push_back(Number - 1);
}

static void addStretch(std::map<Position, Position> &Alive, Position First,
                       Position Last) {
  auto Next = Alive.upper_bound(Last + 1);
  while (Next != Alive.begin() && std::prev(Next)->second + 1 >= First) {
    First = std::min(First, std::prev(Next)->first);
    Last = std::max(Last, std::prev(Next)->second);
    Alive.erase(std::prev(Next));
  }
  Alive.emplace_hint(Next, First, Last);
}

/// Walks back from each read to the writes that it may see.
void Coalescer::computeLife(Cell &C) {
  const auto &Predecessors = K.Variables[C.Var].Shares == Sharing::PerLane
                                 ? LanePredecessors
                                 : ThreadPredecessors;
  SmallDenseMap<unsigned, Position> LastKill;
  SmallVector<unsigned> Work;
  auto ReachBack = [&](unsigned Block, Position From) {
    auto Kill = LastKill.find(Block);
    addStretch(C.Alive, Kill == LastKill.end() ? Starts[Block] : Kill->second,
               From);
    if (Kill == LastKill.end())
      append_range(Work, Predecessors[Block]);
  };
  for (const Access &A : C.Accesses)
    if (A.Kills)
      LastKill[A.Block] = A.At;
    else
      ReachBack(A.Block, A.At);
  SmallDenseSet<unsigned> AliveAtEnd;
  while (!Work.empty())
    if (unsigned Block = Work.pop_back_val(); AliveAtEnd.insert(Block).second)
      ReachBack(Block, Starts[Block + 1] - 1);
}

unsigned Coalescer::leader(unsigned C) {
  while (Cells[C].Leader != C)
    C = Cells[C].Leader = Cells[Cells[C].Leader].Leader;
  return C;
}

/// Takes time by the size of \p Small.
bool Coalescer::interfere(unsigned Small, unsigned Large) {
  auto Copies = [&](unsigned Source, unsigned Group) {
    return Source != NoCell && leader(Source) == Group;
  };
  const Cell &S = Cells[Small], &L = Cells[Large];
  for (auto [At, Source] : S.Writes)
    if (auto Next = L.Alive.upper_bound(At); Next != L.Alive.begin() &&
                                             std::prev(Next)->second >= At &&
                                             !Copies(Source, Large))
      return true;
  for (auto [First, Last] : S.Alive)
    for (auto [At, Source] :
         make_range(L.Writes.lower_bound(First), L.Writes.upper_bound(Last)))
      if (!Copies(Source, Small))
        return true;
  return false;
}

/// The finalizer keeps a variable whole, and can't tell where its life starts
/// if its rows are written in different blocks. In a loop it would then hold
/// its registers throughout.
bool Coalescer::mayJoinRow(const Cell &Row, const Cell &Other,
                           unsigned Block) const {
  if (Cells[Row.Home].Bytes.Begin % Other.AlignBytes)
    return false;
  return !K.Blocks[Block].LoopDepth || Other.Alive.empty() ||
         (Other.Alive.begin()->first > Starts[Block] &&
          Other.Alive.rbegin()->second < Starts[Block + 1] - 1);
}

void Coalescer::tryMerge(const CopySite &Copy) {
  unsigned Small = leader(Copy.To), Large = leader(Copy.From);
  auto Size = [&](unsigned C) {
    return Cells[C].Alive.size() + Cells[C].Writes.size();
  };
  if (Size(Small) > Size(Large))
    std::swap(Small, Large);
  Cell &S = Cells[Small], &L = Cells[Large];
  if (Small == Large || (isRow(S.Home) && isRow(L.Home)) ||
      (isRow(S.Home) && !mayJoinRow(S, L, Copy.Block)) ||
      (isRow(L.Home) && !mayJoinRow(L, S, Copy.Block)) ||
      interfere(Small, Large))
    return;
  S.Leader = Large;
  if (isRow(S.Home))
    L.Home = S.Home;
  L.AlignBytes = std::max(L.AlignBytes, S.AlignBytes);
  L.Writes.merge(S.Writes);
  for (auto [First, Last] : S.Alive)
    addStretch(L.Alive, First, Last);
}

void Coalescer::rewrite() {
  auto Move = [&](Operand &O) {
    if (!O.hasVariable() || CellsOf[O.Var].empty() ||
        isRow(CellsOf[O.Var].front()))
      return;
    const Cell &Group = Cells[leader(CellsOf[O.Var].front())];
    const Cell &Home = Cells[Group.Home];
    unsigned &AlignBytes = K.Variables[Home.Var].AlignBytes;
    AlignBytes = std::max(AlignBytes, Group.AlignBytes);
    O.Var = Home.Var;
    if (O.Is != Operand::Indirect)
      O.Offset += Home.Bytes.Begin;
  };
  for (Block &B : K.Blocks) {
    for (Inst &I : B.Insts)
      for_each(I.Operands, Move);
    erase_if(B.Insts, [&](const Inst &I) {
      return isCopy(I) && I.Operands[0].Var == I.Operands[1].Var &&
             I.Operands[0].Offset == I.Operands[1].Offset;
    });
  }
}

void Coalescer::run() {
  findCopies();
  recordAccesses();
  findPredecessors();
  for (Cell &C : Cells)
    computeLife(C);
  // Phis go before payloads, which would otherwise pin their two sides apart.
  for (bool WithRows : {false, true})
    for (const CopySite &Copy : Copies)
      if (WithRows == (isRow(Copy.To) || isRow(Copy.From)))
        tryMerge(Copy);
  rewrite();
}

void coalesceCopies(Kernel &K) { Coalescer(K).run(); }

} // namespace kernelcc::visa
